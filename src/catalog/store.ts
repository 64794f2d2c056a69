import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import type { FileChange } from '../insights/file-activity.ts';
import type { SessionOutline } from '../insights/outline.ts';
import type { SessionInsights } from '../insights/session-insights.ts';
import type { UsageRow } from '../insights/usage-rows.ts';
import { chunks, ensure } from '../model/collections.ts';
import { errorCode, errorMessage } from '../model/errors.ts';
import { shortHash } from '../model/hash.ts';
import type { Notice } from '../model/input.ts';
import { asObject } from '../model/json.ts';
import type { Session } from '../model/session.ts';
import type { Shelf } from '../model/shelf.ts';
import { type Steps, withoutPause } from '../model/steps.ts';
import type { OddRecord, RecordTally } from '../model/tally.ts';
import type { ApiResponse } from '../model/usage.ts';
import { productStamp } from '../package-paths.ts';
import type { Removal } from '../redact/session.ts';
import { threadsFrom } from './session-rows.ts';

export interface SessionReport {
  tally: RecordTally;
  oddRecords: OddRecord[];
  notices: Notice[];
  removals: Removal[];
}

type LongList = 'failures' | 'files' | 'changes';

/** What is kept of a session beside its turns, in pieces that are loaded separately. */
export interface Columns extends Pick<SessionInsights, LongList> {
  head: SessionOutline & { listed: boolean };
  facts: Omit<Session, 'threads' | 'responses'>;
  responses: ApiResponse[];
  responseIds: string[];
  /** What the session cost, if it owns all of its responses. */
  usage: UsageRow[];
  uuids: string[];
  report: SessionReport;
  insights: Omit<SessionInsights, LongList>;
}

/** A session ready to be stored. What is large is made as it is written. */
export interface Prepared {
  id: string;
  columns: Columns;
  rows: Iterable<string>;
  changes: Iterable<FileChange>;
  media: Iterable<[file: string, bytes: Buffer]>;
  /** False when a file could not be read, so that it is tried again next time. */
  complete: boolean;
}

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

const IN_MEMORY = ':memory:';

const SLICE_LENGTH = 2000;

/** A long list is stored in slices, since on its way into SQLite each piece is copied several times. */
function inSlices([name, value]: [string, unknown]): [name: string, value: unknown][] {
  if (!Array.isArray(value) || value.length <= SLICE_LENGTH) return [[name, value]];
  const slices = chunks(value, SLICE_LENGTH);
  return [[name, { slices: slices.length }], ...slices.map((slice, n): [string, unknown] => [`${name} ${n}`, slice])];
}

/** It has a code, which unlike a class survives the way from another thread. */
function cacheDamage(cause?: unknown): Error {
  return Object.assign(new Error('The cache is damaged.', { cause }), { code: 'CACHE_DAMAGED' });
}

/** Whether an error means that the cache is damaged, and not the input or the disk. */
export function isCacheDamage(error: unknown): boolean {
  const reason = `${errorCode(error) ?? ''} ${errorMessage(error)}`;
  return /CACHE_DAMAGED|SQLITE_(?:CORRUPT|NOTADB)|disk image is malformed|not a database/.test(reason);
}

export function deleteStore(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
}

/** The SQLite file behind a catalog. All of it can be made again from the archive. */
export class Store {
  readonly path: string;
  /** Whether other threads can open it. */
  readonly isShared: boolean;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(path = IN_MEMORY) {
    [this.path, this.isShared] = [path, path !== IN_MEMORY];
    if (this.isShared) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.#database = new Database(path);
    try {
      this.exec('PRAGMA busy_timeout = 600000; PRAGMA page_size = 16384');
      this.#claim();
      this.exec(SCHEMA);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  /** Another version's file may have other tables, and none of its rows would be used in any case. */
  #claim(): void {
    const version = parseInt(shortHash(productStamp()).slice(0, 7), 16);
    const held = Number(this.row('PRAGMA user_version')?.[0]);
    if (held === 0) this.exec(`PRAGMA user_version = ${version}`);
    else if (held !== version) throw cacheDamage();
  }

  #statement(sql: string): Database.Statement {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  rows<Row extends unknown[]>(sql: string, ...values: unknown[]): Row[] {
    return this.#statement(sql).raw(true).all(values) as Row[];
  }

