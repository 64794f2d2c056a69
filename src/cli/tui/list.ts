import { clamp, type PanelContent, type Visible } from './panel.ts';
import type { StyledLine } from './spans.ts';

/** A panel of rows with one chosen. Only the rows on the screen are drawn. */
export class List<Row> implements PanelContent {
  #rows: readonly Row[] = [];
  #chosen = 0;
  /** The first row on the screen. */
  #top = 0;
  readonly #keyOf: (row: Row) => string;
  readonly #linesOf: (row: Row, width: number) => StyledLine[];
  /** How many lines each row takes. */
  readonly #rowHeight: number;

  constructor(
    keyOf: (row: Row) => string,
    linesOf: (row: Row, width: number) => StyledLine[],
    rowHeight = 1,
  ) {
    this.#keyOf = keyOf;
    this.#linesOf = linesOf;
    this.#rowHeight = rowHeight;
  }

  get rows(): readonly Row[] {
    return this.#rows;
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
    this.move(Math.sign(distance) * Math.ceil(Math.abs(distance) / this.#rowHeight));
  }

  click(row: number): void {
    this.#choose(this.#top + Math.floor(row / this.#rowHeight));
  }

  toStart(): void {
    this.#choose(0);
  }

  toEnd(): void {
    this.#choose(this.#rows.length - 1);
  }

  visible(width: number, height: number): Visible {
    const rowHeight = this.#rowHeight;
    const count = Math.max(1, Math.floor(height / rowHeight));
    // The list scrolls no further than it must to fill the panel and to show the chosen row.
    const filling = clamp(this.#top, 0, this.#rows.length - count);
    this.#top = clamp(filling, this.#chosen - count + 1, this.#chosen);
    const lines = this.#rows.slice(this.#top, this.#top + count).flatMap((row) => {
      const own = this.#linesOf(row, width);
      return Array.from({ length: rowHeight }, (_, index) => own[index] ?? []);
    });
    const row = this.#rows.length > 0 ? (this.#chosen - this.#top) * rowHeight : -1;
    return { lines, row, rowHeight };
  }

  #choose(index: number): void {
    this.#chosen = clamp(index, 0, this.#rows.length - 1);
  }
}
