import { groupBy, unique } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import { productStamp } from '../../base/package-paths.ts';
import type { SearchManifest } from './format.ts';
import type { Group } from './groups.ts';
import { stopPagefind } from './pagefind.ts';
import { ACTIVE_LENGTH, type IndexState, type Shard } from './plan.ts';
import { buildShard, type WriteShard } from './shard.ts';

/** A group's records, with the key of the source that they come from. */
type SourcedGroup = Pick<Group, 'records'> & { source: string };

/** What waits to go into one shard. Groups share most of their words, so those are kept once. */
class Batch {
  readonly groups: SourcedGroup[] = [];
  readonly vocabulary = new Set<string>();
  length = 0;

  add(
    groups: readonly SourcedGroup[],
    { vocabulary, length }: Pick<Group, 'vocabulary' | 'length'>,
  ): void {
    for (const group of groups) this.groups.push(group);
    for (const word of vocabulary) this.vocabulary.add(word);
    this.length += length;
  }
}

const SHARD_LENGTHS = { least: 4_000_000, most: 16_000_000, perMb: 16_000 };
/** Transcripts are five times as large as their text, so this makes some ten shards of them. */
const BYTES_PER_SHARD_CHARACTER = 50;

/**
 * The most text in one shard. Small shards are built while pages are rendered, and are quick to
 * build again. But a search opens them all, so a long history gets larger ones.
 */
export function shardLengthFor(transcriptBytes: number, memoryMb: number): number {
  const { least, most, perMb } = SHARD_LENGTHS;
  const fitting = Math.max(least, transcriptBytes / BYTES_PER_SHARD_CHARACTER);
  return Math.min(fitting, most, memoryMb * perMb);
}

function hashesOf(groups: readonly SourcedGroup[]): string[] {
  return groups.flatMap(({ records }) => records.map(({ hash }) => hash));
}

function describeShard({ groups, length }: Batch): Shard {
  const bySource = [...groupBy(groups, ({ source }) => source)];
  return {
    length,
    tools: unique(
      groups.flatMap(({ records }) => records.flatMap(({ place }) => place.tool ?? [])),
    ),
    records: Object.fromEntries(bySource.map(([source, own]) => [source, hashesOf(own).join(' ')])),
  };
}

/**
 * Fills new shards, and hands each to Pagefind. That is a process of its own, which works while
 * pages are rendered.
 */
export class Indexer {
  readonly shards: Record<string, Shard> = {};
  readonly #shardLength: number;
  readonly #write: WriteShard;
  readonly #building: Promise<void>[] = [];
  #settled = new Batch();
  #unsettled = new Batch();

  constructor(shardLength: number, write: WriteShard) {
    this.#shardLength = shardLength;
    this.#write = write;
  }

  async add(source: string, group: Group): Promise<void> {
    const groups = [{ source, records: group.records }];
    if (group.unsettled) this.#unsettled.add(groups, group);
    else this.#settled.add(groups, group);
    if (this.#settled.length < this.#shardLength) return;
    this.#buildSettled();
    // Wait for the shard before this one, so that full shards do not pile up in memory.
    await this.#building.at(-2);
  }

  /** Starts on what is left. Call it when every group has been added. */
  flush(): void {
    // A shard is built again when any record in it changes, so unsettled ones go in a small one.
    if (this.#settled.length >= ACTIVE_LENGTH) this.#buildSettled();
    this.#settled.add(this.#unsettled.groups, this.#unsettled);
    this.#unsettled = new Batch();
    this.#buildSettled();
  }

  /** Waits until nothing more will be written, and then throws if any shard has failed. */
  async close(): Promise<void> {
    await Promise.allSettled(this.#building);
    if (this.#building.length > 0) await stopPagefind();
    await Promise.all(this.#building);
  }

  #buildSettled(): void {
    const batch = this.#settled;
    this.#settled = new Batch();
    const { groups, vocabulary } = batch;
    if (groups.length === 0) return;
    const id = shortHash(hashesOf(groups).join(',')).slice(0, 12);
    this.shards[id] = describeShard(batch);
    const records = groups.flatMap((group) => group.records);
    const built = buildShard(id, { records, vocabulary }, this.#write);
    // A failure is thrown when the shard is awaited. Until then it must not count as unhandled.
    built.catch(() => undefined);
    this.#building.push(built);
  }
}

export function manifestOf(state: IndexState): SearchManifest {
  const shards = Object.values(state.shards);
  return {
    version: shortHash(productStamp()),
    shards: Object.keys(state.shards),
    tools: unique(shards.flatMap(({ tools }) => tools)).sort(),
  };
}