  /** For one row of many: `rows` keeps a kilobyte for each call until the event loop next turns. */
  row(sql: string, ...values: unknown[]): string[] | undefined {
    return this.#statement(sql).raw(true).get(values) as string[] | undefined;
  }

  run(sql: string, ...values: unknown[]): void {
    this.#statement(sql).run(values);
  }

  exec(sql: string): void {
    this.#database.exec(sql);
  }

  transaction(work: () => void): void {
    this.exec('BEGIN IMMEDIATE');
    try {
      work();
      this.exec('COMMIT');
    } catch (error) {
      if (this.#database.inTransaction) this.exec('ROLLBACK');
      throw error;
    }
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
        this.run('INSERT OR REPLACE INTO changes VALUES (?, ?, ?)', id, change.key, JSON.stringify(change));
      for (const [file, bytes] of media) this.run('INSERT INTO media VALUES (?, ?, ?)', id, file, bytes);
      this.run('INSERT OR REPLACE INTO sessions VALUES (?, ?)', id, complete ? fingerprint : '');
    });
  }

  #value(table: string, id: string, key: string, value: string | number): unknown {
    return parsed(this.row(`SELECT json FROM ${table} WHERE session = ? AND ${key} = ?`, id, value)?.[0]);
  }

  column<Name extends keyof Columns>(id: string, name: Name): Columns[Name] {
    return this.#joined(id, name, this.#value('pieces', id, 'name', name)) as Columns[Name];
  }

  /** Undoes `inSlices`. */
  #joined(id: string, name: string, value: unknown): unknown {
    const { slices } = asObject(value);
    if (typeof slices !== 'number') return value;
    return Array.from({ length: slices }, (_, n) => this.#value('pieces', id, 'name', `${name} ${n}`)).flat();
  }

  /** Gives one column of any session. It loads that of all at once, which takes a third of the time. */
  wholeColumn<Name extends keyof Columns>(name: Name): (id: string) => Columns[Name] {
    const held = new Map(this.rows<[string, string]>('SELECT session, json FROM pieces WHERE name = ?', name));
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
    for (let position = 0; position < count; position++) yield this.#value('turns', id, 'position', position);
  }

  *loadSession(id: string, shelf?: Shelf): Steps<Session> {
    const threads = yield* threadsFrom(this.#turnRows(id), shelf);
    return { ...this.column(id, 'facts'), threads, responses: this.column(id, 'responses') };
  }

  /** In one read transaction, so that another process cannot replace a session between its pieces. */
  atOnce<Result>(steps: Steps<Result>): Result {
    this.exec('BEGIN');
    try {
      return withoutPause(steps);
    } finally {
      if (this.#database.inTransaction) this.exec('COMMIT');
    }
  }

  *media(id: string): Generator<[file: string, bytes: Buffer]> {
    for (const [file] of this.rows<[string]>('SELECT file FROM media WHERE session = ?', id)) {
      const rows = this.rows<[ArrayBuffer]>('SELECT bytes FROM media WHERE session = ? AND file = ?', id, file);
      for (const [bytes] of rows) yield [file, Buffer.from(bytes)];
    }
  }

  recall(name: string, fingerprint: string): unknown {
    const row = this.row('SELECT json FROM memos WHERE name = ? AND fingerprint = ?', name, fingerprint);
    return row && parsed(row[0]);
  }

  /** A value that is worked out again only when its fingerprint changes. */
  memo<Value>(name: string, fingerprint: string, compute: () => Value): Value {
    const held = this.recall(name, fingerprint);
    if (held !== undefined) return held as Value;
    const value = compute();
    this.run('INSERT OR REPLACE INTO memos VALUES (?, ?, ?)', name, fingerprint, JSON.stringify(value));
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

  close(): void {
    this.#database.close();
  }
}

function parsed(json: string | undefined): unknown {
  try {
    return JSON.parse(json ?? '');
  } catch (cause) {
    throw cacheDamage(cause);
  }
}
