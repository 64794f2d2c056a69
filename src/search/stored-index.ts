import { parsed } from '../catalog/store/cache-file.ts';
import type { Store } from '../catalog/store/store.ts';
import type { Indexable } from './indexables.ts';
import { type PackedPlaces, packPlaces, unpackPlaces } from './packed-places.ts';
import { TextStemmer } from './ranking/stems.ts';
import type { IndexedPlace, PlacedText, WordIndex } from './ranking/word-index.ts';
import { stemRecord } from './records.ts';

// The index for ranked search outside the browser. It is part of the cache.

// A source's texts have consecutive ids, from `first`. No id is used twice, so a search that is
// under way while another process indexes cannot take one text for another.
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS ranked_sources (
    key TEXT PRIMARY KEY, fingerprint TEXT, first INTEGER, places TEXT, vocabulary TEXT
  );
  CREATE TABLE IF NOT EXISTS ranked_texts (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT, json TEXT
  );
  CREATE INDEX IF NOT EXISTS ranked_texts_by_source ON ranked_texts (source);
  CREATE VIRTUAL TABLE IF NOT EXISTS ranked_stems USING fts5(
    stems, content = '', contentless_delete = 1, tokenize = 'ascii'
  );
  CREATE VIRTUAL TABLE IF NOT EXISTS ranked_occurrences USING fts5vocab(ranked_stems, instance);
`;
const OCCURRENCES =
  'SELECT json_group_array(doc) FROM ranked_occurrences WHERE term >= ? AND term <= ?';
const HELD_PLACES = 'SELECT first, places FROM ranked_sources WHERE key = ? AND fingerprint = ?';
const LAST_CHARACTER = '\u{10FFFF}';

function indexSource(store: Store, source: Indexable, stemmer: TextStemmer): void {
  const { key, fingerprint } = source;
  const records = [...source.records()];
  store.transaction(() => {
    const own = 'FROM ranked_texts WHERE source = ?';
    store.run(`DELETE FROM ranked_stems WHERE rowid IN (SELECT id ${own})`, key);
    store.run(`DELETE ${own}`, key);

    const vocabulary = new Set<string>();
    const places = records.map((record) => {
      const { place, stems } = stemRecord(record, stemmer, vocabulary);
      const json = JSON.stringify({ url: record.url, text: record.text } satisfies PlacedText);
      store.run('INSERT INTO ranked_texts (source, json) VALUES (?, ?)', key, json);
      store.run(
        'INSERT INTO ranked_stems (rowid, stems) VALUES (last_insert_rowid(), ?)',
        stems.join(' '),
      );
      return place;
    });
    store.run(
      `INSERT OR REPLACE INTO ranked_sources VALUES (?, ?, (SELECT min(id) ${own}), ?, ?)`,
      key,
      fingerprint,
      key,
      JSON.stringify(packPlaces(places)),
      [...vocabulary].join(' '),
    );
  });
}

/** Indexes whichever of some sources have changed. Only searching pays for this. */
function update(
  store: Store,
  sources: readonly Indexable[],
  onProgress?: (done: number, total: number) => void,
): void {
  store.exec(SCHEMA);
  const held = new Map(store.rows<[string, string]>('SELECT key, fingerprint FROM ranked_sources'));
  const stale = sources.filter(({ key, fingerprint }) => held.get(key) !== fingerprint);
  const stemmer = new TextStemmer();
  for (const [position, source] of stale.entries()) {
    indexSource(store, source, stemmer);
    onProgress?.(position + 1, stale.length);
  }
}

function loadIndex(store: Store, sources: readonly Indexable[]): WordIndex {
  const places: IndexedPlace[] = [];
  const ids: number[] = [];
  for (const { key, fingerprint } of sources) {
    // Another process, which may be allowed to see more notes, can have replaced the row by now.
    const row = store.row(HELD_PLACES, key, fingerprint);
    if (!row) continue;
    const [first, packed] = row;
    for (const [position, place] of unpackPlaces(parsed(packed) as PackedPlaces).entries()) {
      places.push(place);
      ids.push(Number(first) + position);
    }
  }
  const placeById = new Map(ids.map((id, place) => [id, place]));

  const wordsOf = ({ key }: Indexable): string[] =>
    store.row('SELECT vocabulary FROM ranked_sources WHERE key = ?', key)?.[0]?.split(' ') ?? [];
  let vocabulary: string[] | undefined;

  return {
    places,
    occurrences(stem, asPrefix) {
      const [found] = store.row(OCCURRENCES, stem, asPrefix ? stem + LAST_CHARACTER : stem) ?? [];
      return Promise.resolve((parsed(found) as number[]).flatMap((id) => placeById.get(id) ?? []));
    },
    vocabulary() {
      vocabulary ??= sources.flatMap(wordsOf);
      return Promise.resolve(vocabulary);
    },
    read(place) {
      const row = store.row('SELECT json FROM ranked_texts WHERE id = ?', ids[place]);
      return Promise.resolve(row ? (parsed(row[0]) as PlacedText) : { url: '', text: '' });
    },
  };
}

/** A server searches one store many times, and loading its places takes longer than a search. */
const loaded = new WeakMap<Store, { state: string; index: WordIndex }>();

export function openStoredIndex(
  store: Store,
  sources: readonly Indexable[],
  onProgress?: (done: number, total: number) => void,
): WordIndex {
  update(store, sources, onProgress);
  // Whatever any process has indexed since, it has raised the last id.
  const lastId = store.row("SELECT seq FROM sqlite_sequence WHERE name = 'ranked_texts'")?.[0];
  const state = [lastId, ...sources.map(({ key, fingerprint }) => key + fingerprint)].join();
  const held = loaded.get(store);
  if (held?.state === state) return held.index;
  const index = loadIndex(store, sources);
  loaded.set(store, { state, index });
  return index;
}
