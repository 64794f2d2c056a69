import type { StyledLine } from './spans.ts';

/** A panel of rows with one chosen. Only the rows on the screen are drawn. */
export class List<Row> {
  #rows: readonly Row[] = [];
  #index = 0;
  #top = 0;
  readonly #keyOf: (row: Row) => string;
  readonly #lineOf: (row: Row) => StyledLine;

  constructor(keyOf: (row: Row) => string, lineOf: (row: Row) => StyledLine) {
    [this.#keyOf, this.#lineOf] = [keyOf, lineOf];
  }

  get current(): Row | undefined {
    return this.#rows[this.#index];
  }

  /** Keeps the choice when its row is still there. */
  fill(rows: readonly Row[], key = this.current && this.#keyOf(this.current)): void {
    this.#rows = rows;
    this.#index = Math.max(
      0,
      rows.findIndex((row) => this.#keyOf(row) === key),
    );
  }

  move(distance: number): void {
    this.#index = Math.max(0, Math.min(this.#rows.length - 1, this.#index + distance));
  }

  toEdge(isEnd: boolean): void {
    this.move(isEnd ? Infinity : -Infinity);
  }

  click(row: number): void {
    this.move(this.#top + row - this.#index);
  }

  visible(_width: number, height: number): { lines: StyledLine[]; row: number } {
    this.#top = Math.max(
      this.#index - height + 1,
      Math.min(this.#top, this.#index, Math.max(0, this.#rows.length - height)),
    );
    return {
      lines: this.#rows.slice(this.#top, this.#top + height).map(this.#lineOf),
      row: this.#rows.length > 0 ? this.#index - this.#top : -1,
    };
  }
}
