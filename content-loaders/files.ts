import * as z from 'zod';
import type { ProjectFile } from '../src/catalog/queries/files.ts';
import { filePage, type FilePageView } from '../src/site/views/file.ts';
import { defineLoader } from './loader.ts';
import { projectSchema, view } from './schemas.ts';

const schema = z.object({
  id: z.string(),
  path: z.string(),
  project: projectSchema,
  url: z.string().optional(),
  changeCount: z.int(),
  added: z.int(),
  removed: z.int(),
  page: view<FilePageView>(),
});

type Data = z.infer<typeof schema>;

function listed({ id, path, project, url, changes, added, removed }: ProjectFile): Data {
  return { id, path, project, url, added, removed, changeCount: changes.length };
}

const loader = defineLoader<Data>({
  name: 'files',
  idOf: ({ id }) => id,
  list: (site) => site.files().map(listed),
  load(site, id, page) {
    const file = site.files().find((one) => one.id === id);
    return file && { ...listed(file), page: filePage(site, file, page) };
  },
});

export const files = { loader, schema };
