import { createHash, hash } from 'node:crypto';

/** A short, stable name for some content: 64 bits of the SHA-256 of its pieces, each followed by a zero byte. */
export function shortHash(...pieces: readonly string[] | [Uint8Array]): string {
  const [first] = pieces;
  // For the many short texts, setting up a `Hash` takes longer than hashing.
  const digest =
    typeof first === 'object'
      ? createHash('sha256').update(first).update('\0').digest('hex')
      : hash('sha256', `${pieces.join('\0')}\0`);
  return digest.slice(0, 16);
}
