/**
 * What each message of a page records about itself, in a form that repeats as little as possible.
 */
export interface PageDetails {
  /** Rows that several messages share, such as those of one API response. */
  shared: [label: string, value: string][][];
  /** By anchor: its time, its parent, and the positions of its shared rows. */
  items: Record<string, [timestamp: string, parentUuid: string, ...shared: number[]]>;
}
