import { shortHash } from '../base/hash.ts';
import { productStamp } from '../base/package-paths.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { LostPrompts } from '../catalog/queries/lost-prompts.ts';
import type { IndexCoverage } from '../config/choices.ts';
import type { ConfigFile } from '../model/config-file.ts';
import type { Note } from '../model/note.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import type { PageHash } from '../session/display/hashes.ts';
import { configRecords, lostPromptRecords, noteRecords, titleRecords } from './other-records.ts';
import { pageRecords, type SearchRecord } from './records.ts';

/** A page of a session, or anything else with text to index. */
export interface Indexable {
  key: string;
  sessionId?: string;
  /** Changes whenever `records` would give something else. */
  fingerprint: string;
  records(): Iterable<SearchRecord>;
}

export interface Searchable {
  catalog: Catalog;
  coverage: IndexCoverage;
  notes: readonly Note[];
  configs: readonly ConfigFile[];
  lostPrompts: readonly LostPrompts[];
  open: (id: string) => OpenSession;
}

function indexable<Value>(
  key: string,
  values: readonly Value[],
  recordsOf: (value: Value) => SearchRecord[],
): Indexable[] {
  if (values.length === 0) return [];
  const fingerprint = shortHash(productStamp(), JSON.stringify(values));
  return [{ key, fingerprint, records: () => values.flatMap(recordsOf) }];
}

/** Everything that ranked search covers, on the site and in the terminal. */
export function indexablesOf(searchable: Searchable): Indexable[] {
  const { catalog, coverage, notes, configs, lostPrompts, open } = searchable;
  if (coverage === 'none') return [];
  const isBrief = coverage === 'brief';
  const rules = shortHash(productStamp(), coverage).slice(0, 8);

  // A changed page's records are first compared with the index, and then added to it.
  let latest: { key: string; records: SearchRecord[] } | undefined;
  const pageSource = (id: string, { file, hash }: PageHash): Indexable => {
    const key = `${id}/${file}`;
    const records = (): SearchRecord[] => {
      if (latest?.key === key) return latest.records;
      latest = { key, records: [...pageRecords(open(id), file, { isBrief })] };
      return latest.records;
    };
    return { key, sessionId: id, fingerprint: hash + rules, records };
  };
  // The oldest come first, so that sessions which are still growing share the last shard.
  const sessions = catalog.sessions
    .toReversed()
    .flatMap((summary) => catalog.pagesOf(summary).map((page) => pageSource(summary.id, page)));
  const titles = catalog.sessions.map(({ id, title, tags, started }) => ({
    id,
    title,
    tags,
    started,
  }));
  return [
    ...indexable('/history', lostPrompts, lostPromptRecords),
    ...indexable('/config', configs, configRecords),
    ...sessions,
    ...indexable('/notes', notes, noteRecords),
    ...indexable('/titles', titles, titleRecords),
  ];
}
