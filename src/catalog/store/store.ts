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
  CREATE TABLE IF NOT EXISTS pieces (session TEXT, name TEXT, json TEXT, PRIMARY KEY (session, name));
  CREATE INDEX IF NOT EXISTS pieces_by_name ON pieces (name);
  CREATE TABLE IF NOT EXISTS turns (session TEXT, position INTEGER, json TEXT, PRIMARY KEY (session, position));
  CREATE TABLE IF NOT EXISTS changes (session TEXT, key TEXT, json TEXT, PRIMARY KEY (session, key));
  CREATE TABLE IF NOT EXISTS media (session TEXT, file TEXT, bytes BLOB, PRIMARY KEY (session, file));
  CREATE TABLE IF NOT EXISTS constants (key TEXT PRIMARY KEY, json TEXT);
  CREATE TABLE IF NOT EXISTS memos (name TEXT PRIMARY KEY, fingerprint TEXT, json TEXT);
`;

const SLICE_LENGTH = 2000;

/** A long list is stored in slices, since on its way into SQLite each piece is copied several times. */
function inSlices([name, value]: [string, unknown]): [name: string, value: unknown][] {
  if (!Array.isArray(value) || value.length <= SLICE_LENGTH) return [[name, value]];
  const slices = chunks(value, SLICE_LENGTH);
  return [
    [name, { slices: slices.length }],
    ...slices.map((slice, n): [string, unknown] => [`${name} ${n}`, slice]),
  ];
}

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
      for (const table of ['pieces', 'turns', 'changes', 'media'])
        this.run(`DELETE FROM ${table} WHERE session = ?`, id);
      let rowCount = 0;
      for (const json of rows) this.run('INSERT INTO turns VALUES (?, ?, ?)', id, rowCount++, json);
      for (const [name, value] of Object.entries({ ...columns, rowCount }).flatMap(inSlices))
        this.run('INSERT INTO pieces VALUES (?, ?, ?)', id, name, JSON.stringify(value));
      for (const change of changes)
        this.run(
          'INSERT OR REPLACE INTO changes VALUES (?, ?, ?)',
          id,
          change.key,
          JSON.stringify(change),
        );
      for (const [file, bytes] of media)
        this.run('INSERT INTO media VALUES (?, ?, ?)', id, file, bytes);
      this.run('INSERT OR REPLACE INTO sessions VALUES (?, ?)', id, complete ? fingerprint : '');
    });
  }

  #value(table: string, id: string, key: string, value: string | number): unknown {
    return parsed(
      this.row(`SELECT json FROM ${table} WHERE session = ? AND ${key} = ?`, id, value)?.[0],
    );
  }

  column<Name extends keyof Columns>(id: string, name: Name): Columns[Name] {
    return this.#joined(id, name, this.#value('pieces', id, 'name', name)) as Columns[Name];
  }

  /** Undoes `inSlices`. */
  #joined(id: string, name: string, value: unknown): unknown {
    const { slices } = asObject(value);
    if (typeof slices !== 'number') return value;
    return Array.from({ length: slices }, (_, n) =>
      this.#value('pieces', id, 'name', `${name} ${n}`),
    ).flat();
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
    const count = this.#value('pieces', id, 'name', 'rowCount') as number;
    for (let position = 0; position < count; position++)
      yield this.#value('turns', id, 'position', position);
  }

  *loadSession(id: string, spillFile?: SpillFile): Steps<Session> {
    const threads = yield* threadsFrom(this.#turnRows(id), spillFile);
    return { ...this.column(id, 'facts'), threads, responses: this.column(id, 'responses') };
  }

  *media(id: string): Generator<[file: string, bytes: Buffer]> {
    for (const [file] of this.rows<[string]>('SELECT file FROM media WHERE session = ?', id)) {
      const rows = this.rows<[ArrayBuffer]>(
        'SELECT bytes FROM media WHERE session = ? AND file = ?',
        id,
        file,
      );
      for (const [bytes] of rows) yield [file, Buffer.from(bytes)];
    }
  }

  recall(name: string, fingerprint: string): unknown {
    const row = this.row(
      'SELECT json FROM memos WHERE name = ? AND fingerprint = ?',
      name,
      fingerprint,
    );
    return row && parsed(row[0]);
  }

  /** A value that is worked out again only when its fingerprint changes. */
  memo<Value>(name: string, fingerprint: string, compute: () => Value): Value {
    const held = this.recall(name, fingerprint);
    if (held !== undefined) return held as Value;
    const value = compute();
    this.run(
      'INSERT OR REPLACE INTO memos VALUES (?, ?, ?)',
      name,
      fingerprint,
      JSON.stringify(value),
    );
    return value;
  }

  /** A value that depends on its key alone. It outlives the sessions, so it must hold none of their text. */
  constant<Value>(key: string, compute: () => Value): Value {
    const row = this.row('SELECT json FROM constants WHERE key = ?', key);
    if (row) return parsed(row[0]) as Value;
    const value = compute();
    this.run('INSERT OR REPLACE INTO constants VALUES (?, ?)', key, JSON.stringify(value));
    return value;
  }
}
