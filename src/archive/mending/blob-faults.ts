import { streamBytes } from '../../agents/shared/stored.ts';
import { errorCode, errorMessage, isBadGzip } from '../../base/errors.ts';
import type { Archive } from '../store/archive.ts';
import { digestOf } from '../store/blobs.ts';
import { blobFolder, listBlobs } from '../store/layout.ts';
import type { Generation } from '../store/records.ts';

/** Whether an error in reading a blob says that it is damaged or missing. */
export function isLostBlob(error: unknown): boolean {
  return isBadGzip(error) || errorCode(error) === 'ENOENT';
}

/** What is wrong with a blob, as far as shows without reading it. */
export function sizeFault(archive: Archive, generation: Generation): string | undefined {
  const size = archive.blobSize(generation);
  if (size === undefined) return 'it is missing';
  if (size < generation.blobBytes) return 'it is cut short';
  return size > generation.blobBytes ? 'it is longer than its record says' : undefined;
}

/** What is wrong with the committed part of a blob. */
export async function contentFault(
  archive: Archive,
  generation: Generation,
): Promise<string | undefined> {
  try {
    const { sha256 } = await digestOf(streamBytes(archive.bytesOf(generation)));
    return sha256 === generation.sha256 ? undefined : 'its SHA-256 differs';
  } catch (error) {
    // A blob that we may not read, or a disk that does not answer, is no reason to replace it.
    if (!isLostBlob(error)) throw error;
    return errorMessage(error);
  }
}

/** The blobs in a file's folder that none of its generations names. */
export function unnamedBlobs(
  archive: Archive,
  path: string,
  generations: readonly Generation[],
): string[] {
  const named = new Set(generations.map(({ blob }) => blob));
  return listBlobs(archive.root, blobFolder(path)).filter((blob) => !named.has(blob));
}
