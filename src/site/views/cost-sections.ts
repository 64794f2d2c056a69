import type { TimeZone } from '../../base/time.ts';
import type { Breakdown } from '../../catalog/queries/breakdown.ts';
import type { TableSection } from '../content/usage-page.ts';
import { kindTable, missNote, missTable, thinkingNote, turnTable } from './cost-tables.ts';

/** What the Usage page and a period's page both say of where their money went. */
export function breakdownSections(breakdown: Breakdown, timeZone: TimeZone): TableSection[] {
  const { turns, cacheMisses } = breakdown;
  return [
    { title: 'By kind of token', table: kindTable(breakdown), note: thinkingNote(breakdown) },
    { title: 'Costliest turns', table: turnTable(turns, timeZone) },
    { title: 'Cache misses', table: missTable(cacheMisses, timeZone), note: missNote(cacheMisses) },
  ];
}
