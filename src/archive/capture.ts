import pMap from 'p-map';
import { agentByPath } from '../agents/choose.ts';
import { streamBytes } from '../agents/shared/stored.ts';
import { unique } from '../base/collections.ts';
import { isBadGzip, unreadable } from '../base/errors.ts';
import {
  type InputFile,
  type Notice,
  type Progress,
  stateOf,
  type StoredBytes,
} from '../model/input.ts';
import { sizeFault } from './mending/blob-faults.ts';
import { mendFile } from './mending/mend-file.ts';
import type { Archive } from './store/archive.ts';
import { clearBegun, noteBegun } from './store/begun.ts';
import { type Content, digestOf, extendBlob, writeBlob } from './store/blobs.ts';
import { blobFolder } from './store/layout.ts';
import type { Generation, HeldFile } from './store/records.ts';
import { filterOf, withoutRemovedPrompts } from './store/removed-prompts.ts';

/** A file that a source has now. */
export interface FoundFile extends InputFile, Pick<HeldFile, 'discovered' | 'origin'> {
  sources: string[];
}

export interface CaptureResult {
  /** How many files were new or had changed. */
  files: number;
  notices: Notice[];
}

/** Files that only grow. Any other change to a file is a new version of it, and is kept apart. */
const APPENDED = new Set(['transcript', 'agent', 'history']);
const FILES_AT_ONCE = 8;

/** Stores one state of a file, and gives the generations that the file has after that. */
async function storeBytes(
  archive: Archive,
  file: InputFile,
  held: Generation[],
  bytes: StoredBytes,
): Promise<Generation[]> {
  const content = (): Content => withoutRemovedPrompts(archive, file, streamBytes(bytes));
  const { modified } = bytes;
  const last = held.at(-1);
  if (last && APPENDED.has(file.role)) {
    const extended = await extendBlob(archive.root, last, content());
    if (extended?.bytes === last.bytes) return held;
    if (extended) return [...held.slice(0, -1), { ...extended, modified }];
  } else if (last && last.sha256 === (await digestOf(content())).sha256) {
    return held;
  }
  const fresh = await writeBlob(archive.root, { path: file.path, generations: held }, content());
  const placed = file.role === 'config' ? bytes.placed : undefined;
  return [...held, { ...fresh, modified, placed }];
}

/** The record of a file that was found, with what the archive has known of it so far. */
export function recordOf(archive: Archive, file: FoundFile): HeldFile {
  const before = archive.latest(file.path);
  const { path, relativePath, role, sessionId, cwd, container, origin } = file;
  return {
    type: 'file',
    path,
    relativePath,
    role,
    sessionId,
    cwd,
    worktree: before?.worktree,
    agent: agentByPath(file).id,
    container,
    origin,
    sources: unique([...(before?.sources ?? []), ...file.sources]),
    discovered: before?.discovered === true || file.discovered === true,
    seen: before?.seen ?? '',
    filter: filterOf(archive, file),
    generations: before?.generations ?? [],
  };
}

/** Gives a notice for any damage that it mended on the way. */
async function captureFile(archive: Archive, file: FoundFile): Promise<Notice[]> {
  const record = recordOf(archive, file);
  const isNew = record.generations.length === 0;
  if (isNew) noteBegun(archive.root, record);
  const copies = file.generations;
  const mended = await mendFile({ archive, file: record, copies, isCapturing: true });

  let generations = archive.files.get(file.path)?.generations ?? [];
  for (const bytes of copies) {
    // Another archive's generations are known by their hashes, and need not be read again.
    if (generations.some(({ sha256 }) => sha256 === bytes.fingerprint)) continue;
    generations = await storeBytes(archive, file, generations, bytes);
  }
  await archive.commit({ ...record, seen: stateOf(file), generations });
  if (isNew) clearBegun(archive.root, blobFolder(file.path));
  return mended;
}

/** Whether the archive has a file as its source does now. */
export function isCaptured(archive: Archive, file: FoundFile): boolean {
  const held = archive.files.get(file.path);
  if (held?.seen !== stateOf(file)) return false;
  return held.generations.every((generation) => !sizeFault(archive, generation));
}

function isCurrent(archive: Archive, file: FoundFile): boolean {
  const held = archive.files.get(file.path);
  const hasAllSources = file.sources.every((source) => held?.sources.includes(source));
  const isNewlyDiscovered = file.discovered === true && !held?.discovered;
  return hasAllSources && !isNewlyDiscovered && isCaptured(archive, file);
}

/** A source that cannot be read is skipped, but an archive that cannot be written stops the run. */
function isSourceFault(error: unknown, file: InputFile): boolean {
  const path = error instanceof Error && 'path' in error ? error.path : undefined;
  const isInSource = file.generations.some(({ location }) => location === path);
  return isInSource || isBadGzip(error);
}

/** Copies whatever is new in some files into the archive, and commits each once it is on disk. */
export async function capture(
  archive: Archive,
  found: readonly FoundFile[],
  progress?: Progress,
): Promise<CaptureResult> {
  const changed = found.filter((file) => !isCurrent(archive, file));
  const result: CaptureResult = { files: 0, notices: [] };
  if (changed.length === 0) return result;

  // A failure is held back until the other copies have ended. If it were thrown at once, the caller
  // would release the lock while they were still writing.
  const failures: unknown[] = [];
  const tryToCapture = async (file: FoundFile): Promise<void> => {
    if (failures.length > 0) return;
    try {
      result.notices.push(...(await captureFile(archive, file)));
      result.files += 1;
      progress?.('Capturing', result.files, changed.length);
    } catch (error) {
      if (isSourceFault(error, file)) {
        result.notices.push({ path: file.path, message: unreadable(error) });
      } else {
        failures.push(error);
      }
    }
  };

  await archive.prepareToWrite();
  await pMap(changed, tryToCapture, { concurrency: FILES_AT_ONCE });
  if (failures.length > 0) throw failures[0];
  await archive.finishWriting();
  return result;
}
