import { chunks, ensure } from '../../base/collections.ts';
import { asObject } from '../../base/json.ts';
import type { SpillFile } from '../../base/spill-file.ts';
import type { Steps } from '../../base/steps.ts';
import type { FileChange } from '../../insights/file-activity.ts';
import type { SessionInsights } from '../../insights/session-insights.ts';
import type { Session } from '../../model/session.ts';
import { CacheFile, parsed } from './cache-file.ts';
import type { Columns, LongList, Prepared } from './columns.ts';
import { threadsFrom } from './session-rows.ts';

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, fingerprint TEXT) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS pieces (
    session TEXT, name TEXT, json TEXT, PRIMARY KEY (session, name)
  );
  CREATE INDEX IF NOT EXISTS pieces_by_name ON pieces (name);
  CREATE TABLE IF NOT EXISTS turns (
    session TEXT, position INTEGER, json TEXT, PRIMARY KEY (session, position)
  );
  CREATE TABLE IF NOT EXISTS changes (
    session TEXT, key TEXT, json TEXT, PRIMARY KEY (session, key)
  );
  CREATE TABLE IF NOT EXISTS media (
    session TEXT, file TEXT, bytes BLOB, PRIMARY KEY (session, file)
  );
  CREATE TABLE IF NOT EXISTS constants (key TEXT PRIMARY KEY, json TEXT);
  CREATE TABLE IF NOT EXISTS memos (name TEXT PRIMARY KEY, fingerprint TEXT, json TEXT);
