import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import pMap from 'p-map';
import { streamBytes } from '../agents/shared/stored.ts';
import { errorMessage } from '../base/errors.ts';
import type { Notice } from '../model/input.ts';
import type { Archive } from './archive.ts';
import { digestOf } from './blobs.ts';
import type { Generation, HeldFile } from './journal.ts';

const FILES_AT_ONCE = 4;
const UNNAMED = 'The journal no longer names this. Unpack it with gzip, and pass it as a --source.';

/** After damage to the journal, blobs that no line names may hold the only copy of something. */
function unnamedBlobs(archive: Archive): Notice[] {
  const folder = join(archive.root, 'files');
  if (archive.damagedLines.size === 0 || !existsSync(folder)) return [];
  const generations = [...archive.files.values()].flatMap((held) => held.generations);
  const named = new Set(generations.map(({ blob }) => join(archive.root, blob)));
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith('.gz') && !named.has(path))
    .map((path) => ({ path, message: UNNAMED }));
}

/** What is wrong with a generation's blob, if anything. */
async function faultOf(archive: Archive, generation: Generation): Promise<string | undefined> {
  try {
    const { sha256 } = await digestOf(streamBytes(archive.bytesOf(generation)));
    return sha256 === generation.sha256 ? undefined : 'its SHA-256 differs';
  } catch (error) {
    return errorMessage(error);
  }
}

async function verifyFile(archive: Archive, { path, generations }: HeldFile): Promise<Notice[]> {
  const notices: Notice[] = [];
  for (const generation of generations) {
    const fault = await faultOf(archive, generation);
    if (!fault) continue;
    const remedy = existsSync(path)
      ? 'Delete it, and the next capture copies the source again.'
      : 'Restore it from a backup.';
    notices.push({
      path: archive.bytesOf(generation).location,
      message: `The archive's copy of ${path} is damaged: ${fault}. ${remedy}`,
    });
  }
  return notices;
}

/** Reads every blob, and reports those whose bytes are not the ones captured. */
export async function verifyArchive(archive: Archive): Promise<Notice[]> {
  const damaged = await pMap(archive.files.values(), (held) => verifyFile(archive, held), {
    concurrency: FILES_AT_ONCE,
  });
  return [...damaged.flat(), ...unnamedBlobs(archive)];
}
