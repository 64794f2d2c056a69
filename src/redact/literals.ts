import { chunks, groupBy } from '../base/collections.ts';
import { escapeRegExp } from '../base/text.ts';
import type { Finding } from './rules/finding.ts';

// A regular expression has a limit to its size, so only the starts of the values are in one, and only so many.
const START_LENGTH = 6;
const STARTS_PER_PATTERN = 500;

/** Finds every occurrence of some values, of any number and of any length from six on. The map gives each one's kind. */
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
        const found =
          byStart.get(match[0])?.filter(([value]) => text.startsWith(value, start)) ?? [];
        pattern.lastIndex = start + Math.max(1, ...found.map(([value]) => value.length));
        for (const [value, kind] of found) yield { start, end: start + value.length, kind };
      }
    }
  };
}
