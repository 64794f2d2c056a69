import * as z from 'zod';
import { CAUSES } from './call-view.ts';
import { itemLinkSchema } from './item-link.ts';
import { CALL_OUTCOMES } from './session.ts';

/** What came after a failed call. */
const followUpSchema = z.object({
  kind: z.enum([
    'retry-worked',
    'retry-failed',
    'retry-unknown',
    'other-approach',
    'user-stepped-in',
    'nothing',
  ]),
  url: z.string().optional(),
  /** What the user said on stepping in. */
  words: z.string().optional(),
});
export type FollowUp = z.infer<typeof followUpSchema>;

/** A call whose result is an error. */
export const failureSchema = itemLinkSchema.extend({
  tool: z.string(),
  target: z.string(),
  targetIsPath: z.boolean(),
  outcome: z.enum(CALL_OUTCOMES),
  cause: z.enum(CAUSES),
  message: z.string(),
  /** What the user had last asked before the call. */
  prompt: z.string(),
  /** For a subagent's call, what the agent had told the subagent to do. */
  brief: z.string().optional(),
  /** What the agent last said before it. */
  remark: z.string(),
  followUp: followUpSchema,
});
export type Failure = z.infer<typeof failureSchema>;

/** The user stopped the agent, or took something back. */
export const correctionSchema = itemLinkSchema.extend({
  kind: z.enum(['refusal', 'interruption', 'rewind']),
  /** What was stopped. */
  about: z.string(),
  /** What the user said then. */
  words: z.string(),
});
export type Correction = z.infer<typeof correctionSchema>;
