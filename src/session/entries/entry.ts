import type { LineFacts } from '../../model/session.ts';
import type { Happening } from './contents.ts';

/** A line of one thread, reduced to what it says and where it hangs. */
export interface Entry {
  /** Unique in the session. */
  anchor: string;
  threadId: string;
  uuid?: string;
  /** Null when the line is a root on purpose. Undefined when it simply follows the line before. */
  parent?: string | null;
  timestamp?: string;
  facts: LineFacts;
  happenings: readonly Happening[];
}
