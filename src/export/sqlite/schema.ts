// Tables and columns may be added here, but never changed or removed. The exported file is attached
// under the name `file`, so whatever is created needs that prefix.

/** Stored as `user_version`. Raise it when a table, a view or a column is added. */
export const SCHEMA_VERSION = 2;

interface Table {
  /** The version that brought it. */
  since: number;
  /** Its columns and constraints in that version. */
  definition: string;
  /** The columns that tell its rows apart. An update finds a row by them. */
  key: string[];
}

const SESSION = 'session_id TEXT NOT NULL REFERENCES sessions';
const OF_MESSAGE = 'FOREIGN KEY (session_id, message_id) REFERENCES messages';
/** For things of which one message can have several. `position` counts them from 0. */
const PLACE = `${SESSION}, message_id TEXT NOT NULL, position INTEGER NOT NULL`;
const PLACE_KEY = ['session_id', 'message_id', 'position'];

export const TABLES = {
  projects: {
    since: 1,
    definition: 'id TEXT PRIMARY KEY, name TEXT NOT NULL, path TEXT NOT NULL',
    key: ['id'],
  },
  sessions: {
    since: 1,
    definition: `
      id TEXT PRIMARY KEY, project_id TEXT NOT NULL REFERENCES projects, title TEXT NOT NULL,
      started TEXT, ended TEXT, duration_seconds INTEGER, cost_usd REAL, version TEXT`,
    key: ['id'],
  },
  threads: {
    since: 1,
    definition: `${SESSION}, id TEXT NOT NULL, title TEXT, type TEXT, PRIMARY KEY (session_id, id)`,
    key: ['session_id', 'id'],
  },
  messages: {
    since: 1,
    definition: `
      session_id TEXT NOT NULL, id TEXT NOT NULL, thread TEXT NOT NULL, turn INTEGER,
      role TEXT NOT NULL, timestamp TEXT, model TEXT, abandoned INTEGER, text TEXT NOT NULL,
      PRIMARY KEY (session_id, id), FOREIGN KEY (session_id, thread) REFERENCES threads`,
    key: ['session_id', 'id'],
  },
  tools: {
    since: 1,
    definition: `
      session_id TEXT NOT NULL, message_id TEXT NOT NULL, call_id TEXT, timestamp TEXT,
      name TEXT NOT NULL, outcome TEXT NOT NULL, input TEXT, output TEXT,
      PRIMARY KEY (session_id, message_id), ${OF_MESSAGE}`,
    key: ['session_id', 'message_id'],
  },
  usage: {
    since: 1,
    definition: `
      ${SESSION}, thread TEXT, timestamp TEXT, model TEXT,
      input INTEGER, output INTEGER, cache_creation INTEGER, cache_read INTEGER, cost_usd REAL`,
    key: [],
  },
  tags: {
    since: 2,
    definition: `${SESSION}, name TEXT NOT NULL, PRIMARY KEY (session_id, name)`,
    key: ['session_id', 'name'],
  },
  files: {
    since: 2,
    definition: `
      ${PLACE}, timestamp TEXT, path TEXT NOT NULL, action TEXT NOT NULL, search_kind TEXT,
      first_line INTEGER, last_line INTEGER, added INTEGER, removed INTEGER,
      PRIMARY KEY (session_id, message_id, position), ${OF_MESSAGE}`,
    key: PLACE_KEY,
  },
  commits: {
    since: 2,
    definition: `
      ${PLACE}, timestamp TEXT, hash TEXT, subject TEXT, amends INTEGER NOT NULL, forge_url TEXT,
      PRIMARY KEY (session_id, message_id, position), ${OF_MESSAGE}`,
    key: PLACE_KEY,
  },
  artifacts: {
    since: 2,
    definition: `
      id INTEGER PRIMARY KEY, ${PLACE}, artifact_type TEXT NOT NULL, language TEXT, tool_name TEXT,
      outcome TEXT, error_type TEXT, content TEXT NOT NULL, size_bytes INTEGER NOT NULL,
      truncated INTEGER NOT NULL, prompt_context TEXT, follow_up_action TEXT,
      UNIQUE (session_id, message_id, position), ${OF_MESSAGE}`,
    key: PLACE_KEY,
  },
  snapshots: {
    since: 2,
    definition: `
      id TEXT PRIMARY KEY, path TEXT NOT NULL, version INTEGER NOT NULL, file_type TEXT NOT NULL,
      project_id TEXT, modified TEXT NOT NULL, since TEXT, metadata TEXT NOT NULL`,
    key: ['id'],
  },
  session_snapshots: {
    since: 2,
    definition: `
      ${SESSION}, snapshot_id TEXT NOT NULL REFERENCES snapshots,
      PRIMARY KEY (session_id, snapshot_id)`,
    key: ['session_id', 'snapshot_id'],
  },
} satisfies Record<string, Table>;

export type TableName = keyof typeof TABLES;

/** Columns that came later than their table. A new file gets them in the same way as an old one. */
export const LATER_COLUMNS: { since: number; table: TableName; name: string; type: string }[] = [
  { since: 2, table: 'sessions', name: 'starred', type: 'INTEGER NOT NULL DEFAULT 0' },
  // Version 1 was written when no other agent could be read.
  { since: 2, table: 'sessions', name: 'agent', type: "TEXT NOT NULL DEFAULT 'claude-code'" },
  { since: 2, table: 'sessions', name: 'branch', type: 'TEXT' },
  // It has no foreign key, because a fork can be exported without its origin.
  { since: 2, table: 'sessions', name: 'parent_id', type: 'TEXT' },
  { since: 2, table: 'sessions', name: 'cwd', type: 'TEXT' },
  { since: 2, table: 'sessions', name: 'model', type: 'TEXT' },
  { since: 2, table: 'sessions', name: 'message_count', type: 'INTEGER' },
  { since: 2, table: 'sessions', name: 'source_type', type: 'TEXT' },
  { since: 2, table: 'sessions', name: 'hooks', type: 'TEXT' },
  { since: 2, table: 'messages', name: 'parent_id', type: 'TEXT' },
  { since: 2, table: 'messages', name: 'branch', type: 'TEXT' },
  { since: 2, table: 'tools', name: 'cause', type: 'TEXT' },
];

export const VIEWS = {
  v_conversations_summary: {
    since: 2,
    query: `
      SELECT
        s.id, s.id AS conversation_id, s.title, s.agent, s.project_id, p.name AS project_name,
        s.source_type AS source_file_type, s.started AS started_at, s.ended AS ended_at,
        s.duration_seconds, s.message_count, s.model AS model_used, s.branch AS git_branch,
        s.cost_usd,
        (SELECT count(*) FROM artifacts a WHERE a.session_id = s.id) AS artifact_count,
        (
          SELECT count(*) FROM tools t
          WHERE t.session_id = s.id AND (t.outcome = 'error' OR t.cause IS NOT NULL)
        ) AS error_count
      FROM sessions s LEFT JOIN projects p ON p.id = s.project_id`,
  },
  v_artifacts_with_context: {
    since: 2,
    query: `
      SELECT
        a.*, a.session_id AS conversation_id, s.title AS conversation_title, s.project_id,
        p.name AS project_name, s.started AS conversation_started, s.model AS model_used
      FROM artifacts a
      JOIN sessions s ON s.id = a.session_id
      LEFT JOIN projects p ON p.id = s.project_id`,
  },
};

/** By table, the columns that its FTS5 table indexes. That has the same name, with `_fts`. */
export const SEARCHED_COLUMNS = { messages: ['text'], tools: ['input', 'output'] };
