import { sumOf } from '../../base/collections.ts';
import { dataScript } from '../../base/data-script.ts';
import { shortHash } from '../../base/hash.ts';
import { helpersFor } from '../../base/threads.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isBulky } from '../../catalog/store/bulky.ts';
import { inputBytes, type Progress, type SessionInput } from '../../model/input.ts';
import { SEARCH_FOLDER, SEARCH_MANIFEST } from '../../search/index-format.ts';
import { Indexer, manifestOf } from '../../search/indexer.ts';
import { planIndex } from '../../search/plan.ts';
import type { SiteExports } from './exports.ts';
import type { SiteFacts } from './facts.ts';
import { indexablesOf } from './indexables.ts';
import { isOverview, type JobResult, type SiteJob, siteWriter, type WriteSetup } from './jobs.ts';
import type { Manifest, UnitRecord } from './manifest.ts';
import { openSite } from './open-site.ts';
import type { SiteFolder, Written } from './output.ts';
import { planUnits } from './units.ts';

export interface Writing {
  catalog: Catalog;
  facts: SiteFacts;
  exports: SiteExports;
  now: number;
  folder: SiteFolder;
  previous: Manifest;
  /** Of everything that the site is made from. */
  fingerprint: string;
  /** Of what every page depends on. */
  common: string;
  progress?: Progress;
}

const shardKey = (shard: string): string => `${SEARCH_FOLDER}/${shard}`;

function isIntact(folder: SiteFolder, unit: UnitRecord | undefined): unit is UnitRecord {
  return unit !== undefined && Object.keys(unit.files).every((path) => folder.has(path));
}

/** Sessions come before files' histories, and in the index's order, so that Pagefind has its work early. */
function jobsFor(
  units: readonly NonNullable<SiteJob['unit']>[],
  pending: ReadonlyMap<string, string[]>,
): SiteJob[] {
  const jobs = new Map<string, SiteJob>(
    [...pending].map(([source, held]) => [source, { index: { source, held } }]),
  );
  for (const unit of units) {
    const name = unit.content.kind === 'session' ? unit.content.id : `/${unit.key}`;
    jobs.set(name, { ...jobs.get(name), unit });
  }
  return [...jobs.values()];
}

function inputOf({ index, unit }: SiteJob, catalog: Catalog): SessionInput | undefined {
  return catalog.inputOf(
    unit?.content.kind === 'session' ? unit.content.id : (index?.source ?? ''),
  );
}

/** Bulky sessions stay on the overviews' thread, so that no two are open at once. */
function divide(jobs: readonly SiteJob[], catalog: Catalog): { own: SiteJob[]; shared: SiteJob[] } {
  const isLarge = (job: SiteJob): boolean => isBulky(inputOf(job, catalog), catalog.settings);
  return {
    own: [...jobs.filter(isOverview), ...jobs.filter(isLarge)],
    shared: jobs.filter((job) => !isOverview(job) && !isLarge(job)),
  };
}

function bytesBehind(jobs: readonly SiteJob[], catalog: Catalog): number {
  const inputs = jobs.flatMap((job) => inputOf(job, catalog) ?? []);
  return sumOf(inputs, inputBytes);
}

/** Writes the pages and the search shards that are out of date. */
export async function writeSite(
  writing: Writing,
): Promise<Pick<Manifest, 'units' | 'index'> & { written: number }> {
  const { catalog, facts, now, folder, previous, common, progress } = writing;
  const site = await openSite(catalog, facts, now);
  const records: Manifest['units'] = {};
  const stale = planUnits(site, writing.fingerprint).flatMap(({ key, inputs, content }) => {
    const [before, fingerprint] = [previous.units[key], shortHash(common, JSON.stringify(inputs))];
    const isCurrent = before?.fingerprint === fingerprint && isIntact(folder, before);
    records[key] = isCurrent ? before : { fingerprint, files: {} };
    return isCurrent ? [] : { key, content };
  });
  const { state, pending } = planIndex(indexablesOf(site), previous.index, (shard) =>
    isIntact(folder, previous.units[shardKey(shard)]),
  );
  for (const key of Object.keys(state.shards).map(shardKey))
    records[key] = previous.units[key] as UnitRecord;

  let [written, unitsDone, sourcesDone] = [0, 0, 0];
  const writeAs = (key: string, files: [string, string][]): void => {
    const tally: Written = { files: {}, written: 0 };
    for (const [path, content] of files) folder.write(path, content, tally);
    written += tally.written;
    records[key] = { fingerprint: '', files: tally.files };
  };
  const indexer = new Indexer(catalog.settings.max_memory_mb, (shard, files) =>
    writeAs(shardKey(shard), files),
  );

  const take = async (result: JobResult): Promise<void> => {
    if (result.kind === 'group') await indexer.add(result.source, result.group);
    else if (result.kind === 'indexed') {
      if (++sourcesDone === pending.size) indexer.flush();
    } else {
      Object.assign(records[result.key]?.files ?? {}, result.files);
      written += result.written;
      progress?.('Writing', ++unitsDone, stale.length);
    }
  };

  const { own, shared } = divide(jobsFor(stale, pending), catalog);
  const { root: out, visibility } = folder;
  const setup: WriteSetup = { catalog: catalog.copy(), facts, now, out, visibility };

  const helpers = catalog.store.isShared
    ? helpersFor(bytesBehind(shared, catalog), catalog.settings)
    : 0;
  try {
    await catalog.threads.share({
      order: { task: 'write', setup },
      jobs: shared,
      bytes: bytesBehind([...own, ...shared], catalog),
      helpers,
      own: { run: siteWriter(site, folder, writing.exports), jobs: own },
      take,
    });
  } finally {
    await indexer.close();
  }
  const index = { ...state, shards: { ...state.shards, ...indexer.shards } };
  writeAs(SEARCH_MANIFEST, [[SEARCH_MANIFEST, dataScript(manifestOf(index))]]);
  return { index, units: records, written };
}
