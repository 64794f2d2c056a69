import * as z from 'zod';
import { noteView, type NoteView } from '../src/site/views/note.ts';
import { defineLoader } from './loader.ts';
import { projectSchema, view } from './schemas.ts';

const schema = z.object({
  slug: z.string(),
  url: z.string(),
  title: z.string(),
  thesis: z.string().optional(),
  confidence: z.number().optional(),
  created: z.iso.datetime().optional(),
  project: projectSchema.optional(),
  sessions: z.array(z.object({ id: z.string(), title: z.string() })),
  references: z.array(z.object({ stale: z.boolean() })),
  page: view<NoteView>(),
});

const loader = defineLoader<z.infer<typeof schema>>({
  name: 'notes',
  idOf: ({ slug }) => slug,
  list: (site) => site.notes,
  load(site, slug) {
    const note = site.notes.find((one) => one.slug === slug);
    return note && { ...note, page: noteView(site, note) };
  },
});

export const notes = { loader, schema };