`;

const SLICE_LENGTH = 2000;

/** The sessions behind a catalog, and what has been worked out from them. */
export class Store extends CacheFile {
  constructor(path?: string) {
    super(SCHEMA, path);
  }

  fingerprints(): Map<string, string> {
    return new Map(this.rows<[string, string]>('SELECT id, fingerprint FROM sessions'));
  }

  put({ id, columns, rows, changes, media, complete }: Prepared, fingerprint: string): void {
    this.transaction(() => {
      for (const table of ['pieces', 'turns', 'changes', 'media']) {
        this.run(`DELETE FROM ${table} WHERE session = ?`, id);
      }

      let rowCount = 0;
      for (const json of rows) {
        this.run('INSERT INTO turns VALUES (?, ?, ?)', id, rowCount, json);
        rowCount += 1;
      }
      this.#putPiece(id, 'rowCount', rowCount);

      for (const [name, value] of Object.entries(columns)) this.#putColumn(id, name, value);
      for (const change of changes) {
        const json = JSON.stringify(change);
        this.run('INSERT OR REPLACE INTO changes VALUES (?, ?, ?)', id, change.key, json);
      }
      for (const [file, bytes] of media) {
        this.run('INSERT INTO media VALUES (?, ?, ?)', id, file, bytes);
      }
      this.run('INSERT OR REPLACE INTO sessions VALUES (?, ?)', id, complete ? fingerprint : '');
    });
  }

  #putPiece(id: string, name: string, value: unknown): void {
    this.run('INSERT INTO pieces VALUES (?, ?, ?)', id, name, JSON.stringify(value));
  }

  #piece(id: string, name: string): unknown {
    const row = this.row('SELECT json FROM pieces WHERE session = ? AND name = ?', id, name);
    return parsed(row?.[0]);
  }

  /** A long list is stored in slices, since a piece is copied several times as it is written. */
  #putColumn(id: string, name: string, value: unknown): void {
    if (!Array.isArray(value) || value.length <= SLICE_LENGTH) {
      this.#putPiece(id, name, value);
      return;
    }
    const slices = chunks(value, SLICE_LENGTH);
    this.#putPiece(id, name, { slices: slices.length });
    for (const [index, slice] of slices.entries()) this.#putPiece(id, `${name} ${index}`, slice);
  }

  /** A column's value, given its own piece. For a long list, that piece only counts the slices. */
  #joined(id: string, name: string, piece: unknown): unknown {
    const { slices } = asObject(piece);
    if (typeof slices !== 'number') return piece;
    const sliceNames = Array.from({ length: slices }, (_, index) => `${name} ${index}`);
    return sliceNames.flatMap((sliceName) => this.#piece(id, sliceName));
  }

  column<Name extends keyof Columns>(id: string, name: Name): Columns[Name] {
    return this.#joined(id, name, this.#piece(id, name)) as Columns[Name];
  }

  /** Gives one column of any session. It loads that of all sessions in one query. */
  wholeColumn<Name extends keyof Columns>(name: Name): (id: string) => Columns[Name] {
    const held = new Map(
      this.rows<[string, string]>('SELECT session, json FROM pieces WHERE name = ?', name),
    );
    return (id) => this.#joined(id, name, parsed(held.get(id))) as Columns[Name];
  }

  change(id: string, key: string): FileChange | undefined {
    const row = this.row('SELECT json FROM changes WHERE session = ? AND key = ?', id, key);
    return row && (parsed(row[0]) as FileChange);
  }

  /** Its long lists are loaded when they are first used, since few of its users need them. */
  insights(id: string): SessionInsights {
    const lists = new Map<LongList, unknown>();
    const list = <Name extends LongList>(name: Name): Columns[Name] =>
      ensure(lists, name, () => this.column(id, name)) as Columns[Name];
    const lazy = {
      get failures() {
        return list('failures');
      },
      get corrections() {
        return list('corrections');
      },
      get observations() {
        return list('observations');
      },
      get files() {
        return list('files');
      },
      get changes() {
        return list('changes');
      },
    };
    return Object.assign(lazy, this.column(id, 'insights'));
  }

  *#turnRows(id: string): Generator {
    const count = this.#piece(id, 'rowCount') as number;
    const query = 'SELECT json FROM turns WHERE session = ? AND position = ?';
    for (let position = 0; position < count; position++) {
      const row = this.row(query, id, position);
      yield parsed(row?.[0]);
    }
  }

  *loadSession(id: string, spillFile?: SpillFile): Steps<Session> {
    const threads = yield* threadsFrom(this.#turnRows(id), spillFile);
    return { ...this.column(id, 'facts'), threads, responses: this.column(id, 'responses') };
  }

  /** Loads one file at a time. */
  *media(id: string): Generator<[file: string, bytes: Buffer]> {
    const files = this.rows<[string]>('SELECT file FROM media WHERE session = ?', id);
    const query = 'SELECT bytes FROM media WHERE session = ? AND file = ?';
    for (const [file] of files) {
      for (const [bytes] of this.rows<[ArrayBuffer]>(query, id, file)) {
        yield [file, Buffer.from(bytes)];
      }
    }
  }

  recall(name: string, fingerprint: string): unknown {
    const query = 'SELECT json FROM memos WHERE name = ? AND fingerprint = ?';
    const row = this.row(query, name, fingerprint);
    return row && parsed(row[0]);
  }

  remember(name: string, fingerprint: string, value: unknown): void {
    const json = JSON.stringify(value);
    this.transaction(() => {
      this.run('INSERT OR REPLACE INTO memos VALUES (?, ?, ?)', name, fingerprint, json);
    });
  }

  /** A value that is worked out again only when its fingerprint changes. */
  memo<Value>(name: string, fingerprint: string, compute: () => Value): Value {
    const held = this.recall(name, fingerprint);
    if (held !== undefined) return held as Value;
    const value = compute();
    this.remember(name, fingerprint, value);
    return value;
  }

  clearMemos(): void {
    this.exec('DELETE FROM memos');
  }

  /** A value that depends on its key alone. It outlives the sessions, so it must not quote them. */
  constant<Value>(key: string, compute: () => Value): Value {
    const row = this.row('SELECT json FROM constants WHERE key = ?', key);
    if (row) return parsed(row[0]) as Value;
    const value = compute();
    this.run('INSERT OR REPLACE INTO constants VALUES (?, ?)', key, JSON.stringify(value));
    return value;
  }
}
