import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { streamBytes } from '../agents/shared/stored.ts';
import { eachLimited } from '../base/collections.ts';
import { errorMessage } from '../base/errors.ts';
import type { Notice } from '../model/input.ts';
import type { Archive } from './archive.ts';
import { digestOf } from './blobs.ts';

/** After damage to the journal, blobs that no line names may hold the only copy of something. */
function unnamedBlobs(archive: Archive): Notice[] {
  const folder = join(archive.root, 'files');
  if (archive.damagedLines.size === 0 || !existsSync(folder)) return [];
  const named = new Set(
    [...archive.files.values()].flatMap((held) =>
      held.generations.map(({ blob }) => join(archive.root, blob)),
    ),
  );
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .map((name) => join(folder, name))
    .filter((path) => path.endsWith('.gz') && !named.has(path))
    .map((path) => ({
      path,
      message: 'The journal no longer names this. Unpack it with gzip, and pass it as a --source.',
    }));
}

/** Reads every blob, and reports those whose bytes are not the ones captured. */
export async function verifyArchive(archive: Archive): Promise<Notice[]> {
  const faults: Notice[] = [];
  const copies = [...archive.files.values()].flatMap(({ path, generations }) =>
    generations.map((one) => ({ path, one })),
  );
  await eachLimited(copies, 4, async ({ path, one }) => {
    const bytes = archive.bytesOf(one);
    const fault = await digestOf(streamBytes(bytes)).then(
      ({ sha256 }) => (sha256 === one.sha256 ? undefined : 'its SHA-256 differs'),
      errorMessage,
    );
    if (!fault) return;
    const remedy = existsSync(path)
      ? 'Delete it, and the next capture copies the source again.'
      : 'Restore it from a backup.';
    faults.push({
      path: bytes.location,
      message: `The archive's copy of ${path} is damaged: ${fault}. ${remedy}`,
    });
  });
  return [...faults, ...unnamedBlobs(archive)];
}
