import * as z from 'zod';
import { timeSchema } from '../../model/time.ts';
import { factsSchema, htmlSchema } from './pieces.ts';

export const snapshotViewSchema = z.object({
  version: z.int(),
  modified: timeSchema,
  /** For a file that was moved into place after it was written. */
  putBack: timeSchema.optional(),
  onlyMaskedChanged: z.boolean(),
  facts: factsSchema,
  /** From the snapshot before. */
  diff: htmlSchema.optional(),
  /** Absent for old snapshots once the page is full. */
  text: htmlSchema.optional(),
});
export type SnapshotView = z.infer<typeof snapshotViewSchema>;
