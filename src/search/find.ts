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

/**
 * Searches all that was said, and all tool input and output. Hits come as they are found: the best
 * first when the matcher has terms, and otherwise in order.
 */
export function* findHits(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  matcher: Matcher,
  keeps: (passage: Passage) => boolean,
): Generator<Hit> {
  preparePassages(catalog, sessions);
  const passages = matcher.terms
    ? rankedPassages(catalog, sessions, matcher.terms)
    : allPassages(catalog, sessions);
  for (const passage of passages) {
    if (!keeps(passage)) continue;
    const matches = matcher.matches(passage.text);
    if (matches.length > 0) yield { ...passage, matches };
  }
}

/** Every line of a hit, each with its share of the matches. A phrase may span several lines. */
function splitLines({ text, matches }: Hit): HitLine[] {
  const lines: HitLine[] = [];
  let lineStart = 0;
  let nextMatch = 0;
  for (const line of text.split('\n')) {
    const lineEnd = lineStart + line.length;
    const lineMatches: Match[] = [];
    let match = matches[nextMatch];
    while (match && match.start <= lineEnd) {
      const start = Math.max(match.start - lineStart, 0);
      const end = Math.min(match.end - lineStart, line.length);
      lineMatches.push({ start, end });

      const continuesOnNextLine = match.end > lineEnd + 1;
      if (continuesOnNextLine) break;
      nextMatch += 1;
      match = matches[nextMatch];
    }
    lines.push({ number: lines.length + 1, text: line, matches: lineMatches });
    lineStart = lineEnd + 1;
  }
  return lines;
}

/** The lines that hold a hit's matches, with `context` lines on each side. */
export function linesOf(hit: Hit, context: number): HitLine[] {
  const lines = splitLines(hit);
  return lines.filter((_, index) => {
    const nearby = lines.slice(Math.max(0, index - context), index + context + 1);
    return nearby.some(({ matches }) => matches.length > 0);
  });
}
