import { chunks, ensure } from '../../base/collections.ts';
import { asObject } from '../../base/json.ts';
import type { SpillFile } from '../../base/spill-file.ts';
import type { Steps } from '../../base/steps.ts';
import type { FileChange } from '../../insights/file-activity.ts';
import type { SessionInsights } from '../../insights/session-insights.ts';
import type { Session, Turn } from '../../model/session.ts';
import { turnHash } from '../../session/display/hashes.ts';
import { CacheFile, parsed } from './cache-file.ts';
import type { Columns, LongList, Prepared } from './columns.ts';
import { type StoredThread, threadsFrom, type TurnKey } from './session-rows.ts';

const SCHEMA = `
  PRAGMA journal_mode = WAL;
  PRAGMA synchronous = NORMAL;
  CREATE TABLE IF NOT EXISTS sessions (id TEXT PRIMARY KEY, fingerprint TEXT) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS pieces (
    session TEXT, name TEXT, json TEXT, PRIMARY KEY (session, name)
  );
  CREATE INDEX IF NOT EXISTS pieces_by_name ON pieces (name);
  CREATE TABLE IF NOT EXISTS turns (
    session TEXT, hash TEXT, position INTEGER, json TEXT, PRIMARY KEY (session, hash, position)
  );
  CREATE TABLE IF NOT EXISTS changes (
    session TEXT, key TEXT, hash TEXT, json TEXT, PRIMARY KEY (session, key)
  );
  CREATE INDEX IF NOT EXISTS change_hashes ON changes (session, key, hash);
  CREATE TABLE IF NOT EXISTS media (
    session TEXT, file TEXT, bytes BLOB, PRIMARY KEY (session, file)
  );
  CREATE TABLE IF NOT EXISTS constants (key TEXT PRIMARY KEY, json TEXT);
  CREATE TABLE IF NOT EXISTS memos (
    name TEXT PRIMARY KEY, fingerprint TEXT, lasting INTEGER, json TEXT
  );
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

  has(id: string): boolean {
    return this.row('SELECT 1 FROM sessions WHERE id = ?', id) !== undefined;
  }

  /** By hash, the number of rows of each turn that is stored for a session. */
  heldTurns(id: string): Map<string, number> {
    const query = 'SELECT hash, count(*) FROM turns WHERE session = ? GROUP BY hash';
    return new Map(this.rows<[string, number]>(query, id));
  }

  /** Turns, changes and media that are stored already stay as they are. */
  put(prepared: Prepared, fingerprint: string): void {
    const { id, columns, complete } = prepared;
    this.transaction(() => {
      this.run('DELETE FROM pieces WHERE session = ?', id);
      for (const [name, value] of Object.entries(columns)) this.#putColumn(id, name, value);
      this.#putTurns(prepared);
      this.#putChanges(prepared);
      this.#putMedia(prepared);
      this.run('INSERT OR REPLACE INTO sessions VALUES (?, ?)', id, complete ? fingerprint : '');
    });
  }

  #putTurns({ id, threads, rowsOf }: Prepared): void {
    const rowCounts = this.heldTurns(id);
    const unwanted = new Set(rowCounts.keys());
    const putRows = (turn: Turn): number => {
      let position = 0;
      for (const json of rowsOf(turn)) {
        this.run('INSERT INTO turns VALUES (?, ?, ?, ?)', id, turnHash(turn), position, json);
        position += 1;
      }
      return position;
    };
    const putTurn = (turn: Turn): TurnKey => {
      const hash = turnHash(turn);
      unwanted.delete(hash);
      return [hash, ensure(rowCounts, hash, () => putRows(turn))];
    };
    const stored = threads.map((thread) => ({ ...thread, turns: thread.turns.map(putTurn) }));
    this.#putPiece(id, 'threads', stored satisfies StoredThread[]);
    for (const hash of unwanted) {
      this.run('DELETE FROM turns WHERE session = ? AND hash = ?', id, hash);
    }
  }

  #putChanges({ id, changes }: Prepared): void {
    const query = 'SELECT key, hash FROM changes WHERE session = ?';
    const held = new Map(this.rows<[string, string]>(query, id));
    const wanted = new Map(changes.map((change) => [change.key, change]));
    for (const { key, hash, make } of wanted.values()) {
      if (held.get(key) === hash) continue;
      const json = JSON.stringify(make());
      this.run('INSERT OR REPLACE INTO changes VALUES (?, ?, ?, ?)', id, key, hash, json);
    }
    for (const key of held.keys()) {
      if (!wanted.has(key)) this.run('DELETE FROM changes WHERE session = ? AND key = ?', id, key);
    }
  }

  #putMedia({ id, media }: Prepared): void {
    const held = new Set(this.mediaFiles(id));
    for (const [file, read] of media) {
      if (!held.has(file)) this.run('INSERT INTO media VALUES (?, ?, ?)', id, file, read());
    }
    for (const file of held) {
      if (!media.has(file)) this.run('DELETE FROM media WHERE session = ? AND file = ?', id, file);
    }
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

  *loadSession(id: string, spillFile?: SpillFile): Steps<Session> {
    const query = 'SELECT json FROM turns WHERE session = ? AND hash = ? AND position = ?';
    const rowAt = (hash: string, position: number): unknown =>
      parsed(this.row(query, id, hash, position)?.[0]);
    const stored = this.#piece(id, 'threads') as StoredThread[];
    const threads = yield* threadsFrom(stored, rowAt, spillFile);
    return { ...this.column(id, 'facts'), threads, responses: this.column(id, 'responses') };
  }

  /** Each is named by its content. */
  mediaFiles(id: string): string[] {
    return this.rows<[string]>('SELECT file FROM media WHERE session = ?', id).flat();
  }

  mediaBytes(id: string, file: string): Buffer | undefined {
    const query = 'SELECT bytes FROM media WHERE session = ? AND file = ?';
    const [row] = this.rows<[ArrayBuffer]>(query, id, file);
    return row && Buffer.from(row[0]);
  }

  /** Loads one file at a time. */
  *media(id: string): Generator<[file: string, bytes: Buffer]> {
    for (const file of this.mediaFiles(id)) {
      const bytes = this.mediaBytes(id, file);
      if (bytes) yield [file, bytes];
    }
  }

  recall(name: string, fingerprint: string): unknown {
    const query = 'SELECT json FROM memos WHERE name = ? AND fingerprint = ?';
    const row = this.row(query, name, fingerprint);
    return row && parsed(row[0]);
  }

  remember(name: string, fingerprint: string, value: unknown, { isLasting = false } = {}): void {
    const row = [name, fingerprint, Number(isLasting), JSON.stringify(value)];
    this.transaction(() => {
      this.run('INSERT OR REPLACE INTO memos VALUES (?, ?, ?, ?)', ...row);
    });
  }

  /**
   * A value that is worked out again when its fingerprint changes, or any session does. A lasting
   * one quotes no message, and so need not go with a session's earlier text.
   */
  memo<Value>(
    name: string,
    fingerprint: string,
    compute: () => Value,
    { isLasting = false } = {},
  ): Value {
    const held = this.recall(name, fingerprint);
    if (held !== undefined) return held as Value;
    const value = compute();
    this.remember(name, fingerprint, value, { isLasting });
    return value;
  }

  clearMemos({ keepsLasting }: { keepsLasting: boolean }): void {
    this.exec(keepsLasting ? 'DELETE FROM memos WHERE NOT lasting' : 'DELETE FROM memos');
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
