import type { Catalog } from '../catalog/catalog.ts';
import { parsed } from '../catalog/store/cache-file.ts';
import type { Role } from '../model/session.ts';
import type { SessionSummary } from '../model/summary.ts';
import { startingTurns } from '../session/display/numbered-turns.ts';
import { type OpenSession, type Placed, placedItems } from '../session/display/open-session.ts';
import { hasFailed, passageOf, roleOf } from '../session/display/passages.ts';
import { indexWords, queryWords } from './index-words.ts';
import type { Term } from './query.ts';

/** All the text of one message, call or event. */
export interface Passage {
  sessionId: string;
  /** From the site's root. */
  url: string;
  /** In its own thread. */
  turn: number;
  /** In a subagent's thread, the turn of the main thread that started it. */
  startedIn?: number;
  role: Role;
  tool?: string;
  model?: string;
  branch?: string;
  failed: boolean;
  timestamp?: string;
  text: string;
}

/** What is stored of a passage as one value of JSON. */
type PassageFacts = Omit<Passage, 'sessionId' | 'text'>;

// The table of words keeps no text, and is only asked which passages have some words. `holdsAll`
// then checks the text of each.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS indexed (session TEXT PRIMARY KEY, fingerprint TEXT) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS passages (id INTEGER PRIMARY KEY, session TEXT, facts TEXT, text TEXT);
  CREATE INDEX IF NOT EXISTS passages_by_session ON passages (session);
  CREATE VIRTUAL TABLE IF NOT EXISTS passage_words USING fts5(
    words, content = '', contentless_delete = 1,
    tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
  );
`;

// A common word is in thousands of passages. Their ids come faster as one JSON array than as rows.
// Ids depend on the order in which sessions were indexed, so they decide only within a session.
const RANKED_IDS = `
  SELECT json_group_array(id) FROM (
    SELECT id FROM passage_words JOIN passages ON id = passage_words.rowid
    WHERE passage_words MATCH ? ORDER BY rank, session, id
  )
`;

function factsOf(
  { item, turn, thread }: Placed,
  opened: OpenSession,
  starts: ReadonlyMap<string, number>,
): PassageFacts {
  return {
    url: opened.urlOf(item),
    turn: turn.number,
    startedIn: starts.get(thread.id),
    role: roleOf(item),
    tool: item.kind === 'call' ? item.name : undefined,
    model: item.facts.model,
    branch: item.facts.branch,
    failed: hasFailed(item),
    timestamp: item.timestamp,
  };
}

function indexSession(catalog: Catalog, { id, fingerprint }: SessionSummary): void {
  const { store } = catalog;
  const opened = catalog.open(id);
  const starts = startingTurns(opened.session);
  store.transaction(() => {
    store.run(
      'DELETE FROM passage_words WHERE rowid IN (SELECT id FROM passages WHERE session = ?)',
      id,
    );
    store.run('DELETE FROM passages WHERE session = ?', id);
    for (const placed of placedItems(opened.session.threads)) {
      const text = passageOf(placed.item, opened.viewOf);
      store.run(
        'INSERT INTO passages (session, facts, text) VALUES (?, ?, ?)',
        id,
        JSON.stringify(factsOf(placed, opened, starts)),
        JSON.stringify(text),
      );
      store.run(
        'INSERT INTO passage_words (rowid, words) VALUES (last_insert_rowid(), ?)',
        indexWords(text).join(' '),
      );
    }
    store.run('INSERT OR REPLACE INTO indexed VALUES (?, ?)', id, fingerprint);
  });
}

/** Indexes whichever of some sessions have changed. Only searching pays for this. */
export function preparePassages(catalog: Catalog, sessions: readonly SessionSummary[]): void {
  catalog.store.exec(SCHEMA);
  const rows = catalog.store.rows<[string, string]>('SELECT session, fingerprint FROM indexed');
  const fingerprints = new Map(rows);
  for (const session of sessions) {
    if (fingerprints.get(session.id) !== session.fingerprint) indexSession(catalog, session);
  }
}

function toPassage([sessionId = '', facts = '', text = '']: string[]): Passage {
  return {
    sessionId,
    ...(parsed(facts) as PassageFacts),
    text: parsed(text) as string,
  };
}

/** Every passage of some sessions, in order. */
export function* allPassages(
  { store }: Catalog,
  sessions: readonly SessionSummary[],
): Generator<Passage> {
  for (const { id } of sessions) {
    const rows = store.rows<[string, string, string]>(
      'SELECT session, facts, text FROM passages WHERE session = ? ORDER BY id',
      id,
    );
    yield* rows.map(toPassage);
  }
}

/** The passages that may hold some terms, the best first. */
export function* rankedPassages(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  terms: readonly Term[],
): Generator<Passage> {
  const words = queryWords(terms);
  if (words.length === 0) {
    yield* allPassages(catalog, sessions);
    return;
  }
  const wanted = new Set<string>(sessions.map(({ id }) => id));
  const query = words.map((word) => `"${word}"*`).join(' ');
  const [ids] = catalog.store.row(RANKED_IDS, query) ?? [];
  for (const id of parsed(ids) as number[]) {
    const row = catalog.store.row('SELECT session, facts, text FROM passages WHERE id = ?', id);
    if (row && wanted.has(row[0] ?? '')) yield toPassage(row);
  }
}
