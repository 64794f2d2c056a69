import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import { entriesIn } from '../../base/folders.ts';
import { shortHash } from '../../base/hash.ts';
import { baseName } from '../../base/paths.ts';
import type { ArchiveRecord, HeldFile } from './records.ts';

// Where things lie in an archive. Paths are from its root, with forward slashes. Whatever has
// another name, such as a file manager's `.DS_Store`, is not ours and is passed over.

export const JOURNAL = 'journal.jsonl';
const FORGOTTEN_FOLDER = 'forgotten';
export const SET_ASIDE_FOLDER = 'set-aside';
export const DAMAGED_SUFFIX = '.damaged';
const FILE_RECORD = 'file.json';
export const EXPIRY_RECORD = 'expired.json';
const BLOB_NAME = /^(\d+)-([\w.@-]*)\.gz$/;

function filesIn(root: string, folder: string, pattern: RegExp): string[] {
  const path = join(root, folder);
  if (!existsSync(path)) return [];
  const names = readdirSync(path).filter((name) => pattern.test(name));
  return names.map((name) => `${folder}/${name}`);
}

/** The folder that holds every generation of one file, and its record. */
export function blobFolder(path: string): string {
  const hash = shortHash(path);
  return `files/${hash.slice(0, 2)}/${hash}`;
}

function foldersIn(root: string, folder: string, pattern: RegExp): string[] {
  const subfolders = entriesIn(join(root, folder)).filter((entry) => !entry.isFile());
  return subfolders.filter(({ name }) => pattern.test(name)).map(({ name }) => `${folder}/${name}`);
}

export function listBlobFolders(root: string): string[] {
  const groups = foldersIn(root, 'files', /^[0-9a-f]{2}$/);
  return groups.flatMap((group) => foldersIn(root, group, /^[0-9a-f]{16}$/));
}

/** A blob's number in its folder, and what it keeps of the file's name. */
export function parseBlobName(blob: string): { number: number; fileName: string } {
  const [, number = '0', fileName = ''] = BLOB_NAME.exec(posix.basename(blob)) ?? [];
  return { number: Number(number), fileName };
}

/** Oldest first. */
export function listBlobs(root: string, folder: string): string[] {
  const blobs = filesIn(root, folder, BLOB_NAME);
  return blobs.sort((a, b) => parseBlobName(a).number - parseBlobName(b).number);
}

export function listDamagedBlobs(root: string, folder: string): string[] {
  return filesIn(root, folder, /\.gz\.damaged$/);
}

/** The file that a blob is for. */
export type Owner = Pick<HeldFile, 'path' | 'generations'>;

/** Never gives a name that is taken. A blob that no record names may be the only copy. */
export function newBlobName(root: string, { path, generations }: Owner): string {
  const name = baseName(path)
    .replace(/[^\w.@-]/g, '_')
    .slice(-80);
  for (let number = 1; ; number++) {
    const blob = `${blobFolder(path)}/${number}-${name}.gz`;
    const isOnDisk = [blob, blob + DAMAGED_SUFFIX].some((one) => existsSync(join(root, one)));
    const isNamed = generations.some((generation) => generation.blob === blob);
    if (!isOnDisk && !isNamed) return blob;
  }
}

export function recordFileIn(folder: string): string {
  return `${folder}/${FILE_RECORD}`;
}

/** Beside its line in the journal, each record has a file of its own. */
export function recordFileOf(record: ArchiveRecord): string {
  switch (record.type) {
    case 'file':
      return recordFileIn(posix.dirname(record.generations[0]?.blob ?? ''));
    case 'forget':
      return `${FORGOTTEN_FOLDER}/${shortHash(JSON.stringify(record))}.json`;
    case 'expiry':
      return EXPIRY_RECORD;
  }
}

export function listForgettingFiles(root: string): string[] {
  return filesIn(root, FORGOTTEN_FOLDER, /^[0-9a-f]{16}\.json$/);
}

/** Where records should be, going by the folders alone. */
export function listRecordFiles(root: string): string[] {
  const expiry = existsSync(join(root, EXPIRY_RECORD)) ? [EXPIRY_RECORD] : [];
  return [...listForgettingFiles(root), ...expiry, ...listBlobFolders(root).map(recordFileIn)];
}
