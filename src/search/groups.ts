import { ensure } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import { wellFormed } from '../base/text.ts';
import { type Facet, isSaid, type PackedRecord, type SearchRecord } from './index-format.ts';
import { distinctIndexWords } from './index-words.ts';

/**
 * Some records of one source, which Pagefind takes as one page. Neighbouring records share most of
 * their words, so it has less to index. The browser checks each record against the query anyway.
 */
export interface Group {
  hashes: string[];
  /** The records, as JSON. */
  packed: string;
  /** Distinct, and separated by spaces. */
  words: string;
  facets: Partial<Record<Facet, string[]>>;
  /** The total length of the records' texts. */
  length: number;
  unsettled: boolean;
}

/** Pagefind ranks short pages first, which puts what was said ahead of the work. */
const GROUP_LENGTHS = { said: 8000, work: 48_000, unsettled: 48_000 };
type Kind = keyof typeof GROUP_LENGTHS;

function kindOf(record: SearchRecord): Kind {
  if (record.unsettled) return 'unsettled';
  return isSaid(record) ? 'said' : 'work';
}

function pack({ url, text, facets }: SearchRecord): string {
  return JSON.stringify([url, text, facets] satisfies PackedRecord);
}

function hashOf(packed: string): string {
  return shortHash(packed).slice(0, 12);
}

export function recordHash(record: SearchRecord): string {
  return hashOf(pack(record));
}

class GroupBuilder {
  length = 0;
  readonly #packedByHash = new Map<string, string>();
  readonly #texts: string[] = [];
  readonly #facets = new Map<string, Set<string>>();

  add({ text, facets }: SearchRecord, packed: string, hash: string): void {
    this.length += text.length;
    this.#packedByHash.set(hash, packed);
    this.#texts.push(text);
    for (const [name, value] of Object.entries(facets)) {
      if (value) ensure(this.#facets, name, () => new Set<string>()).add(value);
    }
  }

  build(kind: Kind): Group {
    const records = [...this.#packedByHash.values()];
    const words = distinctIndexWords(this.#texts.join('\n'));
    const facets: Record<string, string[]> = {};
    for (const [name, values] of this.#facets) facets[name] = [...values].map(wellFormed);
    return {
      hashes: [...this.#packedByHash.keys()],
      packed: `[${records.join(',')}]`,
      words: words.join(' '),
      facets,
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
  const builders = new Map<Kind, GroupBuilder>();
  for (const record of records) {
    const packed = pack(record);
    const hash = hashOf(packed);
    if (indexed.has(hash)) continue;
    const kind = kindOf(record);
    const builder = ensure(builders, kind, () => new GroupBuilder());
    builder.add(record, packed, hash);
    if (builder.length >= GROUP_LENGTHS[kind]) {
      builders.delete(kind);
      yield builder.build(kind);
    }
  }
  for (const [kind, builder] of builders) yield builder.build(kind);
}
