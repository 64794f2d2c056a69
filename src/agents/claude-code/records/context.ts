import type { SessionEvent } from '../../../model/session.ts';
import { type Draft, notUnderstood } from '../../../session/entries/contents.ts';
import type { MediaStore } from '../../../session/entries/media.ts';

/** What the functions that read one record share. */
export interface RecordContext {
  media: MediaStore;
  /** The first thing in the record that was not understood. */
  unknown?: string;
}

/** Shows something as JSON, and counts its record as one that is not understood. */
export function unknownEvent(
  context: RecordContext,
  what: string,
  value: unknown,
): Draft<SessionEvent> {
  context.unknown ??= what;
  return notUnderstood(what, value);
}
