import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { keptTitlesText } from '../agents/kept-titles.ts';
import { unique } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import { dataPaths } from '../config/locations.ts';
import { type InputFile, latestBytes, type Notice } from '../model/input.ts';
import type { Session } from '../model/session.ts';
import { emptyCache } from './empty-cache.ts';
import { expiredStates } from './expiry.ts';
import { filterHistory, mendHistory } from './filter-history.ts';
import { recoverLostRecords } from './mending/lost-records.ts';
import { strangersIn } from './mending/strangers.ts';
import { Archive } from './store/archive.ts';
import { writeBlob } from './store/blobs.ts';
import { blobFolder } from './store/layout.ts';
import type { ArchiveRecord, Expiry, HeldFile } from './store/records.ts';
import { filterOf } from './store/removed-prompts.ts';

// A removal is recorded first and carried out afterwards, so that the next run can finish it.

/** Titles of a session that stays, which stand in a transcript that goes. */
export interface KeptTitles {
  /** A transcript of the session that stays. */
  transcript: InputFile;
  titles: Session['entryTitles'];
}

interface Removal {
  keptTitles: KeptTitles[];
  /** The sources that it takes from. */
  sources: string[];
}

export interface ForgetRequest extends Removal {
  sessionIds: string[];
  /** Of files that name no session. */
  paths: string[];
  promptKeys: string[];
}

export interface ExpiryRequest extends Removal, Pick<Expiry, 'histories'> {
  sessions: { id: string; ended: number; files: InputFile[] }[];
  attachments: InputFile[];
}

async function keepTitles(archive: Archive, { transcript, titles }: KeptTitles): Promise<void> {
  const text = keptTitlesText(titles);
  const name = `titles-${shortHash(text)}.json`;
  const path = join(transcript.path, name);
  if (archive.files.has(path)) return;
  const stored = await writeBlob(archive.root, { path, generations: [] }, [Buffer.from(text)]);
  await archive.commit({
    type: 'file',
    path,
    relativePath: name,
    role: 'kept-titles',
    sessionId: transcript.sessionId,
    sources: transcript.sources ?? [],
    seen: '',
    generations: [{ ...stored, modified: latestBytes(transcript).modified }],
  });
}

/** What the recorded removals have yet to do. */
interface Remainder {
  removed: HeldFile[];
  /** The histories that still hold removed prompts. */
  unfiltered: HeldFile[];
}

function remainderOf(archive: Archive): Remainder {
  const expired = expiredStates(archive.expiry);
  const hasExpired = ({ path, seen }: HeldFile): boolean => {
    if (!expired.has(path)) return false;
    // A journal from a backup may still name a file whose folder has been deleted.
    return expired.get(path) === seen || !existsSync(join(archive.root, blobFolder(path)));
  };
  const files = [...archive.files.values()];
  return {
    removed: files.filter((held) => archive.isForgotten(held) || hasExpired(held)),
    unfiltered: files.filter((held) => held.filter !== filterOf(archive, held)),
  };
}

async function carryOut(
  archive: Archive,
  dataDir: string,
  { removed, unfiltered }: Remainder,
): Promise<Notice[]> {
  // The cache goes first. Once the files are gone, nothing would tell a later run to empty it.
  emptyCache(dataDir);
  const notices: Notice[] = [];
  for (const history of unfiltered) notices.push(...(await filterHistory(archive, history)));
  for (const held of removed) archive.remove(held);
  await archive.rewriteJournal();
  // A reader, which takes no lock, may have filled it again meanwhile.
  emptyCache(dataDir);
  return notices;
}

/** Carries out every removal that the archive records. The caller holds the lock. */
export async function finishRemoving(archive: Archive, dataDir: string): Promise<Notice[]> {
  const remainder = remainderOf(archive);
  const { removed, unfiltered } = remainder;
  if (removed.length + unfiltered.length === 0) return [];

  await archive.prepareToWrite();
  const notices: Notice[] = [];
  for (const history of unfiltered) notices.push(...(await mendHistory(archive, history)));
  return [...notices, ...(await carryOut(archive, dataDir, remainder))];
}

/** Records a removal and carries it out. It first mends whatever could hide a part of it. */
async function remove(
  dataDir: string,
  { keptTitles }: Removal,
  recordFor: (archive: Archive) => ArchiveRecord,
): Promise<Notice[]> {
  const archive = new Archive(dataPaths(dataDir).archive);
  archive.readFolders();
  await archive.prepareToWrite();
  const notices = await recoverLostRecords(archive, []);
  const histories = [...archive.files.values()].filter(({ role }) => role === 'history');
  for (const history of histories) notices.push(...(await mendHistory(archive, history)));
  for (const kept of keptTitles) await keepTitles(archive, kept);

  await archive.commit(recordFor(archive));
  // Even if the archive holds none of it, the cache may have sessions that were never captured.
  notices.push(...(await carryOut(archive, dataDir, remainderOf(archive))));
  await archive.finishWriting();
  return [...notices, ...strangersIn(archive.root)];
}

const hashed = (texts: readonly string[]): string[] => texts.map((text) => shortHash(text));

/** Removes sessions from the archive and the cache for good. The caller holds the lock. */
export function forget(dataDir: string, request: ForgetRequest): Promise<Notice[]> {
  return remove(dataDir, request, () => ({
    type: 'forget',
    sessions: request.sessionIds,
    files: hashed(request.paths),
    prompts: [],
    promptKeys: request.promptKeys,
    sources: hashed(request.sources),
  }));
}

function expiryWith({ expiry, files: held }: Archive, request: ExpiryRequest): Expiry {
  const asSeen = (files: readonly InputFile[]): Expiry['attachments'] =>
    files.flatMap(({ path }) => {
      const seen = held.get(path)?.seen;
      return seen === undefined ? [] : { path, seen };
    });
  const sessions = request.sessions.map(({ id, ended, files }) => ({
    id,
    ended,
    files: asSeen(files),
    sources: unique(files.flatMap(({ sources = [] }) => sources)),
  }));
  const renewed = new Set(request.histories.map(({ path }) => path));
  const otherHistories = expiry.histories.filter(({ path }) => !renewed.has(path));
  const stillAtSource = expiry.attachments.filter(({ path }) => existsSync(path));
  return {
    type: 'expiry',
    sessions: [...expiry.sessions, ...sessions],
    attachments: [...stillAtSource, ...asSeen(request.attachments)],
    histories: [...otherHistories, ...request.histories],
    sources: unique([...expiry.sources, ...hashed(request.sources)]),
  };
}

/** Removes sessions until they are resumed. The caller holds the lock, and has just captured. */
export function expire(dataDir: string, request: ExpiryRequest): Promise<Notice[]> {
  return remove(dataDir, request, (archive) => expiryWith(archive, request));
}
