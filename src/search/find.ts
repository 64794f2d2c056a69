import type { Catalog } from '../catalog/catalog.ts';
import type { SessionSummary } from '../model/summary.ts';
import type { Matcher } from './matcher.ts';
import { allPassages, type Passage, preparePassages, rankedPassages } from './passages.ts';
import type { Match } from './query.ts';

export interface Hit extends Passage {
  matches: Match[];
}

export interface HitLine {
  /** Counts from 1 in its passage. */
  number: number;
  text: string;
  /** Empty for a line of context. */
  matches: Match[];
}

/** Searches all that was said, and all tool input and output. Hits come as they are found, the best first. */
export async function findHits(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  { terms, matches }: Matcher,
  keeps: (passage: Passage) => boolean,
): Promise<Iterable<Hit>> {
  await preparePassages(catalog, sessions);
  return (function* hits(): Generator<Hit> {
    for (const passage of terms
      ? rankedPassages(catalog, sessions, terms)
      : allPassages(catalog, sessions)) {
      const found = keeps(passage) ? matches(passage.text) : [];
      if (found.length > 0) yield { ...passage, matches: found };
    }
  })();
}

/** The lines that hold a hit's matches, with some around each. */
export function linesOf({ text, matches }: Hit, context: number): HitLine[] {
  let [offset, next] = [0, 0];
  const lines = text.split('\n').map((line, index): HitLine => {
    const [from, to] = [offset, offset + line.length];
    const own: Match[] = [];
    for (let match = matches[next]; match && match.start <= to; match = matches[++next]) {
      own.push({ start: Math.max(0, match.start - from), end: Math.min(to, match.end) - from });
      if (match.end > to + 1) break;
    }
    offset = to + 1;
    return { number: index + 1, text: line, matches: own };
  });
  return lines.filter((_, index) =>
    lines
      .slice(Math.max(0, index - context), index + context + 1)
      .some((near) => near.matches.length > 0),
  );
}
