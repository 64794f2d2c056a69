import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { type FileHandle, mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { OWNER_ONLY } from '../base/file-modes.ts';
import { shortHash } from '../base/hash.ts';
import { baseName } from '../base/paths.ts';
import type { Generation } from './journal.ts';

type Content = AsyncIterable<Buffer>;
type Stored = Omit<Generation, 'modified'>;

const GZIP_OPTIONS = { level: 3, chunkSize: 256 * 1024 };

/** The folder, from the archive's root, that holds every generation of one file. */
export function blobFolder(path: string): string {
  const hash = shortHash(path);
  return `files/${hash.slice(0, 2)}/${hash}`;
}

/** Never reuses a name. A blob that the journal has lost track of may be the only copy. */
export function newBlobName(root: string, path: string): string {
  const name = baseName(path)
    .replace(/[^\w.@-]/g, '_')
    .slice(-80);
  for (let number = 1; ; number++) {
    const blob = `${blobFolder(path)}/${number}-${name}.gz`;
    if (!existsSync(join(root, blob))) return blob;
  }
}

/** The SHA-256 of at most `limit` bytes, and whether any follow. */
export async function digestOf(
  content: Content,
  limit = Infinity,
): Promise<{ sha256: string; more: boolean }> {
  const hash = createHash('sha256');
  let left = limit;
  for await (const chunk of content) {
    hash.update(chunk.subarray(0, left));
    left -= chunk.length;
    if (left < 0) break;
  }
  return { sha256: hash.digest('hex'), more: left < 0 };
}

/** Writes content into a file from a position on, and gives the position after it. */
async function writeFrom(file: FileHandle, start: number, content: Content): Promise<number> {
  let position = start;
  for await (const chunk of content) {
    // On a disk that is nearly full, a write may take only part of its bytes.
    let rest = chunk;
    while (rest.length > 0) {
      const { bytesWritten } = await file.write(rest, 0, rest.length, position);
      rest = rest.subarray(bytesWritten);
      position += bytesWritten;
    }
  }
  return position;
}

/**
 * Compresses what follows the bytes already held, and appends it as a further gzip member.
 * `gzip -d` reads all members as one file. Gives undefined, and leaves the blob as it was, when the
 * content turns out not to begin with the bytes held.
 */
export async function extendBlob(
  root: string,
  held: Stored,
  content: Content,
): Promise<Stored | undefined> {
  const wholeHash = createHash('sha256');
  const heldPartHash = createHash('sha256');
  let bytes = 0;
  async function* newBytes(): AsyncGenerator<Buffer> {
    for await (const chunk of content) {
      const heldLength = Math.max(0, held.bytes - bytes);
      wholeHash.update(chunk);
      heldPartHash.update(chunk.subarray(0, heldLength));
      bytes += chunk.length;
      if (heldLength < chunk.length) yield chunk.subarray(heldLength);
    }
  }

  const path = join(root, held.blob);
  await mkdir(dirname(path), { recursive: true, mode: OWNER_ONLY.folder });
  const file = await open(path, held.blobBytes > 0 ? 'r+' : 'w', OWNER_ONLY.file);
  try {
    // A crash may have left more than was committed.
    await file.truncate(held.blobBytes);
    const append = (member: Content): Promise<number> => writeFrom(file, held.blobBytes, member);
    const blobBytes = await pipeline(newBytes(), createGzip(GZIP_OPTIONS), append);

    const continues = held.bytes === 0 || heldPartHash.digest('hex') === held.sha256;
    if (!continues) await file.truncate(held.blobBytes);
    await file.datasync();
    if (!continues) return undefined;
    return { blob: held.blob, blobBytes, bytes, sha256: wholeHash.digest('hex') };
  } finally {
    await file.close();
  }
}

export async function writeBlob(root: string, path: string, content: Content): Promise<Stored> {
  const empty = { blob: newBlobName(root, path), blobBytes: 0, bytes: 0, sha256: '' };
  const stored = await extendBlob(root, empty, content);
  if (!stored) throw new Error('An empty blob always continues.');
  return stored;
}
