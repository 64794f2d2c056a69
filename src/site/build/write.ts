import { ensure, sumOf } from '../../base/collections.ts';
import { dataScript } from '../../base/data-script.ts';
import { shortHash } from '../../base/hash.ts';
import type { Runner } from '../../base/thread-jobs.ts';
import { sharedBytes, workerCountFor } from '../../base/threads.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isBulky } from '../../catalog/store/bulky.ts';
import { inputBytes, type Progress, type SessionInput } from '../../model/input.ts';
import { type Indexable, indexablesOf } from '../../search/indexables.ts';
import { SEARCH_FOLDER, SEARCH_MANIFEST } from '../../search/shards/format.ts';
import { Indexer, manifestOf, shardLengthFor } from '../../search/shards/indexer.ts';
import { planIndex } from '../../search/shards/plan.ts';
import type { ShardFile } from '../../search/shards/shard.ts';
import type { SiteExports } from './exports.ts';
import type { SiteFacts } from './facts.ts';
import { isOverview, type JobResult, type SiteJob, siteWriter, type WriteSetup } from './jobs.ts';
import type { Manifest, UnitRecord } from './manifest.ts';
import { type OpenSite, openSite } from './open-site.ts';
import { nothingWritten, type SiteFolder, type Written } from './site-folder.ts';
import { planUnits } from './units.ts';
import type { StaleUnit } from './write-unit.ts';

export interface Writing {
  catalog: Catalog;
  facts: SiteFacts;
  exports: SiteExports;
  now: number;
  folder: SiteFolder;
  previous: Manifest;
  /** The fingerprint of everything that the site is made from. */
  fingerprint: string;
  /** The fingerprint of what every page depends on. */
  commonFingerprint: string;
  progress?: Progress;
}

const shardKey = (shard: string): string => `${SEARCH_FOLDER}/${shard}`;

function isIntact(folder: SiteFolder, unit: UnitRecord | undefined): unit is UnitRecord {
  return unit !== undefined && Object.keys(unit.files).every((path) => folder.has(path));
}

/** Gives every unit a record. The record of a stale unit has no files until they are written. */
function compareUnits(
  site: OpenSite,
  { previous, folder, fingerprint: siteFingerprint, commonFingerprint }: Writing,
): { records: Manifest['units']; stale: StaleUnit[] } {
  const records: Manifest['units'] = {};
  const stale: StaleUnit[] = [];
  for (const { key, inputs, content } of planUnits(site, siteFingerprint)) {
    const before = previous.units[key];
    const fingerprint = shortHash(commonFingerprint, JSON.stringify(inputs));
    if (before?.fingerprint === fingerprint && isIntact(folder, before)) {
      records[key] = before;
    } else {
      records[key] = { fingerprint, files: {} };
      const isComparable = previous.common === commonFingerprint && before?.parts !== undefined;
      stale.push({ key, content, before: isComparable ? before : undefined });
    }
  }
  return { records, stale };
}

/** The jobs that index come first, and in the index's order, so that Pagefind starts early. */
function jobsFor(
  units: readonly StaleUnit[],
  sources: readonly Indexable[],
  pending: ReadonlyMap<string, string[]>,
): SiteJob[] {
  const jobs = new Map<string, SiteJob>();
  const jobFor = (sessionId: string | undefined, otherName: string): SiteJob =>
    ensure(jobs, sessionId ?? otherName, () => ({ sessionId, index: [] }));
  for (const { key, sessionId } of sources) {
    const held = pending.get(key);
    if (held) jobFor(sessionId, `index ${key}`).index.push({ source: key, held });
  }
  for (const unit of units) {
    const sessionId = unit.content.kind === 'session' ? unit.content.id : undefined;
    jobFor(sessionId, `unit ${unit.key}`).unit = unit;
  }
  return [...jobs.values()];
}

function inputOf(job: SiteJob, catalog: Catalog): SessionInput | undefined {
  return catalog.inputOf(job.sessionId ?? '');
}

