import { setImmediate as yieldToLoop } from 'node:timers/promises';
import type { Runner } from '../../base/threads.ts';
import { Catalog, type CatalogCopy } from '../../catalog/catalog.ts';
import { type Group, groupRecords } from '../../search/groups.ts';
import type { SiteExports } from './exports.ts';
import type { SiteFacts } from './facts.ts';
import { indexablesOf } from './indexables.ts';
import { type OpenSite, openSite } from './open-site.ts';
import { SiteFolder, type Visibility, type Written } from './output.ts';
import { createRenderer } from './renderer.ts';
import { type Content, unitFiles } from './unit-files.ts';

/** A session's records and pages are one job, so that it is loaded once. */
export interface SiteJob {
  index?: { source: string; held: string[] };
  unit?: { key: string; content: Content };
}

export type JobResult =
  | { kind: 'group'; source: string; group: Group }
  | { kind: 'indexed' }
  | ({ kind: 'unit'; key: string } & Written);

/** What another thread needs to work on the same site. */
export interface WriteSetup {
  catalog: CatalogCopy;
  facts: SiteFacts;
  now: number;
  out: string;
  visibility: Visibility;
}

/** These draw on the whole archive, which one thread loads first and then lets go of. */
export function isOverview({ unit }: SiteJob): boolean {
  return unit !== undefined && unit.content.kind !== 'session' && unit.content.kind !== 'file';
}

export function siteWriter(
  site: OpenSite,
  folder: SiteFolder,
  exports: SiteExports,
): Runner<SiteJob, JobResult> {
  const making = { site, exports, render: createRenderer(site) };
  const sources = new Map(indexablesOf(site).map((source) => [source.key, source]));
  return async function* run({ index, unit }) {
    if (!isOverview({ unit }))
      site.keepOnly(unit?.content.kind === 'session' ? unit.content.id : index?.source);
    if (index) {
      const { source, held } = index;
      for (const group of groupRecords(sources.get(source)?.records() ?? [], new Set(held)))
        yield { kind: 'group', source, group };
      yield { kind: 'indexed' };
    }
    if (!unit) return;
    const tally: Written = { files: {}, written: 0 };
    for await (const [path, content] of unitFiles(making, unit.content)) {
      folder.write(path, content, tally);
      // Lets the other threads and the indexer be fed, and Ctrl+C be heard.
      await yieldToLoop();
    }
    yield { kind: 'unit', key: unit.key, ...tally };
  };
}

export async function startWriting(
  setup: WriteSetup,
  exports: SiteExports,
): Promise<Runner<SiteJob, JobResult>> {
  const site = await openSite(Catalog.fromCopy(setup.catalog), setup.facts, setup.now);
  return siteWriter(site, new SiteFolder(setup.out, setup.visibility), exports);
}
