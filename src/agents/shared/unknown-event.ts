import type { SessionEvent } from '../../model/session.ts';
import { type Draft, notUnderstood } from '../../session/entries/contents.ts';

/** Shows something as JSON, and counts its record as one that is not understood. */
export function unknownEvent(
  context: { unknown?: string },
  what: string,
  value: unknown,
): Draft<SessionEvent> {
  context.unknown ??= what;
  return notUnderstood(what, value);
}
