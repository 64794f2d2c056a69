import { createHash } from 'node:crypto';

/**
 * @param {string} seed
 * @param {number} length At most 64.
 * @returns {string}
 */
export function hexFrom(seed, length) {
  return createHash('sha256').update(seed).digest('hex').slice(0, length);
}

/**
 * A UUID that looks random and is the same on every run.
 * @param {string} seed
 * @returns {string}
 */
export function uuidFrom(seed) {
  return hexFrom(seed, 30).replace(/^(.{8})(.{4})(.{3})(.{3})/, '$1-$2-4$3-a$4-');
}
