import { clamp, type PanelContent, type Visible } from './panel.ts';
import type { StyledLine } from './spans.ts';

/** A panel of rows with one chosen. Only the rows on the screen are drawn. */
export class List<Row> implements PanelContent {
  #rows: readonly Row[] = [];
  #chosen = 0;
  /** The first row on the screen. */
  #top = 0;
  readonly #keyOf: (row: Row) => string;
  readonly #lineOf: (row: Row) => StyledLine;

  constructor(keyOf: (row: Row) => string, lineOf: (row: Row) => StyledLine) {
    this.#keyOf = keyOf;
    this.#lineOf = lineOf;
  }

  get current(): Row | undefined {
    return this.#rows[this.#chosen];
  }

  /** Replaces the rows, and chooses the one with a key: by default, the one that was chosen. */
  fill(rows: readonly Row[], key = this.current && this.#keyOf(this.current)): void {
    this.#rows = rows;
    this.#choose(rows.findIndex((row) => this.#keyOf(row) === key));
  }

  move(distance: number): void {
    this.#choose(this.#chosen + distance);
  }

  scroll(distance: number): void {
    this.move(distance);
  }

  click(row: number): void {
    this.#choose(this.#top + row);
  }

  toStart(): void {
    this.#choose(0);
  }

  toEnd(): void {
    this.#choose(this.#rows.length - 1);
  }

  visible(_width: number, height: number): Visible {
    // The list scrolls no further than it must to fill the panel and to show the chosen row.
    const filling = clamp(this.#top, 0, this.#rows.length - height);
    this.#top = clamp(filling, this.#chosen - height + 1, this.#chosen);
    return {
      lines: this.#rows.slice(this.#top, this.#top + height).map(this.#lineOf),
      row: this.#rows.length > 0 ? this.#chosen - this.#top : -1,
    };
  }

  #choose(index: number): void {
    this.#chosen = clamp(index, 0, this.#rows.length - 1);
  }
}
