import { errorMessage, ExitCode, UserError } from '../../base/errors.ts';
import { IN_MEMORY, openDatabase } from '../../base/sqlite.ts';
import { configFiles } from '../../catalog/queries/snapshots.ts';
import type { Exported, ExportOptions } from '../exporter.ts';
import { indexForSearch } from './search-index.ts';
import { rowsOf } from './session-rows.ts';
import { putRows, replaceSessionRows } from './store-rows.ts';
import { upgradeSchema } from './upgrade.ts';

const WAIT_FOR_LOCK_MS = 5000;

/** A bare error of SQLite's would be taken for damage to the cache. */
function explainingFailure(work: () => void): void {
  try {
    work();
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`The database could not be written: ${errorMessage(error)}.`, {
      hint: 'Nothing in it was changed. Close any program that is using it, or name another file.',
      exitCode: ExitCode.Export,
    });
  }
}

/** Adds sessions to a new or an existing file, or brings them up to date, in one transaction. */
export async function writeDatabase(
  path: string,
  sessions: Iterable<Exported>,
  { catalog }: ExportOptions,
): Promise<void> {
  const configs = await configFiles(catalog);
  // libsql keeps its main file open after `close()`, but it does close one that is detached.
  const database = openDatabase(IN_MEMORY);
  database.exec(`PRAGMA busy_timeout = ${WAIT_FOR_LOCK_MS}`);
  // A table of the user's may cascade from ours, and must keep its rows when one of ours goes.
  database.exec('PRAGMA foreign_keys = OFF');
  explainingFailure(() => database.prepare('ATTACH ? AS file').run([path]));
  try {
    explainingFailure(() => {
      // Text that has been redacted since the last export must not stay behind in a free page.
      database.exec('PRAGMA file.secure_delete = ON');
      database.exec('BEGIN IMMEDIATE');
      upgradeSchema(database);
    });
    for (const exported of sessions) {
      const { id } = exported.summary;
      const { shared, own } = rowsOf(catalog, configs, exported);
      explainingFailure(() => {
        for (const [table, rows] of shared) putRows(database, table, rows);
        for (const [table, rows] of own) replaceSessionRows(database, table, id, rows);
      });
    }
    explainingFailure(() => {
      indexForSearch(database);
      database.exec('COMMIT');
    });
  } finally {
    if (database.inTransaction) database.exec('ROLLBACK');
    database.exec('DETACH file');
    database.close();
  }
}
