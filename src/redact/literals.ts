import { chunks, groupBy } from '../base/collections.ts';
import { escapeRegExp } from '../base/text.ts';
import type { Finding } from './rules/finding.ts';

// A regular expression has a limit to its size. So the patterns find only the starts of the values,
// and each takes only so many starts.
const START_LENGTH = 6;
const STARTS_PER_PATTERN = 500;

/** Finds the keys of a map from values to their kinds. Each must have six characters or more. */
export function literalFinder(
  kinds: ReadonlyMap<string, string>,
): (text: string) => Generator<Finding> {
  const byStart = groupBy(kinds, ([value]) => value.slice(0, START_LENGTH));
  const patterns = chunks([...byStart.keys()], STARTS_PER_PATTERN).map(
    (starts) => new RegExp(starts.map(escapeRegExp).join('|'), 'g'),
  );
  return function* find(text) {
    for (const pattern of patterns) {
      pattern.lastIndex = 0;
      for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
        const start = match.index;
        const candidates = byStart.get(match[0]) ?? [];
        const found = candidates.filter(([value]) => text.startsWith(value, start));
        const longest = Math.max(1, ...found.map(([value]) => value.length));
        pattern.lastIndex = start + longest;
        for (const [value, kind] of found) yield { start, end: start + value.length, kind };
      }
    }
  };
}
