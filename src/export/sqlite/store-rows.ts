import type Database from 'libsql';
import { wellFormed } from '../../base/text.ts';
import type { Row } from '../rows.ts';
import { type TableName, TABLES } from './schema.ts';

function sqlValue(value: Row[string]): string | number | null {
  return typeof value === 'string' ? wellFormed(value) : (value ?? null);
}

function onConflict(key: readonly string[], columns: readonly string[]): string {
  if (key.length === 0) return '';
  const assignments = columns.map((column) => `${column} = excluded.${column}`);
  return `ON CONFLICT (${key.join()}) DO UPDATE SET ${assignments.join()}`;
}

/**
 * All the rows must have the same columns, in the same order. A row that is there already is
 * changed in place, so it keeps its rowid and the values in any columns that the user added.
 */
export function putRows(database: Database.Database, table: TableName, rows: readonly Row[]): void {
  const [first] = rows;
  if (!first) return;
  const columns = Object.keys(first);
  const placeholders = columns.map(() => '?');
  const statement = database.prepare(
    `INSERT INTO file.${table} (${columns.join()}) VALUES (${placeholders.join()})
     ${onConflict(TABLES[table].key, columns)}`,
  );
  for (const row of rows) statement.run(Object.values(row).map(sqlValue));
}

/** Makes `rows` all that a table holds of one session. */
export function replaceSessionRows(
  database: Database.Database,
  table: TableName,
  sessionId: string,
  rows: readonly Row[],
): void {
  const key: string[] = TABLES[table].key;
  const deleteAll = `DELETE FROM file.${table} WHERE session_id = ?`;
  if (key.length === 0) {
    database.prepare(deleteAll).run([sessionId]);
  } else {
    const keptKeys = rows.map((row) => key.map((column) => sqlValue(row[column])));
    const fields = key.map((_column, index) => `value ->> ${index}`);
    const isGone = `(${key.join()}) NOT IN (SELECT ${fields.join()} FROM json_each(?))`;
    database.prepare(`${deleteAll} AND ${isGone}`).run([sessionId, JSON.stringify(keptKeys)]);
  }
  putRows(database, table, rows);
}
