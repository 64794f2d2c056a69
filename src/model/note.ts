import * as z from 'zod';
import { lineRangeSchema } from './file.ts';
import { projectSchema } from './summary.ts';
import { timeSchema } from './time.ts';

const noteBlockSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('markdown'), text: z.string() }),
  z.object({ kind: z.literal('turn'), session: z.string(), number: z.number() }),
  z.object({ kind: z.literal('reference'), file: z.string(), lines: lineRangeSchema.optional() }),
]);
export type NoteBlock = z.infer<typeof noteBlockSchema>;

const noteReferenceSchema = z.object({
  file: z.string(),
  lines: lineRangeSchema.optional(),
  relevance: z.string(),
  snippet: z.string().optional(),
  /** The code has changed since the note was written. */
  stale: z.boolean(),
  /** Its snippet was compared with the file as it is now. */
  checked: z.boolean(),
});
export type NoteReference = z.infer<typeof noteReferenceSchema>;

/** A note that has been read, redacted and joined to its sessions. */
export const noteSchema = z.object({
  slug: z.string(),
  url: z.string(),
  /** Its question, or else its title, or else its file's name. */
  title: z.string(),
  thesis: z.string().optional(),
  confidence: z.number().min(0).max(1).optional(),
  created: timeSchema.optional(),
  project: projectSchema.optional(),
  /** Those of its sessions that the catalog lists. */
  sessions: z.array(z.object({ id: z.string(), title: z.string() })),
  filesExplored: z.array(z.string()),
  filesChanged: z.array(z.string()),
  references: z.array(noteReferenceSchema),
  blocks: z.array(noteBlockSchema),
});
export type Note = z.infer<typeof noteSchema>;
