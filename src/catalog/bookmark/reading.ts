import { readSession } from '../../agents/read-session.ts';
import type { SessionInput } from '../../model/input.ts';
import type { Policy } from '../../redact/policy.ts';
import type { PlainItems } from '../../redact/plain-items.ts';
import { redactSession, type Removal } from '../../redact/session.ts';
import type { Assembled } from '../../session/entries/assemble.ts';
import type { Skim } from '../../session/entries/skim.ts';
import type { Limits } from '../../session/entries/transcript.ts';

/** What is to be read, and how. */
export interface ReadingTask {
  input: SessionInput;
  policy: Policy;
  limits: Limits;
  /** See `Bookmark`. */
  salt: string;
  /** From the session's last redaction. */
  plain?: PlainItems;
}

/** What a session's files say. Its `session` is redacted. */
export interface Reading extends Assembled {
  removals: Removal[];
  plain?: PlainItems;
  /** The session's tags before redaction. */
  recordedTags: string[];
}

export async function readRedacted(task: ReadingTask, skim?: Skim): Promise<Reading> {
  const read = await readSession(task.input, { ...task.limits, skim });
  const redacted = redactSession(read.session, task.policy, task.plain);
  return { ...read, ...redacted, recordedTags: read.session.tags ?? [] };
}
