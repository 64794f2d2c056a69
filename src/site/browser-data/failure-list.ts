import * as z from 'zod';
import { correctionSchema, failureSchema } from '../../model/failure.ts';

/** Where something happened, for lists that span sessions. */
const originSchema = z.object({
  /** A project's `slug`. */
  project: z.string(),
  projectName: z.string(),
  sessionTitle: z.string(),
  /** The name of the session's agent. */
  speaker: z.string(),
});
export type Origin = z.infer<typeof originSchema>;

export const listedFailureSchema = failureSchema.extend({
  ...originSchema.shape,
  /** Its message without the particulars, by which repeats are counted. */
  pattern: z.string(),
});
export type ListedFailure = z.infer<typeof listedFailureSchema>;

export const listedCorrectionSchema = correctionSchema.extend(originSchema.shape);
export type ListedCorrection = z.infer<typeof listedCorrectionSchema>;
