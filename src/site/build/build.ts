import { randomUUID } from 'node:crypto';
import { sumOf } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import { productStamp } from '../../base/package-paths.ts';
import { zoneKey } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { countThisWeek } from '../../catalog/queries/stats.ts';
import type { Notice, Progress } from '../../model/input.ts';
import type { SiteExports } from './exports.ts';
import { type SiteFacts, siteFacts } from './facts.ts';
import { rememberSite } from './known-sites.ts';
import {
  emptyManifest,
  type Manifest,
  manifestPath,
  readManifest,
  writeManifest,
} from './manifest.ts';
import { inspectFolder, type Visibility } from './output.ts';
import { obstacleNotices, SiteFolder } from './site-folder.ts';

export interface BuildOptions {
  out: string;
  now: number;
  exports: SiteExports;
  /** Make every file again. */
  force?: boolean;
  indexable?: boolean;
  /** Nothing will be built in this folder again, so no manifest is kept. */
  isTemporary?: boolean;
  progress?: Progress;
}

export interface BuiltSite {
  visibility: Visibility;
  files: number;
  bytes: number;
  written: number;
  removed: number;
  /** Notes that could not be read, and the user's files that are in the way of the site's. */
  notices: Notice[];
}

/** The size of each file in a manifest, by its path. */
function sizesOf({ units }: Manifest): Map<string, number> {
  return new Map(Object.values(units).flatMap(({ files }) => Object.entries(files)));
}

/** Changes when every page has to be made again. */
function commonFingerprintOf(catalog: Catalog, facts: SiteFacts): string {
  const { policy, terms, input } = catalog;
  const hasSearch = facts.coverage !== 'none';
  const wording = [terms, catalog.agents.length > 1];
  const inputs = [productStamp(), policy, wording, facts.indexable, input.sample, hasSearch];
  return shortHash(JSON.stringify(inputs));
}

/** Changes when any file may have to be made again. */
function siteFingerprintOf(catalog: Catalog, facts: SiteFacts, now: number): string {
  const { settings, input } = catalog;
  const inputs = [
    commonFingerprintOf(catalog, facts),
    catalog.fingerprint,
    facts,
    // JSON leaves out what a Map holds.
    [...facts.commits],
    input.hasCredentials,
    zoneKey(settings.time_zone),
    settings.usage,
    countThisWeek(catalog.sessions, now),
  ];
  return shortHash(JSON.stringify(inputs));
}

/** Makes a folder hold the site for a catalog. What the last build there did is not done again. */
export async function buildSite(
  catalog: Catalog,
  { out, now, exports, force, indexable, isTemporary, progress }: BuildOptions,
): Promise<BuiltSite> {
  const visibility = catalog.policy.sharing ? 'public' : 'private';
  const manifestFile = manifestPath(catalog.settings.data_dir, out);
  const lastBuild = inspectFolder(out, visibility);
  const previous = readManifest(manifestFile, lastBuild);
  const previousSizes = sizesOf(previous);
  const folder = new SiteFolder(out, visibility);
  await rememberSite(catalog.settings.data_dir, out);

  const facts = await siteFacts(catalog, indexable);
  const fingerprint = siteFingerprintOf(catalog, facts, now);
  const receipt = (
    sizes: Map<string, number>,
    written: number,
    obstacles: string[],
  ): BuiltSite => ({
    visibility,
    files: sizes.size,
    bytes: sumOf(sizes.values(), (size) => size),
    written,
    removed: folder.removed,
    notices: [...facts.faults, ...obstacleNotices(out, obstacles)],
  });

  const hasAllFiles = [...previousSizes.keys()].every((path) => folder.has(path));
  const hasNoOthers = folder.files.size === previousSizes.size;
  const isCurrent = previous.fingerprint === fingerprint && hasAllFiles && hasNoOthers;
  if (isCurrent && !force) return receipt(previousSizes, 0, []);

  // The time moves only with the contents, so mending a site does not change its home page.
  // A public site has none, so the same sessions always give the same files.
  const builtAt = previous.fingerprint === fingerprint ? (previous.builtAt ?? now) : now;

  const { writeSite } = await import('./write.ts');
  const common = commonFingerprintOf(catalog, facts);
  folder.begin();
  const { units, index, written, obstacles } = await writeSite({
    catalog,
    facts: { ...facts, builtAt: visibility === 'private' ? builtAt : undefined },
    exports,
    now,
    folder,
    previous: force ? emptyManifest() : previous,
    fingerprint,
    commonFingerprint: common,
    progress,
  });
  const manifest = { units, index, fingerprint, common, builtAt, build: randomUUID() };
  const sizes = sizesOf(manifest);
  if (!isTemporary) await writeManifest(manifestFile, manifest);
  folder.finish(sizes, manifest.build);
  return receipt(sizes, written, obstacles);
}
