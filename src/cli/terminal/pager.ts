import { spawnSync } from 'node:child_process';
import { terminalText } from '../../base/ansi.ts';
import { sumOf } from '../../base/collections.ts';
import { widthOf } from '../../base/text-width.ts';
import type { Machine } from '../../config/settings.ts';

interface Terminal {
  stdout: NodeJS.WriteStream;
  machine: Machine;
}

/** What a POSIX shell and cmd.exe exit with when there is no such program. */
const COMMAND_NOT_FOUND = [127, 9009];
/** More than any screen holds. */
const MEASURED_BYTES = 200_000;

/** Undefined when there is to be none. */
export function pagerOf({ env, platform }: Machine): string | undefined {
  const usual = platform === 'win32' ? '' : 'less';
  const pager = env.SCROLLBACK_PAGER ?? env.PAGER ?? usual;
  return pager === '' ? undefined : pager;
}

/** A long line wraps, and so takes several rows. */
function overflows(bytes: Buffer, { rows, columns }: NodeJS.WriteStream): boolean {
  const lines = bytes.toString('utf8', 0, MEASURED_BYTES).split('\n', rows + 1);
  const rowsOf = (line: string): number => {
    const screenWidths = widthOf(terminalText(line)) / (columns || Infinity);
    return Math.max(1, Math.ceil(screenWidths));
  };
  return sumOf(lines, rowsOf) > rows;
}

/** Shows text in a pager. Gives false when it fits the screen, or the pager is not installed. */
export function page(pager: string, bytes: Buffer, { stdout, machine }: Terminal): boolean {
  if (!overflows(bytes, stdout)) return false;
  const { status } = spawnSync(pager, {
    shell: true,
    input: bytes,
    stdio: ['pipe', 'inherit', 'ignore'],
    env: { LESS: 'FRX', ...machine.env },
  });
  return !COMMAND_NOT_FOUND.includes(status ?? 0);
}
