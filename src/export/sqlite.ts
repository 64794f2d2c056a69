import { createReadStream, mkdirSync, mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import Database from 'libsql';
import { wellFormed } from '../base/text.ts';
import { dataPaths } from '../config/locations.ts';
import { threadTitle } from '../session/display/items.ts';
import type { Exported, Exporter, ExportOptions } from './exporter.ts';
import { conversationJson } from './json-shapes/conversation.ts';
import { type Row, tablesOf } from './rows.ts';

const SCHEMA = `
  PRAGMA user_version = 1;
  CREATE TABLE projects (id TEXT PRIMARY KEY, name TEXT NOT NULL, path TEXT NOT NULL);
  CREATE TABLE sessions (
    id TEXT PRIMARY KEY, project_id TEXT NOT NULL REFERENCES projects, title TEXT NOT NULL,
    started TEXT, ended TEXT, duration_seconds INTEGER, cost_usd REAL, version TEXT
  );
  CREATE TABLE threads (session_id TEXT NOT NULL REFERENCES sessions, id TEXT NOT NULL, title TEXT, type TEXT, PRIMARY KEY (session_id, id));
  CREATE TABLE messages (
    session_id TEXT NOT NULL, id TEXT NOT NULL, thread TEXT NOT NULL, turn INTEGER, role TEXT NOT NULL,
    timestamp TEXT, model TEXT, abandoned INTEGER, text TEXT NOT NULL,
    PRIMARY KEY (session_id, id), FOREIGN KEY (session_id, thread) REFERENCES threads
  );
  CREATE TABLE tools (
    session_id TEXT NOT NULL, message_id TEXT NOT NULL, call_id TEXT, timestamp TEXT, name TEXT NOT NULL, outcome TEXT NOT NULL,
    input TEXT, output TEXT,
    PRIMARY KEY (session_id, message_id), FOREIGN KEY (session_id, message_id) REFERENCES messages
  );
  CREATE TABLE usage (
    session_id TEXT NOT NULL REFERENCES sessions, thread TEXT, timestamp TEXT, model TEXT,
    input INTEGER, output INTEGER, cache_creation INTEGER, cache_read INTEGER, cost_usd REAL
  );
  CREATE VIRTUAL TABLE messages_fts USING fts5(text, content = 'messages');
  CREATE VIRTUAL TABLE tools_fts USING fts5(input, output, content = 'tools');
`;

function fill(
  database: Database.Database,
  sessions: Iterable<Exported>,
  { catalog }: ExportOptions,
): void {
  const insert = (table: string, rows: Row[], conflict = 'ABORT'): void => {
    const names = Object.keys(rows[0] ?? {});
    const statement =
      names.length > 0 &&
      database.prepare(
        `INSERT OR ${conflict} INTO ${table} (${names.join()}) VALUES (${names.map(() => '?').join()})`,
      );
    const cell = (value: Row[string]): string | number | null =>
      typeof value === 'string' ? wellFormed(value) : (value ?? null);
    if (statement) for (const row of rows) statement.run(Object.values(row).map(cell));
  };
  database.exec(`${SCHEMA} BEGIN;`);
  for (const exported of sessions) {
    const { id, project, title, started, ended, durationSeconds, costUsd, version } =
      conversationJson(exported.summary);
    insert('projects', [project], 'IGNORE');
    insert('sessions', [
      {
        id,
        project_id: project.id,
        title,
        started,
        ended,
        duration_seconds: durationSeconds,
        cost_usd: costUsd,
        version,
      },
    ]);
    insert(
      'threads',
      exported.opened.session.threads.map((thread) => ({
        session_id: id,
        id: thread.id,
        title: threadTitle(thread),
        type: thread.subagent?.type,
      })),
    );
    for (const [table, rows] of Object.entries(tablesOf(catalog, exported))) insert(table, rows());
  }
  database.exec(
    "INSERT INTO messages_fts (messages_fts) VALUES ('rebuild'); INSERT INTO tools_fts (tools_fts) VALUES ('rebuild'); COMMIT;",
  );
}

export const sqliteExporter: Exporter = {
  extension: 'sqlite',
  joinsSessions: true,
  async *write(sessions, options) {
    const { cache } = dataPaths(options.catalog.settings.data_dir);
    mkdirSync(cache, { recursive: true, mode: 0o700 });
    const folder = mkdtempSync(join(cache, 'export-'));
    const database = new Database(join(folder, 'export.sqlite'));
    try {
      fill(database, sessions, options);
      yield* createReadStream(join(folder, 'export.sqlite')) as AsyncIterable<Buffer>;
    } finally {
      database.close();
      // Windows may hold the file a moment longer. The cache is safe to leave it in.
      await rm(folder, { recursive: true, force: true }).catch(() => undefined);
    }
  },
};
