import * as z from 'zod';
import { itemLinkSchema } from './item-link.ts';

const commitSchema = z.object({ hash: z.string(), subject: z.string() });
export type Commit = z.infer<typeof commitSchema>;

/** A commit, and the session that it is credited to. */
export const projectCommitSchema = itemLinkSchema.omit({ key: true }).extend({
  ...commitSchema.shape,
  /** The commit on its forge, when the session names the repository. */
  forgeUrl: z.string().optional(),
  /** `transcript` when the session made it, and `log` when it is only dated during the session. */
  evidence: z.enum(['transcript', 'log']),
});
export type ProjectCommit = z.infer<typeof projectCommitSchema>;
