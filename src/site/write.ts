import { setImmediate as yieldToLoop } from 'node:timers/promises';
import { dataScript } from '../model/data-script.ts';
import { shortHash } from '../model/hash.ts';
import type { Progress } from '../model/input.ts';
import { SEARCH_FOLDER, SEARCH_MANIFEST } from '../model/search.ts';
import { manifestOf, updateIndex } from '../search/update.ts';
import { indexablesOf } from './indexables.ts';
import type { Manifest, UnitRecord } from './manifest.ts';
import type { OpenSite } from './open-site.ts';
import type { SiteFolder } from './output.ts';
import { loadRenderer } from './renderer.ts';
import { planUnits, type SiteFile } from './units.ts';

export interface Writing {
  site: OpenSite;
  folder: SiteFolder;
  previous: Manifest;
  /** Of everything that the site is made from. */
  fingerprint: string;
  /** Of what every page depends on. */
  common: string;
  progress?: Progress;
}

/** Pagefind takes about 35 MB for each MB of text, and gets a share of the memory that we may use. */
const MEMORY_PER_SHARD_LENGTH = 350;
const MAX_SHARD_LENGTH = 3_000_000;

export function isIntact(folder: SiteFolder, unit: UnitRecord | undefined): unit is UnitRecord {
  return unit !== undefined && Object.keys(unit.files).every((path) => folder.has(path));
}

async function writePages({
  site,
  folder,
  previous,
  fingerprint: everything,
  common,
  progress,
}: Writing): Promise<Manifest['units']> {
  const render = await loadRenderer(site);
  const units = planUnits(site, everything);
  const records: Manifest['units'] = {};
  for (const [position, unit] of units.entries()) {
    const fingerprint = shortHash(common, JSON.stringify(unit.inputs));
    const before = previous.units[unit.key];
    const isCurrent = before?.fingerprint === fingerprint && isIntact(folder, before);
    const record = (records[unit.key] = isCurrent ? before : { fingerprint, files: {} });
    if (isCurrent) continue;
    for await (const [path, content] of unit.files(render)) {
      record.files[path] = folder.write(path, content);
      // Lets the indexer's pipe be fed, and Ctrl+C be heard.
      await yieldToLoop();
    }
    progress?.('Writing', position + 1, units.length);
  }
  return records;
}

async function writeIndex({ site, folder, previous }: Writing): Promise<Pick<Manifest, 'units' | 'index'>> {
  const keyOf = (shard: string): string => `${SEARCH_FOLDER}/${shard}`;
  const recordOf = (files: SiteFile[]): UnitRecord => ({
    fingerprint: '',
    files: Object.fromEntries(files.map(([path, content]) => [path, folder.write(path, content)])),
  });
  const fresh = new Map<string, UnitRecord>();
  const index = await updateIndex({
    sources: indexablesOf(site),
    previous: previous.index,
    shardLength: Math.min(MAX_SHARD_LENGTH, (site.catalog.settings.max_memory_mb * 1e6) / MEMORY_PER_SHARD_LENGTH),
    isIntact: (shard) => isIntact(folder, previous.units[keyOf(shard)]),
    write: (shard, files) => fresh.set(shard, recordOf(files)),
  });
  const units = Object.keys(index.shards).map((shard) => [
    keyOf(shard),
    fresh.get(shard) ?? previous.units[keyOf(shard)],
  ]);
  const manifest = recordOf([[SEARCH_MANIFEST, dataScript(manifestOf(index))]]);
  return { index, units: { ...(Object.fromEntries(units) as Manifest['units']), [SEARCH_MANIFEST]: manifest } };
}

/** Writes what has changed. Pagefind is a process of its own, so it indexes while the pages are rendered. */
export async function writeSite(writing: Writing): Promise<Pick<Manifest, 'units' | 'index'>> {
  const indexing = writeIndex(writing);
  const rendering =
    writing.site.catalog.settings.jobs > 1 ? writePages(writing) : indexing.then(() => writePages(writing));
  // After a failure, the other half must not go on writing once the lock is released.
  await Promise.allSettled([indexing, rendering]);
  const [{ index, units }, pages] = [await indexing, await rendering];
  return { index, units: { ...pages, ...units } };
}
