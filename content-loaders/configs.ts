import * as z from 'zod';
import type { ConfigFile } from '../src/catalog/queries/snapshots.ts';
import { type SnapshotView, snapshotViews } from '../src/site/views/config.ts';
import { defineLoader } from './loader.ts';
import { projectSchema, view } from './schemas.ts';

const schema = z.object({
  id: z.string(),
  url: z.string(),
  path: z.string(),
  name: z.string(),
  kindName: z.string(),
  project: projectSchema.optional(),
  gone: z.boolean(),
  snapshotCount: z.int().positive(),
  modified: z.iso.datetime().optional(),
  page: view<SnapshotView[]>(),
});

type Data = z.infer<typeof schema>;

function listed({ snapshots, ...file }: ConfigFile): Data {
  return { ...file, snapshotCount: snapshots.length, modified: snapshots.at(-1)?.modified };
}

const loader = defineLoader<Data>({
  name: 'configs',
  idOf: ({ id }) => id,
  list: (site) => site.configs.map(listed),
  load(site, id) {
    const file = site.configs.find((one) => one.id === id);
    return file && { ...listed(file), page: snapshotViews(site, file) };
  },
});

export const configs = { loader, schema };
