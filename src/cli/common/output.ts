import { once } from 'node:events';
import { terminalText } from '../../base/ansi.ts';
import { safeJson } from '../../base/json.ts';
import type { Table } from '../../base/table.ts';
import { page, pagerOf } from '../terminal/pager.ts';
import { createPaint, type Paint } from '../terminal/paint.ts';
import { drawTable } from '../terminal/table.ts';
import type { Effects, GlobalOptions } from './effects.ts';

/** Standard output, which carries data and nothing else. */
export class Output {
  /** Makes any text safe for a terminal, and colours it when that is wanted. */
  readonly paint: Paint;
  readonly inColour: boolean;
  /** Infinite when the output is not a terminal, so that nothing is cut. */
  readonly width: number;
  readonly #effects: Effects;
  readonly #options: GlobalOptions;

  constructor(effects: Effects, options: GlobalOptions) {
    const { stdout, machine } = effects;
    this.#effects = effects;
    this.#options = options;
    const hasColour = stdout.isTTY && machine.env.TERM !== 'dumb';
    const wantsColour = options.color !== false && !machine.env.NO_COLOR;
    this.inColour = hasColour && wantsColour;
    this.paint = createPaint(this.inColour);
    this.width = (stdout.isTTY && stdout.columns) || Infinity;
  }

  async write(piece: string | Buffer): Promise<void> {
    if (!this.#effects.stdout.write(piece)) await once(this.#effects.stdout, 'drain');
  }

  /** Lays a table out as lines that fit the terminal. */
  table(table: Table): string[] {
    return drawTable(table, this.width, this.paint);
  }

  /**
   * Prints a value as JSON with `--json`. Otherwise it prints the lines that `describe` gives,
   * which must have been through `paint`, in a pager when they overflow a terminal.
   */
  async data(value: unknown, describe: () => readonly string[] = () => []): Promise<void> {
    if (this.#options.json) return this.write(`${safeJson(value, 2)}\n`);
    const lines = describe();
    const text = lines.map((line) => `${line}\n`).join('');
    await this.#writePaged(Buffer.from(text));
  }

  /** Prints a file's content: untouched into a pipe, and made safe and paged on a terminal. */
  async document(
    pieces: Iterable<string | Buffer> | AsyncIterable<string | Buffer>,
  ): Promise<void> {
    const { isTTY } = this.#effects.stdout;
    const held: Buffer[] = [];
    for await (const piece of pieces) {
      const shown = isTTY ? terminalText(piece.toString()) : piece;
      if (this.#pager() === undefined) await this.write(shown);
      else held.push(Buffer.from(shown));
    }
    if (held.length > 0) await this.#writePaged(Buffer.concat(held));
  }

  #pager(): string | undefined {
    const { pager, json } = this.#options;
    const isWanted = this.#effects.stdout.isTTY && pager !== false && !json;
    return isWanted ? pagerOf(this.#effects.machine) : undefined;
  }

  async #writePaged(bytes: Buffer): Promise<void> {
    const pager = this.#pager();
    const wasPaged = pager !== undefined && page(pager, bytes, this.#effects);
    if (!wasPaged) await this.write(bytes);
  }
}
