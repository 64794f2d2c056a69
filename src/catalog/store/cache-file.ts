import { mkdirSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import Database from 'libsql';
import { errorCode, errorMessage } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { productStamp } from '../../base/package-paths.ts';
import { type Steps, withoutPause } from '../../base/steps.ts';

const IN_MEMORY = ':memory:';

/** It has a code, which unlike a class survives the way from another thread. */
function cacheDamage(cause?: unknown): Error {
  return Object.assign(new Error('The cache is damaged.', { cause }), { code: 'CACHE_DAMAGED' });
}

/** Whether an error means that the cache is damaged, and not the input or the disk. */
export function isCacheDamage(error: unknown): boolean {
  const reason = `${errorCode(error) ?? ''} ${errorMessage(error)}`;
  return /CACHE_DAMAGED|SQLITE_(?:CORRUPT|NOTADB)|disk image is malformed|not a database/.test(
    reason,
  );
}

export function deleteCacheFile(path: string): void {
  for (const suffix of ['', '-wal', '-shm']) rmSync(path + suffix, { force: true });
}

/** Reads stored JSON. A value that is missing or unreadable counts as damage. */
export function parsed(json: string | undefined): unknown {
  try {
    return JSON.parse(json ?? '');
  } catch (cause) {
    throw cacheDamage(cause);
  }
}

/** A SQLite file, all of which can be made again from the archive. */
export class CacheFile {
  readonly path: string;
  /** Whether other threads can open it. */
  readonly isShared: boolean;
  readonly #database: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();

  constructor(schema: string, path = IN_MEMORY) {
    [this.path, this.isShared] = [path, path !== IN_MEMORY];
    if (this.isShared) mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    this.#database = new Database(path);
    try {
      this.exec('PRAGMA busy_timeout = 600000; PRAGMA page_size = 16384');
      this.#claim();
      this.exec(schema);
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

  /** In one read transaction, so that another process cannot replace a session between its pieces. */
  atOnce<Result>(steps: Steps<Result>): Result {
    this.exec('BEGIN');
    try {
      return withoutPause(steps);
    } finally {
      if (this.#database.inTransaction) this.exec('COMMIT');
    }
  }

  close(): void {
    this.#database.close();
  }
}
