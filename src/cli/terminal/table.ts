import { terminalText } from '../../base/ansi.ts';
import { sumOf } from '../../base/collections.ts';
import { cellText, columnsOf, type Table } from '../../base/table.ts';
import { cutToWidth, widthOf } from '../../base/text-width.ts';
import type { Paint } from './paint.ts';

const GAP = '  ';
const NARROWEST = 8;

/** Aligned columns that fit a width. The widest column of text gives way first, and figures never do. */
export function drawTable(table: Table, width: number, paint: Paint): string[] {
  const columns = columnsOf(table);
  const rows = [
    columns.map(({ label }) => label),
    ...table.rows.map((row) =>
      row.map((cell) => terminalText(cellText(cell)).replace(/\s+/g, ' ')),
    ),
  ];
  const widths = columns.map((_, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  for (
    let excess = sumOf(widths, Number) + GAP.length * (columns.length - 1) - width;
    excess > 0;
    excess--
  ) {
    const flexible = widths.map((own, column) => (columns[column]?.numeric ? 0 : own));
    const widest = Math.max(...flexible);
    if (widest <= NARROWEST) break;
    widths[flexible.indexOf(widest)] = widest - 1;
  }
  return rows.map((row, position) => {
    const cells = row.map((whole, column) => {
      const text = cutToWidth(whole, widths[column] ?? 0);
      const padding = ' '.repeat((widths[column] ?? 0) - widthOf(text));
      return columns[column]?.numeric ? padding + text : text + padding;
    });
    return paint(cells.join(GAP).trimEnd(), position === 0 ? 'bold' : undefined);
  });
}

/** Labels and their values, one pair to a line. */
export function drawFacts(facts: readonly (readonly [string, string])[], paint: Paint): string[] {
  const width = Math.max(...facts.map(([label]) => label.length));
  return facts.map(([label, value]) => `${paint(label.padEnd(width), 'dim')}${GAP}${paint(value)}`);
}
