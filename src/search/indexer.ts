import { groupBy, sumOf, unique } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import type { Group } from './groups.ts';
import type { SearchManifest } from './index-format.ts';
import { stopPagefind } from './pagefind.ts';
import { ACTIVE_LENGTH, type IndexState, type Shard } from './plan.ts';
import { buildShard } from './shard.ts';

type Sourced = Group & { source: string };
type Write = (shard: string, files: [string, string][]) => void;

/** The most text in one shard, unless the memory ceiling asks for less. */
const MAX_SHARD_LENGTH = 5_000_000;
const SHARD_LENGTH_PER_MB = 5000;

function describeShard(groups: readonly Sourced[]): Shard {
  const bySource = [...groupBy(groups, ({ source }) => source)];
  return {
    length: sumOf(groups, ({ length }) => length),
    tools: unique(groups.flatMap(({ facets }) => facets.tool ?? [])),
    days: unique(groups.flatMap(({ facets }) => facets.day ?? [])),
    records: Object.fromEntries(
      bySource.map(([source, own]) => [source, own.flatMap(({ hashes }) => hashes).join(' ')]),
    ),
  };
}

/** Fills new shards, and hands each to Pagefind, which is a process of its own and works while pages are rendered. */
export class Indexer {
  readonly shards: Record<string, Shard> = {};
  readonly #shardLength: number;
  readonly #write: Write;
  readonly #building: Promise<void>[] = [];
  readonly #settled: Sourced[] = [];
  readonly #unsettled: Sourced[] = [];
  #length = 0;

  constructor(memoryMb: number, write: Write) {
    this.#shardLength = Math.min(MAX_SHARD_LENGTH, memoryMb * SHARD_LENGTH_PER_MB);
    this.#write = write;
  }

  async add(source: string, group: Group): Promise<void> {
    (group.unsettled ? this.#unsettled : this.#settled).push({ ...group, source });
    if (group.unsettled || (this.#length += group.length) < this.#shardLength) return;
    this.#build(this.#settled.splice(0));
    // The next shard fills while Pagefind works on this one, and no more are held.
    await this.#building.at(-2);
  }

  /** Starts on what is left. Call it when every group has been added. */
  flush(): void {
    // Records that will soon be replaced must not spoil a large shard.
    if (this.#length >= ACTIVE_LENGTH) this.#build(this.#settled.splice(0));
    this.#build([...this.#settled.splice(0), ...this.#unsettled.splice(0)]);
  }

  /** Waits until nothing more will be written, also when a shard has failed. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#building);
    if (this.#building.length > 0) await stopPagefind();
    await Promise.all(this.#building);
  }

  #build(groups: readonly Sourced[]): void {
    if (groups.length === 0) return;
    const id = shortHash(groups.flatMap(({ hashes }) => hashes).join()).slice(0, 12);
    this.shards[id] = describeShard(groups);
    const built = buildShard(id, groups).then((files) => this.#write(id, files));
    built.catch(() => undefined);
    this.#building.push(built);
    this.#length = 0;
  }
}

export function manifestOf({ shards }: IndexState): SearchManifest {
  const all = (field: 'tools' | 'days'): string[] =>
    unique(Object.values(shards).flatMap((shard) => shard[field])).sort();
  return { shards: Object.keys(shards), tools: all('tools'), days: all('days') };
}
