import { sumOf, unique } from '../model/collections.ts';
import { shortHash } from '../model/hash.ts';
import { distinctIndexWords } from '../model/index-words.ts';
import { type Facet, isSaid, type PackedRecord, type SearchRecord } from '../model/search.ts';
import { wellFormed } from '../model/text.ts';

/**
 * Some records of one source, which Pagefind takes as one page. Neighbours share most of their words, so it has
 * less to index, and the browser checks every record against the query in any case.
 */
export interface Group {
  hashes: string[];
  /** The records, as JSON. */
  packed: string;
  /** Distinct, and separated by spaces. */
  words: string;
  facets: Partial<Record<Facet, string[]>>;
  /** Of its text. */
  length: number;
  unsettled: boolean;
}

/** Pagefind ranks short pages first, which puts what was said ahead of the work. */
const GROUP_LENGTHS = { said: 8000, work: 48_000, unsettled: 48_000 };
type Kind = keyof typeof GROUP_LENGTHS;

export function recordHash({ url, text, facets }: SearchRecord): string {
  return shortHash(url, text, JSON.stringify(facets)).slice(0, 12);
}

function groupOf(held: ReadonlyMap<string, SearchRecord>, kind: Kind): Group {
  const records = [...held.values()];
  const names = unique(records.flatMap(({ facets }) => Object.keys(facets) as Facet[]));
  const valuesOf = (name: Facet): string[] => unique(records.map(({ facets }) => facets[name] ?? '')).filter(Boolean);
  return {
    hashes: [...held.keys()],
    packed: JSON.stringify(records.map(({ url, text, facets }): PackedRecord => [url, text, facets])),
    words: distinctIndexWords(records.map(({ text }) => text).join('\n')).join(' '),
    facets: Object.fromEntries(names.map((name) => [name, valuesOf(name).map(wellFormed)])),
    length: sumOf(records, ({ text }) => text.length),
    unsettled: kind === 'unsettled',
  };
}

/** Groups the records whose hashes are not among those `indexed`. */
export function* groupRecords(records: Iterable<SearchRecord>, indexed: ReadonlySet<string>): Generator<Group> {
  const open = new Map<Kind, { held: Map<string, SearchRecord>; length: number }>();
  for (const record of records) {
    const hash = recordHash(record);
    if (indexed.has(hash)) continue;
    const kind = record.unsettled ? 'unsettled' : isSaid(record) ? 'said' : 'work';
    const { held, length } = open.get(kind) ?? { held: new Map<string, SearchRecord>(), length: 0 };
    open.set(kind, { held: held.set(hash, record), length: length + record.text.length });
    if (length + record.text.length < GROUP_LENGTHS[kind]) continue;
    open.delete(kind);
    yield groupOf(held, kind);
  }
  for (const [kind, { held }] of open) yield groupOf(held, kind);
}
