import type { Part } from './parts.ts';
import type { Outcome } from './session.ts';

export interface FileTouch {
  /** In a view, relative to the project where it lies inside it. */
  path: string;
  action: 'read' | 'search' | 'edit' | 'write';
  /** The first and last line read. */
  lines?: [number, number];
  added?: number;
  removed?: number;
}

export interface Commit {
  hash: string;
  subject: string;
}

/** Why a call failed, by the key that `--cause` and the JSON use. */
export type Cause =
  | 'refused'
  | 'interrupted'
  | 'stale'
  | 'no-match'
  | 'permission'
  | 'blocked'
  | 'invalid-input'
  | 'too-large'
  | 'timeout'
  | 'not-found'
  | 'network'
  | 'exit-code'
  | 'other';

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
  commits: Commit[];
  /** Set for routine calls, whose runs merge into one row: "Read" and "file" give "Read 4 files". */
  run?: { verb: string; noun: string };
  /** Plans, questions and to-do lists are part of the story, so their parts show without a further click. */
  prominent: boolean;
  /** True when no tool definition fitted, and the input is shown as JSON. */
  generic: boolean;
}
