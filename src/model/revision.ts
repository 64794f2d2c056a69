import type { Hunk } from '../base/diff.ts';

export interface Replacement {
  before: string;
  after: string;
  /** It replaces every occurrence, and not only one. */
  isEverywhere?: boolean;
}

/** What one call shows of a file's content. A change that says nothing here cannot be followed. */
export interface Revision {
  path: string;
  /** The whole file before the call. It is empty when the call is known to have made the file. */
  before?: string;
  /** The whole file as the call wrote or read it. */
  after?: string;
  replacements?: readonly Replacement[];
  /** The change as the agent recorded it. */
  hunks?: Hunk[];
  /** A write is known to have replaced a file, so some of its lines may be older. */
  isOverwrite?: boolean;
  /** What the path held is gone, since it was deleted or another file was moved there. */
  endsHistory?: boolean;
}
