import type { RecordTally } from '../../model/tally.ts';
import type { LinesBySource } from '../../session/entries/skim.ts';

// A long session need not be read whole after each message. The turns before its bookmark are
// closed, and come from the store. Its files are skimmed: the ordinary reader takes the open turns,
// and of the closed ones only the few records that a later one may depend on. If a new record
// turns out to touch a closed turn, the session is read whole.

/** Parts a session into what is closed and what is open. */
export interface Cut {
  /** The id of the prompt that opens the first open turn of the main thread. */
  promptId: string;
  /** The subagents that had ended by then. Any other is open. */
  subagents: string[];
}

/** It holds ids, numbers and hashes, and nothing that was said. */
export interface Bookmark extends Cut {
  /** Of the policy, and all else that makes every session be read again. */
  salt: string;
  /** The size of the session's files when it was placed. */
  bytes: number;
  skippedLines: LinesBySource;
  skippedTally: RecordTally;
  /** How many of the main thread's responses are closed. */
  responseCount: number;
  /** The ids of the closed entries, and what `namesIn` gives for those that are skipped. */
  names: string[];
  /** What `closedHash` gave for the first skim. */
  hash: string;
  /** The path and state of each saved output, since a skipped record may show one. */
  outputFiles: string[];
}
