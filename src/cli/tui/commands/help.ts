import { keyNames } from '../dialogs.ts';
import { boldSpan, span, type StyledLine, textOf } from '../spans.ts';
import type { Command } from './command.ts';

/** A narrow column names only the first key of each command. */
const COLUMN_WIDTH = { wide: 46, narrow: 38 };
/** What a column keeps for a command's title and the spaces around its keys. */
const TITLE_WIDTH = 29;

function groupLines(name: string, commands: readonly Command[], width: number): StyledLine[] {
  const keyCount = width < COLUMN_WIDTH.wide ? 1 : 2;
  const lines = commands.map(({ keys, title }) => {
    const names = keyNames(keys.slice(0, keyCount)).padEnd(width - TITLE_WIDTH);
    return [span(` ${names} `, 'accent'), span(title)];
  });
  return [[boldSpan(` ${name}`)], ...lines, []];
}

function padded(line: StyledLine, width: number): StyledLine {
  const spare = Math.max(0, width - textOf(line).length);
  return [...line, span(' '.repeat(spare))];
}

/** Every key, in as many columns as fit. */
export function helpLines(groups: Record<string, Command[]>, width: number): StyledLine[] {
  const columnCount = Math.max(1, Math.floor(width / COLUMN_WIDTH.narrow));
  const columnWidth = Math.min(COLUMN_WIDTH.wide, Math.floor(width / columnCount));
  const columns = Array.from({ length: columnCount }, (): StyledLine[] => []);
  for (const [name, commands] of Object.entries(groups)) {
    const shortest = columns.reduce((a, b) => (b.length < a.length ? b : a));
    shortest.push(...groupLines(name, commands, columnWidth));
  }
  // The longest column ends with a blank line, which is not needed.
  const length = Math.max(...columns.map((column) => column.length)) - 1;
  return Array.from({ length }, (_, row) =>
    columns.flatMap((column) => padded(column[row] ?? [], columnWidth)),
  );
}
