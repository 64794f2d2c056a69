import type { StyledLine } from './spans.ts';

export const PANELS = ['Projects', 'Sessions', 'Conversation'] as const;
export type Panel = (typeof PANELS)[number];

/** The lines of a panel that are on the screen. */
export interface Visible {
  lines: StyledLine[];
  /** Which of them has the cursor, or -1. */
  row: number;
  /** How many lines the cursor covers. One by default. */
  rowHeight?: number;
}

/** What a panel holds: a list, a conversation or a page. A negative distance is upwards. */
export interface PanelContent {
  /** For the arrow keys. */
  move(distance: number): void;
  /** For the wheel and the page keys. */
  scroll(distance: number): void;
  click(row: number): void;
  toStart(): void;
  toEnd(): void;
  visible(width: number, height: number): Visible;
}

/** Where the range is empty, as for the indexes of an empty list, this gives `least`. */
export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}
