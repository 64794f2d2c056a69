import * as z from 'zod';
import { type ItemLink, itemLinkSchema } from './item-link.ts';
import { projectSchema } from './summary.ts';

/** One thing in a session that may become advice, alone or with others like it. */
export interface Observation extends ItemLink {
  /**
   * A `rule` is worded as one, a `correction` is a rule said against what the agent did, and a
   * `request` is any other order. A `command` failed before another worked. A `refusal` is the
   * user's, and a `block` is a hook's or a setting's.
   */
  kind: 'rule' | 'correction' | 'request' | 'command' | 'refusal' | 'block';
  /** The sentence, the command that failed, or the call that was stopped. */
  text: string;
  /** What a call is counted under, such as `git push`. */
  subject?: string;
  /** The error, or what the user said on refusing. */
  detail?: string;
  worked?: { command: string; url: string };
  /** Those that share this happened only once: three tries before one fix, for example. */
  occasion: string;
}

export const ADVICE_KINDS = ['repeated', 'correction', 'command', 'refused'] as const;
export type AdviceKind = (typeof ADVICE_KINDS)[number];

export const ADVICE_HEADINGS: Record<AdviceKind, string> = {
  repeated: 'Instructions that you keep repeating',
  correction: 'Corrections in your own words',
  command: 'Commands that keep failing',
  refused: 'What keeps being refused',
};

const evidenceSchema = itemLinkSchema.omit({ key: true }).extend({
  text: z.string(),
  detail: z.string().optional(),
});

const adviceSchema = z.object({
  kind: z.enum(ADVICE_KINDS),
  text: z.string(),
  /** The latest error of a command, or the latest reason for a refusal. */
  detail: z.string().optional(),
  worked: z.object({ command: z.string(), url: z.string() }).optional(),
  count: z.int(),
  /** In how many sessions. */
  sessions: z.int(),
  /** Every time that it happened, newest first. */
  evidence: z.array(evidenceSchema),
});
export type Advice = z.infer<typeof adviceSchema>;

export const projectAdviceSchema = z.object({
  project: projectSchema,
  /** The files in which the project's agents look for instructions, the most used first. */
  instructionsFiles: z.array(z.string()),
  /** By kind, and then the best supported first. */
  advice: z.array(adviceSchema),
});
export type ProjectAdvice = z.infer<typeof projectAdviceSchema>;
