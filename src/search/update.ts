import { setImmediate as yieldToLoop } from 'node:timers/promises';
import { ensure, sumOf, unique } from '../model/collections.ts';
import { shortHash } from '../model/hash.ts';
import type { Indexable, SearchManifest, SearchRecord } from '../model/search.ts';

export interface Shard {
  length: number;
  tools: string[];
  days: string[];
  /** By source, the hashes of the records that it holds, separated by spaces. */
  records: Record<string, string>;
}

/** What the last build indexed. It holds no text. */
export interface IndexState {
  fingerprints: Record<string, string>;
  shards: Record<string, Shard>;
}

export interface IndexUpdate {
  sources: readonly Indexable[];
  previous: IndexState;
  /** The most text in one shard. Indexing takes about 35 times as much memory. */
  shardLength: number;
  /** Whether the site still has all of a shard's files. */
  isIntact(id: string): boolean;
  write(id: string, files: [string, string][]): void;
}

/** A shard this small is quick to build again, so new records join it. */
const ACTIVE_LENGTH = 200_000;
/** Every shard costs the browser time to open, so when this many are small they are joined. */
const MAX_SMALL_SHARDS = 8;

type Hashed = SearchRecord & { source: string; hash: string };

function hashedRecords(source: Indexable): Hashed[] {
  return source.records().map((record) => {
    const hash = shortHash(record.url, record.text, JSON.stringify(record.facets)).slice(0, 12);
    return { ...record, source: source.key, hash };
  });
}

/**
 * The shards that must be built again. Records never change in place and are never merely hidden: a shard that holds
 * one which is no longer wanted is replaced, so forgotten or newly redacted text leaves the files.
 */
function staleShards(update: IndexUpdate, changed: ReadonlySet<string>): Set<string> {
  const shards = Object.entries(update.previous.shards);
  const sources = new Map(update.sources.map((source) => [source.key, source]));
  const wanted = new Map<string, Set<string>>();
  const isWanted = (key: string, hashes: string): boolean => {
    const source = sources.get(key);
    if (!source || !changed.has(key)) return source !== undefined;
    const current = ensure(wanted, key, () => new Set(hashedRecords(source).map(({ hash }) => hash)));
    return hashes.split(' ').every((hash) => current.has(hash));
  };
  const spoiled = shards.filter(
    ([id, shard]) => !update.isIntact(id) || !Object.entries(shard.records).every((held) => isWanted(...held)),
  );
  const small = shards.filter(([, { length }]) => length < update.shardLength / 4);
  const joined = small.length > MAX_SMALL_SHARDS ? small : small.filter(([, { length }]) => length < ACTIVE_LENGTH);
  return new Set([...spoiled, ...(changed.size > 0 ? joined : [])].map(([id]) => id));
}

function describeShard(records: readonly Hashed[]): Shard {
  const hashes = new Map<string, string[]>();
  for (const { source, hash } of records) ensure(hashes, source, () => []).push(hash);
  return {
    length: sumOf(records, ({ text }) => text.length),
    tools: unique(records.flatMap(({ facets }) => facets.tool ?? [])),
    days: unique(records.flatMap(({ facets }) => facets.day ?? [])),
    records: Object.fromEntries([...hashes].map(([source, own]) => [source, own.join(' ')])),
  };
}

/** The records that no kept shard holds, in batches of a shard's size. */
async function* batches(
  update: IndexUpdate,
  pending: readonly Indexable[],
  kept: readonly Shard[],
): AsyncGenerator<Hashed[]> {
  let [batch, length]: [Hashed[], number] = [[], 0];
  const unsettled: Hashed[] = [];
  for (const source of pending) {
    const held = new Set(
      kept.flatMap(({ records }) => (Object.hasOwn(records, source.key) ? records[source.key]?.split(' ') : [])),
    );
    for (const record of hashedRecords(source).filter(({ hash }) => !held.has(hash))) {
      if (record.unsettled) unsettled.push(record);
      else batch.push(record);
      if ((length += record.text.length) < update.shardLength) continue;
      yield batch;
      [batch, length] = [[], 0];
    }
    await yieldToLoop();
  }
  // Records that will soon be replaced must not spoil a large shard.
  yield* length < ACTIVE_LENGTH ? [[...batch, ...unsettled]] : [batch, unsettled];
}

/** Brings the index up to date, building only the shards that a change affects. */
export async function updateIndex(update: IndexUpdate): Promise<IndexState> {
  const { sources, previous } = update;
  const changed = new Set(
    sources.filter(({ key, fingerprint }) => previous.fingerprints[key] !== fingerprint).map(({ key }) => key),
  );
  const stale = staleShards(update, changed);
  const shards = Object.fromEntries(Object.entries(previous.shards).filter(([id]) => !stale.has(id)));
  const displaced = new Set([...stale].flatMap((id) => Object.keys(previous.shards[id]?.records ?? {})));
  const pending = sources.filter(({ key }) => changed.has(key) || displaced.has(key));

  if (pending.length > 0) {
    const { buildShard, stopIndexer } = await import('./shard.ts');
    const building: Promise<void>[] = [];
    try {
      for await (const batch of batches(update, pending, Object.values(shards))) {
        if (batch.length === 0) continue;
        const id = shortHash(batch.map(({ hash }) => hash).join()).slice(0, 12);
        const shard = (shards[id] = describeShard(batch));
        // One shard waits in the pipe while Pagefind works on the one before.
        await building.at(-2);
        const built = buildShard(id, batch, shard.length).then((files) => update.write(id, files));
        built.catch(() => undefined);
        building.push(built);
      }
      await Promise.all(building);
    } finally {
      await stopIndexer();
    }
  }
  return { fingerprints: Object.fromEntries(sources.map(({ key, fingerprint }) => [key, fingerprint])), shards };
}

export function manifestOf({ shards }: IndexState): SearchManifest {
  const all = (field: 'tools' | 'days'): string[] =>
    unique(Object.values(shards).flatMap((shard) => shard[field])).sort();
  return { shards: Object.keys(shards), tools: all('tools'), days: all('days') };
}
