import { chunks, ensure } from '../../../base/collections.ts';
import {
  type Facet,
  isSaid,
  type PackedRecord,
  recordsFile,
  SEARCH_ENGINE,
  SEARCH_FOLDER,
  SEARCH_WASM,
  type SearchManifest,
  type SearchRecord,
} from '../../../search/index-format.ts';
import { queryWords } from '../../../search/index-words.ts';
import { holdsAll, type Term } from '../../../search/query.ts';
import { loadScript, siteUrl } from '../site-data.ts';

export type Filters = Partial<Record<Facet, string | { any: string[] }>>;

interface Candidate {
  score: number;
  data(): Promise<{ raw_url: string; content: string }>;
}

interface Instance {
  search(query: string, options: { filters: Filters }): Promise<{ results: Candidate[] }>;
}

type Engine = (
  fetcher: (url: string) => Promise<Response>,
) => (options: { basePath: string; noWorker: true }) => Instance;

/** How many candidates are loaded at a time. */
const BATCH = 8;
/** A shard takes a while to open, so a large site shows its first hits before it has opened them all. */
const SHARDS_AT_ONCE = 5;

async function loadBytes(path: string): Promise<Uint8Array<ArrayBuffer>> {
  const binary = atob(await loadScript<string>(siteUrl(`${SEARCH_FOLDER}/${path}.js`)));
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < binary.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

/** Unpacked once for all shards. Pagefind takes it that way too, and would itself unpack it for each. */
async function loadWasm(): Promise<ArrayBuffer> {
  const packed = new Response(await loadBytes(SEARCH_WASM));
  return new Response(packed.body?.pipeThrough(new DecompressionStream('gzip'))).arrayBuffer();
}

/** Stands in for `fetch`, which a page opened from disk may not use. */
function scriptFetcher(): (url: string) => Promise<Response> {
  let wasm: Promise<ArrayBuffer> | undefined;
  return async (url) => {
    const [, shard = '', ...rest] = (url.split('?')[0] ?? '').split('/');
    const name = rest.at(-1) ?? '';
    return new Response(
      await (name === SEARCH_WASM ? (wasm ??= loadWasm()) : loadBytes(`${shard}/${name}`)),
    );
  };
}

/** Pagefind answers for a word that a shard lacks with the longest word that it begins with. */
function lacksWord(content: string, words: readonly string[]): boolean {
  const plain = content.normalize('NFKD').replace(/[^a-z\d\s]/g, '');
  return words.some((word) => /^[a-z\d]+$/.test(word) && !plain.includes(word));
}

function passes({ facets }: SearchRecord, filters: Filters): boolean {
  return Object.entries(filters).every(([name, wanted]) =>
    (typeof wanted === 'string' ? [wanted] : wanted.any).includes(facets[name as Facet] ?? ''),
  );
}

/** What was said comes before the work, and a short text says more of its words than a long one. */
function byRank(a: SearchRecord, b: SearchRecord): number {
  return Number(isSaid(b)) - Number(isSaid(a)) || a.text.length - b.text.length;
}

export type Search = (terms: readonly Term[], filters: Filters) => AsyncGenerator<SearchRecord>;

async function recordsAt(shard: string, address: string): Promise<SearchRecord[]> {
  const [file = 0, position = 0] = address.split('/').map(Number);
  const groups = await loadScript<PackedRecord[][]>(siteUrl(recordsFile(shard, file)));
  return (groups[position] ?? []).map(([url, text, facets]) => ({ url, text, facets }));
}

async function* hitsIn(
  instances: readonly [shard: string, Instance][],
  terms: readonly Term[],
  filters: Filters,
): ReturnType<Search> {
  const words = queryWords(terms);
  const found = instances.map(async ([shard, instance]) => {
    const { results } = await instance.search(words.join(' '), { filters });
    return results.map((candidate) => ({ candidate, shard }));
  });
  let queue = (await Promise.all(found))
    .flat()
    .sort((a, b) => b.candidate.score - a.candidate.score);
  while (queue.length > 0) {
    const batch = await Promise.all(
      queue
        .splice(0, BATCH)
        .map(async ({ candidate, shard }) => ({ shard, ...(await candidate.data()) })),
    );
    const misled = new Set(
      batch.filter(({ content }) => lacksWord(content, words)).map(({ shard }) => shard),
    );
    queue = queue.filter(({ shard }) => !misled.has(shard));
    const groups = await Promise.all(
      batch.map(({ shard, raw_url: address }) => recordsAt(shard, address)),
    );
    yield* groups
      .flat()
      .filter((record) => passes(record, filters) && holdsAll(record.text, terms))
      .sort(byRank);
  }
}

/** Gives hits as they are confirmed: from the newest shards first, and among those the best. Each holds what was typed. */
export async function openSearch({ shards }: SearchManifest): Promise<Search> {
  const engine = shards.length > 0 ? await loadScript<Engine>(siteUrl(SEARCH_ENGINE)) : undefined;
  const fetcher = scriptFetcher();
  // Each shard gets a copy of the module, because instances that start together would corrupt one shared memory.
  const open = (shard: string): [string, Instance][] =>
    engine ? [[shard, engine(fetcher)({ basePath: `/${shard}/`, noWorker: true })]] : [];
  const opened = new Map<string[], [string, Instance][]>();
  const waves = chunks(shards.toReversed(), SHARDS_AT_ONCE);

  return async function* search(terms, filters) {
    const seen = new Set<string>();
    for (const wave of waves) {
      for await (const hit of hitsIn(
        ensure(opened, wave, () => wave.flatMap(open)),
        terms,
        filters,
      )) {
        if (!seen.has(hit.url)) yield hit;
        seen.add(hit.url);
      }
    }
  };
}
