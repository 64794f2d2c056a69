import * as z from 'zod';
import { itemLinkSchema } from './item-link.ts';
import { projectSchema } from './summary.ts';

/** A first and a last line. */
export const lineRangeSchema = z.tuple([z.number(), z.number()]);

/** What one call did to one file. */
const fileTouchSchema = z.object({
  /** Once a call is described, this is relative to the project where it lies inside it. */
  path: z.string(),
  action: z.enum(['read', 'search', 'edit', 'write']),
  /** A search found it by its content (`grep`) or by its name (`glob`). */
  searchKind: z.enum(['grep', 'glob']).optional(),
  /** Those that were read. */
  lines: lineRangeSchema.optional(),
  added: z.int().optional(),
  removed: z.int().optional(),
});
export type FileTouch = z.infer<typeof fileTouchSchema>;

const fileEventSchema = itemLinkSchema.extend({
  ...fileTouchSchema.shape,
  /** For a change, a hash of what it did, so that a page which shows it can tell it is stale. */
  hash: z.string().optional(),
});
export type FileEvent = z.infer<typeof fileEventSchema>;

/** One file's share of some activity. */
const fileSummarySchema = z.object({
  path: z.string(),
  reads: z.int(),
  /** The lines that were read, in order and joined where they touch. */
  ranges: z.array(lineRangeSchema),
  searches: z.int(),
  edits: z.int(),
  writes: z.int(),
  added: z.int(),
  removed: z.int(),
  events: z.array(fileEventSchema),
});
export type FileSummary = z.infer<typeof fileSummarySchema>;

/** What all of a project's sessions did to a file. */
export const projectFileSchema = fileSummarySchema.extend({
  project: projectSchema,
  id: z.string(),
  /** Only a file that was changed has a page. */
  url: z.string().optional(),
  /** Oldest first. */
  changes: z.array(fileEventSchema),
});
export type ProjectFile = z.infer<typeof projectFileSchema>;
