import * as z from 'zod';
import { type ConfigFile, configFileSchema } from '../src/model/config-file.ts';
import { timeSchema } from '../src/model/time.ts';
import { snapshotViewSchema } from '../src/site/content/config-page.ts';
import { snapshotViews } from '../src/site/views/config.ts';
import { liveCollection } from './loader.ts';

const schema = configFileSchema.omit({ snapshots: true }).extend({
  snapshotCount: z.int().positive(),
  modified: timeSchema.optional(),
  /** Its snapshots, newest first. */
  page: z.array(snapshotViewSchema).optional(),
});

function listed({ snapshots, ...file }: ConfigFile): z.infer<typeof schema> {
  return { ...file, snapshotCount: snapshots.length, modified: snapshots.at(-1)?.modified };
}

export const configs = liveCollection({
  name: 'configs',
  schema,
  idOf: ({ id }) => id,
  list: (site) => site.configs.map(listed),
  load(site, id) {
    const file = site.configs.find((one) => one.id === id);
    return file && { ...listed(file), page: snapshotViews(site, file) };
  },
});
