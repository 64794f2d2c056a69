import { terminalText } from '../../base/ansi.ts';
import { sumOf } from '../../base/collections.ts';
import { type Cell, cellText, columnsOf, type Table } from '../../base/table.ts';
import { cutToWidth, widthOf } from '../../base/text-width.ts';
import type { Paint } from './paint.ts';

const GAP = '  ';
const NARROWEST = 8;

/** Narrows the widest column of text, a cell at a time, until all fit. Figures are never cut. */
function fitWidths(wanted: readonly number[], isNumeric: boolean[], room: number): number[] {
  const widths = [...wanted];
  while (sumOf(widths, Number) > room) {
    const flexible = widths.map((width, column) => (isNumeric[column] ? 0 : width));
    const widest = Math.max(...flexible);
    if (widest <= NARROWEST) break;
    widths[flexible.indexOf(widest)] = widest - 1;
  }
  return widths;
}

function plainCell(cell: Cell): string {
  return terminalText(cellText(cell)).replace(/\s+/g, ' ');
}

/** Aligned columns that fit a width. */
export function drawTable(table: Table, width: number, paint: Paint): string[] {
  const columns = columnsOf(table);
  const isNumeric = columns.map(({ numeric }) => numeric);
  const headings = columns.map(({ label }) => label);
  const rows = [headings, ...table.rows.map((row) => row.map(plainCell))];

  const wanted = columns.map((_, column) =>
    rows.reduce((most, row) => Math.max(most, widthOf(row[column] ?? '')), 0),
  );
  const gaps = GAP.length * (columns.length - 1);
  const widths = fitWidths(wanted, isNumeric, width - gaps);

  return rows.map((row, position) => {
    const cells = row.map((whole, column) => {
      const columnWidth = widths[column] ?? 0;
      const text = cutToWidth(whole, columnWidth);
      const padding = ' '.repeat(columnWidth - widthOf(text));
      return isNumeric[column] ? padding + text : text + padding;
    });
    return paint(cells.join(GAP).trimEnd(), position === 0 ? 'bold' : undefined);
  });
}

/** Labels and their values, one pair to a line. */
export function drawFacts(facts: readonly (readonly [string, string])[], paint: Paint): string[] {
  const width = Math.max(...facts.map(([label]) => label.length));
  return facts.map(([label, value]) => paint(label.padEnd(width), 'dim') + GAP + paint(value));
}
