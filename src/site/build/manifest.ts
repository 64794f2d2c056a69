import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { shortHash } from '../../base/hash.ts';
import { asObject, tryParseJson } from '../../base/json.ts';
import { dataPaths } from '../../config/locations.ts';
import type { IndexState } from '../../search/plan.ts';

/** The files that one unit of work gave, with their sizes. */
export interface UnitRecord {
  fingerprint: string;
  files: Record<string, number>;
}

/** What the last build put in a folder. It stays in the data directory, since it would tell readers what was left out. */
export interface Manifest {
  /** The same as in the folder's marker, if nothing has touched the folder since. */
  build: string;
  /** Of everything that the site was made from. */
  fingerprint: string;
  units: Record<string, UnitRecord>;
  index: IndexState;
}

export function emptyManifest(): Manifest {
  return { build: '', fingerprint: '', units: {}, index: { fingerprints: {}, shards: {} } };
}

export function manifestPath(dataDir: string, out: string): string {
  return join(dataPaths(dataDir).sites, `${shortHash(out)}.json`);
}

export function readManifest(path: string, build: string | undefined): Manifest {
  const manifest = asObject(
    existsSync(path) ? tryParseJson(readFileSync(path, 'utf8')) : undefined,
  );
  return build !== undefined && manifest.build === build
    ? (manifest as unknown as Manifest)
    : emptyManifest();
}

export function writeManifest(path: string, manifest: Manifest): void {
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(`${path}.partial`, JSON.stringify(manifest));
  renameSync(`${path}.partial`, path);
}
