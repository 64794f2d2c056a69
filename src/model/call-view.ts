import type { Commit } from './commit.ts';
import type { FileTouch } from './file.ts';
import type { Part } from './parts.ts';
import type { Revision } from './revision.ts';
import type { Outcome } from './session.ts';

/** Why a call failed, by the key that `--cause` and the JSON use. */
export const CAUSES = [
  'refused',
  'interrupted',
  'stale',
  'no-match',
  'permission',
  'blocked',
  'invalid-input',
  'too-large',
  'timeout',
  'not-found',
  'network',
  'exit-code',
  'other',
] as const;
export type Cause = (typeof CAUSES)[number];

/** How a call that succeeded gave less than was asked for. */
export type Shortfall = 'partial' | 'truncated';

/** A tool call as a reader meets it: one row, and the parts behind it. */
export interface CallView {
  /** The tool's name for people: "Edit", or "linear · get_issue". */
  label: string;
  /** What it acted on, in one line. */
  target: string;
  /** A path is relative to the project where possible, and is cut from the left. */
  targetIsPath: boolean;
  /** What came of it, in a few words: "42 lines", "3 matches". */
  note?: string;
  outcome: Outcome | Shortfall;
  /** Set when its result is an error. */
  cause?: Cause;
  /** The first telling line of a failure. */
  errorLine?: string;
  parts: Part[];
  /** Files that it really touched: none when the call failed. */
  files: FileTouch[];
  /** The path of each of those files as the call gave it. */
  recordedPaths: string[];
  /** What it shows of the content of those files. */
  revisions: Revision[];
  commits: Commit[];
  /** Routine calls in a row merge into one line: "Read" and "file" give "Read 4 files". */
  run?: { verb: string; noun: string };
  /** Its parts show without a click, as those of plans, questions and to-do lists do. */
  prominent: boolean;
  /** True when no tool definition fitted, and the input is shown as JSON. */
  generic: boolean;
}
