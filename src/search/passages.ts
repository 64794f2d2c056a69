import type { Catalog } from '../catalog/catalog.ts';
import { openSession } from '../catalog/open-session.ts';
import { parsed } from '../catalog/store/cache-file.ts';
import type { Role } from '../model/session.ts';
import type { SessionSummary } from '../model/summary.ts';
import { placedItems } from '../session/display/open-session.ts';
import { hasFailed, passageOf, roleOf } from '../session/display/passages.ts';
import { indexWords, queryWords } from './index-words.ts';
import type { Term } from './query.ts';

/** All the text of one message, call or event. */
export interface Passage {
  sessionId: string;
  /** From the site's root. */
  url: string;
  turn: number;
  role: Role;
  tool?: string;
  model?: string;
  branch?: string;
  failed: boolean;
  timestamp?: string;
  text: string;
}

// The index keeps no text of its own, and no positions: `holdsAll` checks each candidate's text.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS indexed (session TEXT PRIMARY KEY, fingerprint TEXT) WITHOUT ROWID;
  CREATE TABLE IF NOT EXISTS passages (id INTEGER PRIMARY KEY, session TEXT, facts TEXT, text TEXT);
  CREATE INDEX IF NOT EXISTS passages_by_session ON passages (session);
  CREATE VIRTUAL TABLE IF NOT EXISTS passage_words USING fts5(
    words, content = '', contentless_delete = 1, tokenize = "unicode61 remove_diacritics 2 categories 'L* N* M*'"
  );
`;

function indexSessions(catalog: Catalog, sessions: readonly SessionSummary[]): void {
  const { store } = catalog;
  for (const { id, fingerprint } of sessions) {
    const opened = openSession(catalog.session(id));
    store.transaction(() => {
      store.run(
        'DELETE FROM passage_words WHERE rowid IN (SELECT id FROM passages WHERE session = ?)',
        id,
      );
      store.run('DELETE FROM passages WHERE session = ?', id);
      for (const { item, turn } of placedItems(opened.session.threads)) {
        const text = passageOf(item, opened.viewOf);
        const { timestamp, facts } = item;
        const tool = item.kind === 'call' ? item.name : undefined;
        const own = {
          url: opened.urlOf(item),
          turn: turn.number,
          role: roleOf(item),
          tool,
          model: facts.model,
          branch: facts.branch,
          failed: hasFailed(item),
          timestamp,
        };
        store.run(
          'INSERT INTO passages (session, facts, text) VALUES (?, ?, ?)',
          id,
          JSON.stringify(own),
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
}

/** Indexes whichever of some sessions have changed. Only searching pays for this. */
export async function preparePassages(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
): Promise<void> {
  catalog.store.exec(SCHEMA);
  const indexed = new Map(
    catalog.store.rows<[string, string]>('SELECT session, fingerprint FROM indexed'),
  );
  const stale = sessions.filter(({ id, fingerprint }) => indexed.get(id) !== fingerprint);
  if (stale.length > 0) indexSessions(catalog, stale);
}

function toPassage([sessionId = '', facts = '', text = '']: string[]): Passage {
  return {
    sessionId,
    ...(JSON.parse(facts) as Omit<Passage, 'sessionId' | 'text'>),
    text: JSON.parse(text) as string,
  };
}

/** Every passage of some sessions, in order. */
export function* allPassages(
  { store }: Catalog,
  sessions: readonly SessionSummary[],
): Generator<Passage> {
  for (const { id } of sessions) {
    yield* store
      .rows<[string, string, string]>(
        'SELECT session, facts, text FROM passages WHERE session = ? ORDER BY id',
        id,
      )
      .map(toPassage);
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
  // As one value, since thousands of rows take longer to fetch than to rank.
  const [ids] =
    catalog.store.row(
      'SELECT json_group_array(rowid) FROM (SELECT rowid FROM passage_words WHERE passage_words MATCH ? ORDER BY rank)',
      query,
    ) ?? [];
  for (const id of parsed(ids) as number[]) {
    const row = catalog.store.row('SELECT session, facts, text FROM passages WHERE id = ?', id);
    if (row && wanted.has(row[0] ?? '')) yield toPassage(row);
  }
}
