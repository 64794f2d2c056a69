import { stringify } from 'csv-stringify/sync';
import { stripAnsi } from '../base/ansi.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { CSV_TABLES } from '../config/choices.ts';
import type { Exported, Exporter } from './exporter.ts';
import { entriesJson } from './json-shapes/session.ts';
import { messageRow, type Row, toolRows, usageRows } from './rows.ts';

type TableName = (typeof CSV_TABLES)[number];

/** CSV has no table of sessions, so `agent` follows these in every table. */
const COLUMNS: Record<TableName, string[]> = {
  messages: [
    'session_id',
    'id',
    'thread',
    'turn',
    'role',
    'timestamp',
    'model',
    'abandoned',
    'text',
  ],
  tools: ['session_id', 'message_id', 'call_id', 'timestamp', 'name', 'outcome', 'input', 'output'],
  usage: [
    'session_id',
    'thread',
    'timestamp',
    'model',
    'input',
    'output',
    'cache_creation',
    'cache_read',
    'cost_usd',
  ],
};

function rowsOf(table: TableName, catalog: Catalog, { summary, opened }: Exported): Row[] {
  if (table === 'usage') return usageRows(summary.id, catalog);
  const entries = entriesJson(opened);
  if (table === 'tools') return entries.flatMap((entry) => toolRows(summary.id, entry));
  return entries.map((entry) => messageRow(summary.id, entry));
}

export const csvExporter: Exporter = {
  extension: 'csv',
  joinsSessions: true,
  *write(sessions, { catalog, table = 'messages', columns: wanted }) {
    const available = [...COLUMNS[table], 'agent'];
    const columns = wanted ?? available;
    const unknown = columns.find((name) => !available.includes(name));
    if (unknown !== undefined) {
      throw new UserError(`The ${table} table has no column "${unknown}".`, {
        hint: `It has: ${available.join(', ')}.`,
        exitCode: ExitCode.Usage,
      });
    }
    // A spreadsheet would run a cell that begins with "=", and break a row at a bare line feed.
    const options = {
      columns,
      escape_formulas: true,
      quoted_match: /[\r\n]/,
      record_delimiter: 'windows' as const,
      cast: { string: stripAnsi },
    };
    yield stringify([], { ...options, header: true });
    for (const session of sessions) {
      const rows = rowsOf(table, catalog, session);
      const agent = session.summary.agent.id;
      for (const row of rows) yield stringify([{ ...row, agent }], options);
    }
  },
};
