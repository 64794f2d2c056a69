import { posix } from 'node:path';
import { plural } from '../base/format.ts';
import type { Notice } from '../model/input.ts';
import { type FoundFile, recordOf } from './capture.ts';
import { recoverLostRecords } from './mending/lost-records.ts';
import { mendFile } from './mending/mend-file.ts';
import { finishRemoving } from './removal.ts';
import type { Archive } from './store/archive.ts';
import { blobFolder } from './store/layout.ts';

/** Makes the journal and the records' own files agree, each from the other. */
async function mendRecords(archive: Archive): Promise<Notice[]> {
  archive.readFolders();
  const notices = await archive.prepareToWrite();

  const written = await archive.writeRecordFiles();
  if (written > 0) {
    notices.push({
      path: archive.root,
      message: `${plural(written, 'record')} written again from the journal.`,
    });
  }
  return notices;
}

/**
 * Reads the whole archive, mends all that is wrong with it, and says what it did. `found` is what
 * the sources have now. The caller holds the lock.
 */
export async function repairArchive(
  archive: Archive,
  found: readonly FoundFile[],
  dataDir: string,
): Promise<Notice[]> {
  const notices = await mendRecords(archive);

  // A folder without a record is known for certain if its source is still there.
  const lostFolders = new Set([...archive.lostRecords].map((file) => posix.dirname(file)));
  const rediscovered = found.filter(({ path }) => lostFolders.has(blobFolder(path)));
  const records = [...archive.files.values(), ...rediscovered.map((one) => recordOf(archive, one))];
  const copies = new Map(found.map(({ path, generations }) => [path, generations]));
  for (const file of records) {
    notices.push(...(await mendFile({ archive, file, copies: copies.get(file.path) ?? [] })));
  }

  archive.readFolders();
  notices.push(...(await recoverLostRecords(archive, found)));
  notices.push(...(await finishRemoving(archive, dataDir)));
  await archive.finishWriting();
  return notices;
}
