import * as z from 'zod';
import { type ProjectFile, projectFileSchema } from '../src/model/file.ts';
import { filePageSchema } from '../src/site/content/file-page.ts';
import { filePage } from '../src/site/views/file.ts';
import { liveCollection } from './loader.ts';

const schema = projectFileSchema.omit({ events: true, changes: true }).extend({
  changeCount: z.int(),
  page: filePageSchema.optional(),
});

function listed(file: ProjectFile): z.infer<typeof schema> {
  return { ...file, changeCount: file.changes.length };
}

/** The files that sessions changed, the most changed first. */
export const files = liveCollection({
  name: 'files',
  schema,
  idOf: ({ id }) => id,
  list: (site) => site.files().map(listed),
  load(site, id, page) {
    const file = site.files().find((one) => one.id === id);
    return file && { ...listed(file), page: filePage(site, file, page) };
  },
});
