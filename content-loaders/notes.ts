import { noteSchema } from '../src/model/note.ts';
import { notePageSchema } from '../src/site/content/note-page.ts';
import { noteView } from '../src/site/views/note.ts';
import { liveCollection } from './loader.ts';

/** Newest first. */
export const notes = liveCollection({
  name: 'notes',
  schema: noteSchema.omit({ blocks: true }).extend({ page: notePageSchema.optional() }),
  idOf: ({ slug }) => slug,
  list: (site) => site.notes,
  load(site, slug) {
    const note = site.notes.find((one) => one.slug === slug);
    return note && { ...note, page: noteView(site, note) };
  },
});
