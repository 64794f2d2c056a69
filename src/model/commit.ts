import * as z from 'zod';
import { itemLinkSchema } from './item-link.ts';

const commitSchema = z.object({
  /** Empty when nothing printed it, as after `git commit -q`. */
  hash: z.string(),
  /** Empty when the transcript lacks the message. */
  subject: z.string(),
  /** It takes the place of the commit before it. */
  amends: z.boolean().optional(),
});
export type Commit = z.infer<typeof commitSchema>;

export function commitSubject({ subject }: Pick<Commit, 'subject'>): string {
  return subject === '' ? 'A commit whose message was not recorded' : subject;
}

/** A commit, and the session that it is credited to. */
export const projectCommitSchema = itemLinkSchema.omit({ key: true }).extend({
  ...commitSchema.shape,
  /** The commit on its forge, when the session names the repository. */
  forgeUrl: z.string().optional(),
  /** `transcript` when the session made it, and `log` when it is only dated during the session. */
  evidence: z.enum(['transcript', 'log']),
});
export type ProjectCommit = z.infer<typeof projectCommitSchema>;
