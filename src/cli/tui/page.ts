import { clamp, type PanelContent, type Visible } from './panel.ts';
import type { StyledLine } from './spans.ts';

/** Text that scrolls and has no cursor, such as the help or a note. */
export class Page implements PanelContent {
  /** Whether there were lines below the screen when it was last drawn. */
  hasMore = false;
  #top = 0;
  readonly #linesAt: (width: number) => StyledLine[];

  constructor(linesAt: (width: number) => StyledLine[]) {
    this.#linesAt = linesAt;
  }

  move(distance: number): void {
    this.#top += distance;
  }

  scroll(distance: number): void {
    this.move(distance);
  }

  click(): void {
    // There is nothing to choose.
  }

  toStart(): void {
    this.#top = 0;
  }

  toEnd(): void {
    this.#top = Infinity;
  }

  visible(width: number, height: number): Visible {
    const lines = this.#linesAt(width);
    this.#top = clamp(this.#top, 0, lines.length - height);
    this.hasMore = this.#top + height < lines.length;
    return { lines: lines.slice(this.#top, this.#top + height), row: -1 };
  }
}
