import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { safeJson } from '../../base/json.ts';
import type { Table } from '../../base/table.ts';
import { createPaint, type Paint } from '../terminal/paint.ts';
import type { Effects, GlobalOptions } from './effects.ts';

const COMMAND_NOT_FOUND = [127, 9009];

/** Standard output, which carries data and nothing else. */
export class Output {
  /** Makes any text safe for a terminal, and colours it when that is wanted. */
  readonly paint: Paint;
  /** Infinite when the output is not a terminal, so that nothing is cut. */
  readonly width: number;
  readonly #effects: Effects;
  readonly #options: GlobalOptions;

  constructor(effects: Effects, options: GlobalOptions) {
    const { stdout, machine } = effects;
    [this.#effects, this.#options] = [effects, options];
    this.paint = createPaint(
      stdout.isTTY &&
        options.color !== false &&
        !machine.env.NO_COLOR &&
        machine.env.TERM !== 'dumb',
    );
    this.width = (stdout.isTTY && stdout.columns) || Infinity;
  }

  async write(piece: string | Buffer): Promise<void> {
    if (!this.#effects.stdout.write(piece)) await once(this.#effects.stdout, 'drain');
  }

  /** Prints lines that have been through `paint`, in a pager when they overflow a terminal. */
  async lines(lines: readonly string[]): Promise<void> {
    const { stdout, machine } = this.#effects;
    const text = lines.map((line) => `${line}\n`).join('');
    const pager =
      machine.env.SCROLLBACK_PAGER ??
      machine.env.PAGER ??
      (machine.platform === 'win32' ? '' : 'less');
    if (
      stdout.isTTY &&
      this.#options.pager !== false &&
      pager !== '' &&
      text.split('\n').length > stdout.rows
    ) {
      const { status } = spawnSync(pager, {
        shell: true,
        input: text,
        stdio: ['pipe', 'inherit', 'ignore'],
        env: { LESS: 'FRX', ...machine.env },
      });
      if (!COMMAND_NOT_FOUND.includes(status ?? 0)) return;
    }
    await this.write(text);
  }

  async table(table: Table): Promise<string[]> {
    const { drawTable } = await import('../terminal/table.ts');
    return drawTable(table, this.width, this.paint);
  }

  /** Prints a value as JSON with `--json`, and otherwise as `describe` has it. */
  async data(
    value: unknown,
    describe: () => readonly string[] | Promise<readonly string[]>,
  ): Promise<void> {
    await (this.#options.json
      ? this.write(`${safeJson(value, 2)}\n`)
      : this.lines(await describe()));
  }
}
