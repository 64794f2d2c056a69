import type Database from 'libsql';
import { unique } from '../../base/collections.ts';
import { indexWords } from '../../search/index-words.ts';
import { isUnspaced, letterRuns } from '../../search/words.ts';
import { SEARCHED_COLUMNS } from './schema.ts';

const BATCH_ROWS = 200;

type StoredRow = [rowid: number, ...texts: (Uint8Array | null)[]];

let segmenter: Intl.Segmenter | undefined;

function wordsIn(run: string): string[] {
  segmenter ??= new Intl.Segmenter('en', { granularity: 'word' });
  return Array.from(segmenter.segment(run), ({ segment }) => segment);
}

/**
 * What FTS5 is given to index for a text. It takes a whole sentence of Chinese, Japanese or Thai
 * for one word, so the words inside are added. They come last, which keeps `snippet()` in step.
 */
function searchableText(text: string): string {
  if (!isUnspaced(text)) return text;
  const runs = letterRuns(text).filter(isUnspaced);
  const words = runs.flatMap((run) => [...wordsIn(run), ...indexWords(run)]);
  return `${text}\n${unique(words).join(' ')}`;
}

function indexTable(database: Database.Database, table: string, columns: string[]): void {
  // As text, a value would end at its first NUL.
  const asBytes = columns.map((column) => `CAST(${column} AS BLOB)`);
  const select = database.prepare(
    `SELECT rowid, ${asBytes.join()} FROM file.${table}
     WHERE rowid > ? ORDER BY rowid LIMIT ${BATCH_ROWS}`,
  );
  const placeholders = columns.map(() => '?');
  const insert = database.prepare(
    `INSERT INTO file.${table}_fts (rowid, ${columns.join()}) VALUES (?, ${placeholders.join()})`,
  );

  database.exec(`INSERT INTO file.${table}_fts (${table}_fts) VALUES ('delete-all')`);
  let lastRowid = 0;
  let batch: StoredRow[];
  do {
    batch = select.raw().all([lastRowid]) as StoredRow[];
    for (const [rowid, ...values] of batch) {
      const texts = values.map((bytes) => bytes && searchableText(Buffer.from(bytes).toString()));
      insert.run([rowid, ...texts]);
      lastRowid = rowid;
    }
  } while (batch.length > 0);
}

/**
 * Indexes every row afresh. To take one row out, FTS5 must be told the very words that it was
 * given, and those are not known of a file that another version wrote, or that the user has edited.
 */
export function indexForSearch(database: Database.Database): void {
  for (const [table, columns] of Object.entries(SEARCHED_COLUMNS)) {
    indexTable(database, table, columns);
  }
}
