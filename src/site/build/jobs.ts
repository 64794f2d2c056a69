import type { Runner } from '../../base/thread-jobs.ts';
import { Catalog, type CatalogCopy } from '../../catalog/catalog.ts';
import { indexablesOf } from '../../search/indexables.ts';
import { TextStemmer } from '../../search/ranking/stems.ts';
import { type Group, groupRecords } from '../../search/shards/groups.ts';
import type { SiteExports } from './exports.ts';
import type { SiteFacts } from './facts.ts';
import { type OpenSite, openSite } from './open-site.ts';
import type { Visibility } from './output.ts';
import { createRenderer } from './renderer.ts';
import { SiteFolder } from './site-folder.ts';
import { type StaleUnit, writeUnit, type WrittenUnit } from './write-unit.ts';

/** A session's search records and its pages are one job, so that it is loaded once. */
export interface SiteJob {
  sessionId?: string;
  /** `held` has the hashes of a source's records that are in the index already. */
  index: { source: string; held: string[] }[];
  unit?: StaleUnit;
}

/** `indexed` follows the last group of a source. */
export type JobResult =
  | { kind: 'group'; source: string; group: Group }
  | { kind: 'indexed' }
  | ({ kind: 'unit' } & WrittenUnit);

/** What another thread needs to work on the same site. */
export interface WriteSetup {
  catalog: CatalogCopy;
  facts: SiteFacts;
  now: number;
  out: string;
  visibility: Visibility;
}

/** Overviews draw on all sessions. The main thread makes them first, and then frees that data. */
export function isOverview({ unit }: SiteJob): boolean {
  return unit !== undefined && unit.content.kind !== 'session' && unit.content.kind !== 'file';
}

export function siteWriter(
  site: OpenSite,
  folder: SiteFolder,
  exports: SiteExports,
  indexables = indexablesOf(site),
): Runner<SiteJob, JobResult> {
  const making = { site, exports, render: createRenderer(site) };
  const sources = new Map(indexables.map((source) => [source.key, source]));
  const stemmer = new TextStemmer();
  return async function* run(job) {
    const { index, unit } = job;
    if (!isOverview(job)) site.keepOnly(job.sessionId);
    for (const { source, held } of index) {
      const records = sources.get(source)?.records() ?? [];
      for (const group of groupRecords(records, new Set(held), stemmer)) {
        yield { kind: 'group', source, group };
      }
      yield { kind: 'indexed' };
    }
    if (unit) yield { kind: 'unit', ...(await writeUnit(making, folder, unit)) };
  };
}

/** Makes the runner for a worker thread. */
export async function startWriting(
  setup: WriteSetup,
  exports: SiteExports,
): Promise<Runner<SiteJob, JobResult>> {
  const site = await openSite(Catalog.fromCopy(setup.catalog), setup.facts, setup.now);
  return siteWriter(site, new SiteFolder(setup.out, setup.visibility), exports);
}
