import { randomUUID } from 'node:crypto';
import { sumOf } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import { productStamp } from '../../base/package-paths.ts';
import { zoneKey } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { countThisWeek } from '../../catalog/queries/stats.ts';
import type { Notice, Progress } from '../../model/input.ts';
import type { SiteExports } from './exports.ts';
import { siteFacts } from './facts.ts';
import {
  emptyManifest,
  type Manifest,
  manifestPath,
  readManifest,
  writeManifest,
} from './manifest.ts';
import { inspectFolder, SiteFolder, type Visibility } from './output.ts';

export interface BuildOptions {
  out: string;
  now: number;
  exports: SiteExports;
  /** Make every file again. */
  force?: boolean;
  indexable?: boolean;
  progress?: Progress;
}

export interface BuiltSite {
  visibility: Visibility;
  files: number;
  bytes: number;
  written: number;
  removed: number;
  /** Notes that could not be read. */
  notices: Notice[];
}

function sizesOf({ units }: Manifest): Map<string, number> {
  const sizes = new Map<string, number>();
  for (const { files } of Object.values(units))
    for (const path in files) sizes.set(path, files[path] ?? 0);
  return sizes;
}

/** Makes a folder hold the site for a catalog, doing only the work that the last build there has not done. */
export async function buildSite(
  catalog: Catalog,
  { out, now, exports, force, indexable, progress }: BuildOptions,
): Promise<BuiltSite> {
  const { settings, policy, input } = catalog;
  const visibility = policy.sharing ? 'public' : 'private';
  const path = manifestPath(settings.data_dir, out);
  let manifest = readManifest(path, inspectFolder(out, visibility));
  const folder = new SiteFolder(out, visibility);
  let sizes = sizesOf(manifest);

  const facts = await siteFacts(catalog, indexable);
  const common = shortHash(
    JSON.stringify([
      productStamp(),
      policy,
      catalog.terms,
      indexable,
      input.sample,
      facts.coverage === 'none',
    ]),
  );
  const particulars = [
    facts,
    [...facts.commits],
    input.hasCredentials,
    zoneKey(settings.time_zone),
    settings.usage,
    countThisWeek(catalog.sessions, now),
  ];
  const fingerprint = shortHash(common, catalog.fingerprint, JSON.stringify(particulars));

  let written = 0;
  if (
    force ||
    manifest.fingerprint !== fingerprint ||
    ![...sizes.keys()].every((file) => folder.has(file))
  ) {
    const { writeSite } = await import('./write.ts');
    const previous = force ? emptyManifest() : manifest;
    folder.mark();
    const made = await writeSite({
      catalog,
      facts,
      exports,
      now,
      folder,
      previous,
      fingerprint,
      common,
      progress,
    });
    manifest = { units: made.units, index: made.index, fingerprint, build: randomUUID() };
    written = made.written;
    const former = sizes;
    sizes = sizesOf(manifest);
    folder.sweep(sizes, former);
    writeManifest(path, manifest);
    folder.mark(manifest.build);
  }
  return {
    visibility,
    files: sizes.size,
    bytes: sumOf(sizes.values(), Number),
    written,
    removed: folder.removed,
    notices: facts.faults,
  };
}
