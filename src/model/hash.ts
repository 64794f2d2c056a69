import { createHash } from 'node:crypto';

/** A short, stable name for some content: 64 bits of its SHA-256. */
export function shortHash(...pieces: readonly (string | Uint8Array)[]): string {
  const hash = createHash('sha256');
  for (const piece of pieces) hash.update(piece).update('\0');
  return hash.digest('hex').slice(0, 16);
}
