import { ensure } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import { wellFormed } from '../base/text.ts';
import { type Facet, isSaid, type PackedRecord, type SearchRecord } from './index-format.ts';
import { distinctIndexWords } from './index-words.ts';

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

function pack({ url, text, facets }: SearchRecord): string {
  return JSON.stringify([url, text, facets] satisfies PackedRecord);
}

function hashOf(packed: string): string {
  return shortHash(packed).slice(0, 12);
}

export function recordHash(record: SearchRecord): string {
  return hashOf(pack(record));
}

/** A group that is being filled. */
class Gathering {
  length = 0;
  /** By hash. */
  readonly #packed = new Map<string, string>();
  readonly #texts: string[] = [];
  readonly #facets = new Map<string, Set<string>>();

  add({ text, facets }: SearchRecord, packed: string, hash: string): void {
    this.length += text.length;
    this.#packed.set(hash, packed);
    this.#texts.push(text);
    for (const name in facets) {
      const value = facets[name as Facet];
      if (value) ensure(this.#facets, name, () => new Set<string>()).add(value);
    }
  }

  group(kind: Kind): Group {
    return {
      hashes: [...this.#packed.keys()],
      packed: `[${[...this.#packed.values()].join()}]`,
      words: distinctIndexWords(this.#texts.join('\n')).join(' '),
      facets: Object.fromEntries(
        [...this.#facets].map(([name, values]) => [name, [...values].map(wellFormed)]),
      ),
      length: this.length,
      unsettled: kind === 'unsettled',
    };
  }
}

/** Groups the records whose hashes are not among those `indexed`. */
export function* groupRecords(
  records: Iterable<SearchRecord>,
  indexed: ReadonlySet<string>,
): Generator<Group> {
  const open = new Map<Kind, Gathering>();
  for (const record of records) {
    const packed = pack(record);
    const hash = hashOf(packed);
    if (indexed.has(hash)) continue;
    const kind = record.unsettled ? 'unsettled' : isSaid(record) ? 'said' : 'work';
    const gathering = ensure(open, kind, () => new Gathering());
    gathering.add(record, packed, hash);
    if (gathering.length < GROUP_LENGTHS[kind]) continue;
    open.delete(kind);
    yield gathering.group(kind);
  }
  for (const [kind, gathering] of open) yield gathering.group(kind);
}
