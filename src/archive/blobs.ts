import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { createGzip } from 'node:zlib';
import { OWNER_ONLY } from '../base/file-modes.ts';
import { shortHash } from '../base/hash.ts';
import { baseName } from '../base/paths.ts';
import type { Generation } from './journal.ts';

type Content = AsyncIterable<Buffer>;
type Stored = Omit<Generation, 'modified'>;

/** The folder, from the archive's root, that holds every generation of one file. */
export function blobFolder(path: string): string {
  const hash = shortHash(path);
  return `files/${hash.slice(0, 2)}/${hash}`;
}

/** Never the name of an existing blob: one that the journal has lost track of may be the only copy. */
export function newBlobName(root: string, path: string): string {
  const name = baseName(path).replace(/[^\w.@-]/g, '_');
  for (let number = 1; ; number++) {
    const blob = `${blobFolder(path)}/${number}-${name.slice(-80)}.gz`;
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
    if ((left -= chunk.length) < 0) break;
  }
  return { sha256: hash.digest('hex'), more: left < 0 };
}

/**
 * Adds what follows the bytes already held as a further gzip member, which `gzip -d` reads as one file.
 * Gives undefined when the content turns out not to begin with those bytes.
 */
export async function extendBlob(
  root: string,
  held: Stored,
  content: Content,
): Promise<Stored | undefined> {
  const [whole, start] = [createHash('sha256'), createHash('sha256')];
  let bytes = 0;
  async function* added(): AsyncGenerator<Buffer> {
    for await (const chunk of content) {
      const known = Math.max(0, held.bytes - bytes);
      whole.update(chunk);
      start.update(chunk.subarray(0, known));
      bytes += chunk.length;
      if (known < chunk.length) yield chunk.subarray(known);
    }
  }

  const path = join(root, held.blob);
  await mkdir(dirname(path), { recursive: true, mode: OWNER_ONLY.folder });
  const file = await open(path, held.blobBytes > 0 ? 'r+' : 'w', OWNER_ONLY.file);
  let { blobBytes } = held;
  try {
    await file.truncate(blobBytes);
    await pipeline(
      added(),
      createGzip({ level: 3, chunkSize: 1 << 18 }),
      async (members: Content) => {
        for await (const piece of members) {
          for (let done = 0; done < piece.length;) {
            const { bytesWritten } = await file.write(piece, done, piece.length - done, blobBytes);
            done += bytesWritten;
            blobBytes += bytesWritten;
          }
        }
      },
    );
    const continues = held.bytes === 0 || start.digest('hex') === held.sha256;
    if (!continues) await file.truncate(held.blobBytes);
    await file.datasync();
    return continues
      ? { blob: held.blob, blobBytes, bytes, sha256: whole.digest('hex') }
      : undefined;
  } finally {
    await file.close();
  }
}

export async function writeBlob(root: string, path: string, content: Content): Promise<Stored> {
  const stored = await extendBlob(
    root,
    { blob: newBlobName(root, path), blobBytes: 0, bytes: 0, sha256: '' },
    content,
  );
  if (!stored) throw new Error('An empty blob always continues.');
  return stored;
}