function sizesOf(jobs: readonly SiteJob[], catalog: Catalog): number[] {
  return jobs.flatMap((job) => inputOf(job, catalog) ?? []).map(inputBytes);
}

async function runJobs(
  jobs: readonly SiteJob[],
  run: Runner<SiteJob, JobResult>,
  { catalog, facts, now, folder }: Writing,
  onResult: (result: JobResult) => Promise<void>,
): Promise<void> {
  // Bulky sessions stay on the main thread with the overviews, so that no two are open at once.
  const isLarge = (job: SiteJob): boolean => isBulky(inputOf(job, catalog), catalog.settings);
  const ownJobs = [...jobs.filter(isOverview), ...jobs.filter(isLarge)];
  const sharedJobs = jobs.filter((job) => !isOverview(job) && !isLarge(job));

  const { root: out, visibility } = folder;
  const setup: WriteSetup = { catalog: catalog.copy(), facts, now, out, visibility };
  const workerCount = workerCountFor(sharedBytes(sizesOf(sharedJobs, catalog)), catalog.settings);
  await catalog.threads.share({
    task: 'write',
    setup,
    jobs: sharedJobs,
    bytes: sumOf(sizesOf(jobs, catalog), (size) => size),
    workerCount: catalog.store.isShared ? workerCount : 0,
    mainThread: { run, jobs: ownJobs },
    onResult,
  });
}

/** Writes the pages and the search shards that are out of date. */
export async function writeSite(
  writing: Writing,
): Promise<Pick<Manifest, 'units' | 'index'> & Pick<Written, 'written' | 'obstacles'>> {
  const { catalog, facts, now, folder, previous, progress } = writing;
  const site = await openSite(catalog, facts, now);

  // Find out what can stay.
  const { records, stale } = compareUnits(site, writing);
  const isShardIntact = (shard: string): boolean =>
    isIntact(folder, previous.units[shardKey(shard)]);
  const transcriptBytes = sumOf(catalog.input.sessions, inputBytes);
  const shardLength = shardLengthFor(transcriptBytes, catalog.settings.max_memory_mb);
  const sources = indexablesOf(site);
  const { state, pending } = planIndex(sources, previous.index, isShardIntact, shardLength);
  for (const key of Object.keys(state.shards).map(shardKey)) {
    records[key] = previous.units[key] as UnitRecord;
  }

  // The files of the index are written by this thread.
  let written = 0;
  const obstacles: string[] = [];
  const writeIndexFiles = (key: string, files: Iterable<ShardFile>): void => {
    const tally = nothingWritten();
    for (const [path, content] of files) folder.write(path, content, tally);
    written += tally.written;
    obstacles.push(...tally.obstacles);
    records[key] = { fingerprint: '', files: { ...records[key]?.files, ...tally.files } };
  };
  const indexer = new Indexer(shardLength, (shard, files) =>
    writeIndexFiles(shardKey(shard), files),
  );

  // Pages are written by whichever thread does the job, which then reports their files.
  let sourcesDone = 0;
  let unitsDone = 0;
  const onResult = async (result: JobResult): Promise<void> => {
    switch (result.kind) {
      case 'group':
        await indexer.add(result.source, result.group);
        break;
      case 'indexed':
        sourcesDone += 1;
        if (sourcesDone === pending.size) indexer.flush();
        break;
      case 'unit':
        Object.assign(records[result.key] ?? {}, { files: result.files, parts: result.parts });
        written += result.written;
        obstacles.push(...result.obstacles);
        unitsDone += 1;
        progress?.('Writing', unitsDone, stale.length);
        break;
    }
  };
  try {
    const run = siteWriter(site, folder, writing.exports, sources);
    await runJobs(jobsFor(stale, sources, pending), run, writing, onResult);
  } finally {
    await indexer.close();
  }

  const index = { ...state, shards: { ...state.shards, ...indexer.shards } };
  const searchManifest = dataScript(manifestOf(index));
  writeIndexFiles(SEARCH_MANIFEST, [[SEARCH_MANIFEST, searchManifest]]);
  return { index, units: records, written, obstacles };
}
