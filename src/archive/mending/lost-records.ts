import { existsSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import { dirname, join, posix } from 'node:path';
import { agentFor } from '../../agents/choose.ts';
import { AGENTS } from '../../agents/list.ts';
import { allowlistOf } from '../../agents/shared/allowlist.ts';
import { deleteIfEmpty } from '../../base/erase.ts';
import { isBadGzip } from '../../base/errors.ts';
import { OWNER_ONLY } from '../../base/file-modes.ts';
import { type InputFile, isTranscript, type Notice } from '../../model/input.ts';
import type { Archive } from '../store/archive.ts';
import { clearBegun, readBegun } from '../store/begun.ts';
import { blobFolder, listBlobs, parseBlobName, SET_ASIDE_FOLDER } from '../store/layout.ts';
import type { HeldFile } from '../store/records.ts';
import { mendFile } from './mend-file.ts';

// A folder of blobs has no record at all after a kill, or when format 1 has lost its journal. In
// the second case, its name is a hash of the file's path, and each blob keeps the file's name.

type Place = Pick<HeldFile, 'path' | 'relativePath' | 'sources' | 'discovered'>;

const RULES = AGENTS.flatMap(({ home, looseFiles }) => [...(home?.files ?? []), ...looseFiles]);

/** Where a file lay. It is found if it lay beside a known one, and is otherwise made up. */
function placeOf(archive: Archive, folder: string, name: string, known: readonly Place[]): Place {
  const beside = (other: Place): string => join(dirname(other.path), name);
  const neighbour = known.find((other) => blobFolder(beside(other)) === folder);
  if (neighbour) {
    const relativePath = posix.join(posix.dirname(neighbour.relativePath), name);
    const { sources, discovered } = neighbour;
    return { path: beside(neighbour), relativePath, sources, discovered };
  }
  const kind = allowlistOf(RULES).classify(name);
  const isAtTop = kind !== undefined && !isTranscript(kind);
  return {
    path: join(archive.root, 'recovered', posix.basename(folder), name),
    relativePath: isAtTop ? name : `projects/recovered/${name}`,
    sources: [...new Set(known.flatMap(({ sources }) => sources))],
    discovered: true,
  };
}

/** Undefined when nothing shows what the blobs are, or whose. */
async function describeFolder(
  archive: Archive,
  folder: string,
  known: readonly Place[],
): Promise<HeldFile | undefined> {
  const [blob] = listBlobs(archive.root, folder);
  if (!blob) return undefined;
  const place = placeOf(archive, folder, parseBlobName(blob).fileName, known);
  const kind = allowlistOf(RULES).classify(place.relativePath);
  if (!kind) return undefined;
  const record: HeldFile = { type: 'file', ...place, ...kind, seen: '', generations: [] };
  if (!isTranscript(kind)) return record;

  const length = archive.blobSize({ blob }) ?? 0;
  const location = join(archive.root, blob);
  const bytes = { location, gzip: true, length, size: length, fingerprint: '', modified: '' };
  const file: InputFile = { ...place, ...kind, generations: [bytes], gone: true };
  try {
    const agent = await agentFor(file, bytes);
    Object.assign(record, await agent.identify(file), { agent: agent.id });
  } catch (error) {
    if (!isBadGzip(error)) throw error;
  }
  return record.sessionId ? record : undefined;
}

/** Moves a file or a folder out of the way, under a name that is free. */
async function setAside(root: string, from: string): Promise<string> {
  const folder = join(root, SET_ASIDE_FOLDER);
  await mkdir(folder, { recursive: true, mode: OWNER_ONLY.folder });
  for (let number = 1; ; number++) {
    const target = join(folder, `${number}-${posix.basename(from)}`);
    if (existsSync(target)) continue;
    await rename(join(root, from), target);
    return target;
  }
}

async function recoverFolder(
  archive: Archive,
  folder: string,
  known: readonly Place[],
): Promise<Notice[]> {
  const { root } = archive;
  const path = join(root, folder);
  const begun = readBegun(root, folder);
  const hasBlobs = listBlobs(root, folder).length > 0;
  if (!hasBlobs) clearBegun(root, folder);
  if (deleteIfEmpty(path)) return [];
  const file = begun && hasBlobs ? begun : await describeFolder(archive, folder, known);
  if (!file) {
    const message = 'Nothing shows whose this is, so it was set aside. gzip may still read it.';
    return [{ path: await setAside(root, folder), message }];
  }

  const ownFolder = join(root, blobFolder(file.path));
  if (ownFolder !== path) {
    await mkdir(dirname(ownFolder), { recursive: true, mode: OWNER_ONLY.folder });
    await rename(path, ownFolder);
  }
  const notices = await mendFile({ archive, file, copies: [] });
  clearBegun(root, folder);
  // What a kill left is no damage, and needs no word.
  return begun ? [] : notices;
}

/** Takes in every folder that has no record, or sets it aside. `found` is what the sources have. */
export async function recoverLostRecords(
  archive: Archive,
  found: readonly Place[],
): Promise<Notice[]> {
  const places = [...archive.files.values(), ...found];
  const onePerFolder = [...new Map(places.map((one) => [dirname(one.path), one])).values()];
  const notices: Notice[] = [];
  for (const file of archive.lostRecords) {
    if (file.startsWith('files/')) {
      notices.push(...(await recoverFolder(archive, posix.dirname(file), onePerFolder)));
    } else {
      const message =
        'Both copies of this record of a removal are damaged. What it removed may return.';
      notices.push({ path: await setAside(archive.root, file), message });
    }
  }
  archive.lostRecords.clear();
  return notices;
}
