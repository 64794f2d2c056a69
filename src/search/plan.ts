import { ensure } from '../base/collections.ts';
import { recordHash } from './groups.ts';
import type { Indexable } from './index-format.ts';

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

export interface IndexPlan {
  /** With only the shards that stay. */
  state: IndexState;
  /** The sources that have records to add, each with the hashes of those that the shards already hold. */
  pending: Map<string, string[]>;
}

/** A shard this small is quick to build again, so new records of the same sources join it. */
export const ACTIVE_LENGTH = 200_000;
const SMALL_LENGTH = 750_000;
/** Every shard costs the browser time to open, so when this many are small they are joined. */
const MAX_SMALL_SHARDS = 8;

/**
 * Records never change in place and are never merely hidden: a shard that holds one which is no longer wanted is
 * replaced, so forgotten or newly redacted text leaves the files.
 */
function soundShards(
  shards: readonly [string, Shard][],
  sources: readonly Indexable[],
  changed: ReadonlySet<string>,
): [string, Shard][] {
  const byKey = new Map(sources.map((source) => [source.key, source]));
  const wanted = new Map<string, Set<string>>();
  const isWanted = ([key, hashes]: [string, string]): boolean => {
    const source = byKey.get(key);
    if (!source || !changed.has(key)) return source !== undefined;
    const current = ensure(wanted, key, () => new Set(Array.from(source.records(), recordHash)));
    return hashes.split(' ').every((hash) => current.has(hash));
  };
  return shards.filter(([, { records }]) => Object.entries(records).every(isWanted));
}

/** Decides which shards stay. `isIntact` says whether the site still has all of a shard's files. */
export function planIndex(
  sources: readonly Indexable[],
  previous: IndexState,
  isIntact: (shard: string) => boolean,
): IndexPlan {
  const changed = new Set(
    sources
      .filter(({ key, fingerprint }) => previous.fingerprints[key] !== fingerprint)
      .map(({ key }) => key),
  );
  // After an upgrade or a change of settings, looking for shards to keep would take longer than building them.
  const candidates = changed.size === sources.length ? [] : Object.entries(previous.shards);
  const smallCount = candidates.filter(([, { length }]) => length < SMALL_LENGTH).length;
  const isJoined = ({ length, records }: Shard): boolean =>
    changed.size > 0 && smallCount > MAX_SMALL_SHARDS
      ? length < SMALL_LENGTH
      : length < ACTIVE_LENGTH && Object.keys(records).every((key) => changed.has(key));
  const usable = candidates.filter(([id, shard]) => !isJoined(shard) && isIntact(id));
  const shards = Object.fromEntries(soundShards(usable, sources, changed));

  const dropped = Object.entries(previous.shards).filter(([id]) => !shards[id]);
  const displaced = new Set(dropped.flatMap(([, { records }]) => Object.keys(records)));
  const heldOf = (key: string): string[] =>
    Object.values(shards).flatMap(
      ({ records }) => (Object.hasOwn(records, key) && records[key]?.split(' ')) || [],
    );
  return {
    state: {
      fingerprints: Object.fromEntries(sources.map(({ key, fingerprint }) => [key, fingerprint])),
      shards,
    },
    pending: new Map(
      sources.flatMap(({ key }) =>
        changed.has(key) || displaced.has(key) ? [[key, heldOf(key)]] : [],
      ),
    ),
  };
}
