import type Database from 'libsql';
import { ExitCode, UserError } from '../../base/errors.ts';
import { LATER_COLUMNS, SCHEMA_VERSION, SEARCHED_COLUMNS, TABLES, VIEWS } from './schema.ts';

const ANOTHER_FILE = 'Name another file.';

function refusal(reason: string, hint: string): UserError {
  const message = `The database was left as it is, because ${reason}.`;
  return new UserError(message, { hint, exitCode: ExitCode.Export });
}

/** In lower case, since SQLite takes `Files` and `files` for the same name. */
function namesFrom(database: Database.Database, query: string): string[] {
  const rows = database.prepare(query).all() as { name: string }[];
  return rows.map(({ name }) => name.toLowerCase());
}

function columnsOf(database: Database.Database, table: string): string[] {
  return namesFrom(database, `PRAGMA file.table_info(${table})`);
}

function versionOf(database: Database.Database): number {
  const [row] = database.prepare('PRAGMA file.user_version').all() as { user_version: number }[];
  return row?.user_version ?? 0;
}

/** Some files of version 1 have stars, agents and tags already. Those are not the user's own. */
function earlyAdditions(database: Database.Database): string[] {
  const columns = columnsOf(database, 'sessions');
  const hasThem = columns.includes('starred') && columns.includes('agent');
  return hasThem ? ['tags', 'sessions.starred', 'sessions.agent'] : [];
}

/** The names that a later version needs, and that the user has given to something of their own. */
function takenNames(database: Database.Database, version: number, held: string[]): string[] {
  const tables = [...Object.entries(TABLES), ...Object.entries(VIEWS)]
    .filter(([name, { since }]) => since > version && held.includes(name))
    .map(([name]) => name);
  const columns = LATER_COLUMNS.filter(
    ({ since, table, name }) => since > version && columnsOf(database, table).includes(name),
  ).map(({ table, name }) => `${table}.${name}`);
  const ours = earlyAdditions(database);
  return [...tables, ...columns].filter((name) => !ours.includes(name));
}

function checkIsOurs(database: Database.Database): void {
  const held = namesFrom(database, 'SELECT name FROM file.sqlite_master');
  if (held.length === 0) return;

  const version = versionOf(database);
  const hasOurColumns = columnsOf(database, 'sessions').includes('duration_seconds');
  if (version < 1 || !hasOurColumns) throw refusal('it is no export of Scrollback', ANOTHER_FILE);
  if (version > SCHEMA_VERSION) {
    throw refusal('a later Scrollback wrote it', 'Upgrade Scrollback, or name another file.');
  }
  const taken = takenNames(database, version, held);
  if (taken.length > 0) {
    throw refusal(
      `exports now need names that you have used in it: ${taken.join(', ')}`,
      'Rename yours, as in "ALTER TABLE files RENAME TO my_files", and run the command again.',
    );
  }
}

/** Adds whatever an empty file or an earlier export lacks. It drops nothing. */
export function upgradeSchema(database: Database.Database): void {
  checkIsOurs(database);
  for (const [name, { definition }] of Object.entries(TABLES)) {
    database.exec(`CREATE TABLE IF NOT EXISTS file.${name} (${definition})`);
  }
  for (const { table, name, type } of LATER_COLUMNS) {
    if (columnsOf(database, table).includes(name)) continue;
    database.exec(`ALTER TABLE file.${table} ADD COLUMN ${name} ${type}`);
  }
  for (const [table, columns] of Object.entries(SEARCHED_COLUMNS)) {
    const index = `fts5(${columns.join(', ')}, content = '${table}')`;
    database.exec(`CREATE VIRTUAL TABLE IF NOT EXISTS file.${table}_fts USING ${index}`);
  }
  for (const [name, { query }] of Object.entries(VIEWS)) {
    database.exec(`CREATE VIEW IF NOT EXISTS file.${name} AS ${query}`);
  }
  database.exec('CREATE INDEX IF NOT EXISTS file.usage_by_session ON usage (session_id)');
  database.exec(`PRAGMA file.user_version = ${SCHEMA_VERSION}`);
}
