import { statSync } from 'node:fs';
import { join } from 'node:path';
import { bytesOnDisk, streamBytes } from '../agents/shared/stored.ts';
import { erase } from '../base/erase.ts';
import type { Notice } from '../model/input.ts';
import { mendFile } from './mending/mend-file.ts';
import { Salvage } from './mending/salvage.ts';
import type { Archive } from './store/archive.ts';
import { type Content, digestOf, writeBlob } from './store/blobs.ts';
import { blobFolder, listDamagedBlobs } from './store/layout.ts';
import type { Generation, HeldFile } from './store/records.ts';
import { filterOf, withoutRemovedPrompts } from './store/removed-prompts.ts';

/** Mends a history, from its source if that is there. */
export function mendHistory(archive: Archive, history: HeldFile): Promise<Notice[]> {
  const stats = statSync(history.path, { throwIfNoEntry: false });
  const copies = stats?.isFile() ? [bytesOnDisk(history.path, stats)] : [];
  return mendFile({ archive, file: archive.latest(history.path) ?? history, copies });
}

/**
 * A blob that was set aside cannot be filtered. It stays if it may be the only copy of something,
 * unless a removed prompt can be read in it.
 */
async function clearDamaged(archive: Archive, history: HeldFile): Promise<Notice[]> {
  const isRecovered = history.generations.every(({ incomplete }) => !incomplete);
  const notices: Notice[] = [];
  for (const blob of listDamagedBlobs(archive.root, blobFolder(history.path))) {
    const path = join(archive.root, blob);
    if (isRecovered) {
      erase(path);
      continue;
    }
    const salvage = new Salvage(path);
    const all = await digestOf(salvage.records());
    const kept = await digestOf(withoutRemovedPrompts(archive, history, salvage.records()));
    const holdsRemoved = kept.bytes < all.bytes;
    if (holdsRemoved) erase(path);
    const message = holdsRemoved
      ? 'Deleted, since it held a removed prompt. All else that could be read of it is kept.'
      : 'Its damaged part may hold a removed prompt. Delete it if you have no use for it.';
    notices.push({ path, message });
  }
  return notices;
}

/** Writes a history of prompts again without those that were removed. Mend it first. */
export async function filterHistory(archive: Archive, history: HeldFile): Promise<Notice[]> {
  const held = archive.files.get(history.path) ?? history;

  const generations: Generation[] = [];
  for (const generation of held.generations) {
    const content = (): Content =>
      withoutRemovedPrompts(archive, held, streamBytes(archive.bytesOf(generation)));
    const { sha256 } = await digestOf(content());
    if (generations.some((earlier) => earlier.sha256 === sha256)) continue;
    const isSame = sha256 === generation.sha256;
    const stored = isSame ? generation : await writeBlob(archive.root, held, content());
    generations.push({ ...generation, ...stored });
  }
  await archive.commit({ ...held, generations });

  const kept = new Set(generations.map(({ blob }) => blob));
  const replaced = held.generations.filter(({ blob }) => !kept.has(blob));
  for (const { blob } of replaced) erase(join(archive.root, blob));
  const cleared = await clearDamaged(archive, held);
  await archive.commit({ ...held, generations, seen: '', filter: filterOf(archive, held) });
  return cleared;
}
