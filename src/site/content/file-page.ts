import * as z from 'zod';
import { timeSchema } from '../../model/time.ts';
import { htmlSchema, linkSchema, pagingSchema } from './pieces.ts';

const changeSchema = z.object({
  action: z.string(),
  timestamp: timeSchema.optional(),
  session: linkSchema,
  /** The name of the agent, where there are several. */
  badge: z.string().optional(),
  /** Absent when it is the same as that of the change before. */
  prompt: z.string().optional(),
  /** What the user said since that prompt. This and the remark are not repeated either. */
  latestPrompt: z.string().optional(),
  remark: z.string().optional(),
  /** Absent when it is too large for this page. */
  body: htmlSchema.optional(),
});
export type ChangeView = z.infer<typeof changeSchema>;

const blameRunSchema = z.object({
  code: htmlSchema,
  /** Absent when it is unknown. */
  origin: z
    .object({
      link: linkSchema,
      timestamp: timeSchema.optional(),
      prompt: z.string(),
      remark: z.string(),
    })
    .optional(),
});
export type BlameRunView = z.infer<typeof blameRunSchema>;

const blameSchema = z.object({
  version: z.int(),
  timestamp: timeSchema.optional(),
  isDerived: z.boolean(),
  /** How many recorded changes the version lacks. */
  laterChanges: z.int(),
  lineCount: z.int(),
  placedCount: z.int(),
  /** Empty when the file is too long. */
  runs: z.array(blameRunSchema),
});
export type BlameView = z.infer<typeof blameSchema>;

export const filePageSchema = z.object({
  /** On the first page, when the file's whole content is known. */
  blame: blameSchema.optional(),
  paging: pagingSchema,
  changes: z.array(changeSchema),
  notes: z.array(linkSchema),
});
export type FilePageView = z.infer<typeof filePageSchema>;
