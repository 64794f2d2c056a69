import { createHash } from 'node:crypto';

/**
 * A short, stable name for some content: the first 64 bits of the SHA-256 of its pieces, each
 * followed by a zero byte. Archives hold these names, so the recipe must not change.
 */
export function shortHash(...pieces: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const piece of pieces) hash.update(piece).update('\0');
  return hash.digest('hex').slice(0, 16);
}
