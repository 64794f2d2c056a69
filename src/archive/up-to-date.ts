import { join, posix } from 'node:path';
import { agentFor } from '../agents/choose.ts';
import { dataPaths } from '../config/locations.ts';
import { plainId } from '../model/ids.ts';
import { type InputFile, latestBytes, type Notice } from '../model/input.ts';
import { capture } from './capture.ts';
import { isLostBlob } from './mending/blob-faults.ts';
import { finishRemoving } from './removal.ts';
import { unpack } from './sources/unpack.ts';
import type { Archive } from './store/archive.ts';
import type { HeldFile } from './store/records.ts';

/** The sessions in one generation of a transcript, each as a file of its own. */
async function sessionsIn(file: InputFile, cacheDir: string): Promise<InputFile[]> {
  const { files: pieces } = await unpack(file, cacheDir, () => true);
  if (!pieces.includes(file)) return pieces;
  const agent = await agentFor(file, latestBytes(file));
  const { sessionId, cwd } = await agent.identify(file);
  if (!sessionId) return [];
  const path = join(file.path, plainId(sessionId));
  return [{ ...file, path, sessionId, cwd, container: file.path }];
}

/** Format 1 took a log for one session, however many runs were written to it. */
async function splitOldLog(archive: Archive, held: HeldFile, cacheDir: string): Promise<void> {
  const whole = { ...archive.inputOf(held, false), sessionId: undefined };
  const versions = whole.generations.map((bytes) => ({ ...whole, generations: [bytes] }));
  const ids = new Set<string | undefined>();
  let isAccountedFor = true;
  for (const version of versions) {
    const sessions = await sessionsIn(version, cacheDir);
    for (const { sessionId } of sessions) ids.add(sessionId);
    if (sessions.length === 0 && latestBytes(version).size > 0) isAccountedFor = false;
  }
  if (ids.size < 2 || !isAccountedFor || !ids.has(held.sessionId)) {
    // With a revision, it is not looked at again.
    await archive.commit(held);
    return;
  }

  // Each version is split again, because the cache holds the pieces of only one at a time.
  const { sources, discovered } = held;
  for (const version of versions) {
    const sessions = await sessionsIn(version, cacheDir);
    const found = sessions.map((session) => ({ ...session, sources, discovered }));
    const { notices } = await capture(archive, found);
    if (notices.length > 0) return;
  }
  archive.remove(held);
  await archive.rewriteJournal();
}

function isOldLog({ revision, role, relativePath, sessionId = '' }: HeldFile): boolean {
  const isNamedById = posix.basename(relativePath).startsWith(sessionId);
  return revision === undefined && role === 'transcript' && !isNamedById;
}

/** Does all that an older format or a killed run has left to do. The caller holds the lock. */
export async function bringUpToDate(archive: Archive, dataDir: string): Promise<Notice[]> {
  const notices = await archive.prepareToWrite();
  for (const held of [...archive.files.values()].filter(isOldLog)) {
    await splitOldLog(archive, held, dataPaths(dataDir).cache).catch((error: unknown) => {
      // A damaged blob is left for a repair.
      if (!isLostBlob(error)) throw error;
    });
  }
  return [...notices, ...(await finishRemoving(archive, dataDir))];
}
