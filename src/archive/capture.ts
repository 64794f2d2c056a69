import pMap from 'p-map';
import { streamBytes } from '../agents/shared/stored.ts';
import { unique } from '../base/collections.ts';
import { errorCode, unreadable } from '../base/errors.ts';
import type { InputFile, Notice, Progress, StoredBytes } from '../model/input.ts';
import type { Archive } from './archive.ts';
import { digestOf, extendBlob, writeBlob } from './blobs.ts';
import { rememberedHistory } from './forgotten-prompts.ts';
import type { Generation } from './journal.ts';

/** A file, and the sources through which it was found. */
export interface FoundFile extends InputFile {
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

/** Changes whenever the source file does. The journal records it as `seen`. */
export function stateOf(file: InputFile): string {
  return file.generations.map(({ fingerprint }) => fingerprint).join(' ');
}

/** Stores one state of a file, and gives the generations that the file has after that. */
async function storeBytes(
  archive: Archive,
  file: InputFile,
  held: Generation[],
  bytes: StoredBytes,
): Promise<Generation[]> {
  const filtered = file.role === 'history' && archive.forgettings.length > 0;
  const content = (): AsyncIterable<Buffer> =>
    filtered ? rememberedHistory(file, bytes, archive.forgettings) : streamBytes(bytes);
  const { modified } = bytes;
  const last = held.at(-1);
  if (last && archive.isIntact(last)) {
    const { sha256, more } = await digestOf(content(), last.bytes);
    const beginsAlike = sha256 === last.sha256;
    if (beginsAlike && !more) return held;
    if (beginsAlike && APPENDED.has(file.role)) {
      const extended = await extendBlob(archive.root, last, content());
      if (extended) return [...held.slice(0, -1), { ...extended, modified }];
    }
  }
  const fresh = await writeBlob(archive.root, file.path, content());
  // A generation whose blob was lost is replaced when the source still has the same bytes.
  const kept = last?.sha256 === fresh.sha256 ? held.slice(0, -1) : held;
  return [...kept, { ...fresh, modified }];
}

async function captureFile(archive: Archive, file: FoundFile): Promise<void> {
  const before = archive.files.get(file.path);
  let generations = before?.generations ?? [];
  for (const bytes of file.generations) {
    // Another archive's generations are known by their hashes, and need not be read again.
    if (generations.some(({ sha256 }) => sha256 === bytes.fingerprint)) continue;
    generations = await storeBytes(archive, file, generations, bytes);
  }
  const { path, relativePath, role, sessionId, cwd } = file;
  const sources = unique([...(before?.sources ?? []), ...file.sources]);
  archive.commit({
    type: 'file',
    path,
    relativePath,
    role,
    sessionId,
    cwd,
    sources,
    seen: stateOf(file),
    generations,
  });
}

function isCurrent(archive: Archive, file: FoundFile): boolean {
  const held = archive.files.get(file.path);
  if (held?.seen !== stateOf(file)) return false;
  const hasAllSources = file.sources.every((source) => held.sources.includes(source));
  const last = held.generations.at(-1);
  return hasAllSources && last !== undefined && archive.isIntact(last);
}

/** A source that cannot be read is skipped, but an archive that cannot be written stops the run. */
function isSourceFault(error: unknown, file: InputFile): boolean {
  const path = error instanceof Error && 'path' in error ? error.path : undefined;
  const isInSource = file.generations.some(({ location }) => location === path);
  const isBadGzip = errorCode(error)?.startsWith('Z_') === true;
  return isInSource || isBadGzip;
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
      await captureFile(archive, file);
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
