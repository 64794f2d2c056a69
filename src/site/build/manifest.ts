import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { shortHash } from '../../base/hash.ts';
import { asObject, tryParseJson } from '../../base/json.ts';
import { writePrivateFile } from '../../base/private-file.ts';
import { dataPaths } from '../../config/locations.ts';
import type { IndexState } from '../../search/shards/plan.ts';

/** Some of a unit's files, which can stay when others are made again. */
export interface PartRecord {
  fingerprint: string;
  paths: string[];
}

/** The files that one unit of work gave, with their sizes. */
export interface UnitRecord {
  fingerprint: string;
  files: Record<string, number>;
  /** By name. Only a session of several pages has them. */
  parts?: Record<string, PartRecord>;
}

/**
 * What the last build put in a folder. It is kept in the data directory, because in a published
 * site it would tell readers what was left out.
 */
export interface Manifest {
  /** The build's id. The folder's marker has the same, unless another build has written there. */
  build: string;
  /** The fingerprint of everything that the site was made from. */
  fingerprint: string;
  /** The fingerprint of what every page depends on. */
  common?: string;
  /** When a build first had that fingerprint, in epoch milliseconds. */
  builtAt?: number;
  units: Record<string, UnitRecord>;
  index: IndexState;
}

export function emptyManifest(): Manifest {
  return { build: '', fingerprint: '', units: {}, index: { fingerprints: {}, shards: {} } };
}

export function manifestPath(dataDir: string, out: string): string {
  return join(dataPaths(dataDir).sites, `${shortHash(out)}.json`);
}

/** Gives an empty manifest unless the stored one describes `build`. */
export function readManifest(path: string, build: string | undefined): Manifest {
  if (build === undefined || !existsSync(path)) return emptyManifest();
  const stored = tryParseJson(readFileSync(path, 'utf8'));
  return asObject(stored).build === build ? (stored as Manifest) : emptyManifest();
}

export async function writeManifest(path: string, manifest: Manifest): Promise<void> {
  await writePrivateFile(path, JSON.stringify(manifest));
}
