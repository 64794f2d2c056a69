import { splitText } from '../base/text.ts';
import type { IndexCoverage } from '../config/choices.ts';
import type { Part } from '../model/parts.ts';
import type { EventType } from '../model/session.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { sliceItems } from '../session/display/pages.ts';
import { hasFailed, passageOf, roleOf } from '../session/display/passages.ts';
import { partText } from '../session/part-text.ts';
import type { SearchRecord } from './index-format.ts';

/** How much of each end of a tool's output the default index takes. */
export const OUTPUT_END_LENGTH = 200;
/** The browser loads a hit's whole record to show an excerpt of it. */
const RECORD_LENGTH = 64_000;
/**
 * Encoded data, which nobody searches for and which has more distinct words than any prose. Its
 * first 40 characters are captured, and stay in the index.
 */
const BLOB = /(?<![\w+/=-])([\w+/=-]{40})(?=[\w+/=-]*\d)[A-Za-z\d+/=]{200,}/g;
const UNINDEXED_EVENTS: EventType[] = ['mode', 'damaged', 'unknown'];

/** What the default index takes of a part. */
function shortenedText(part: Part): string {
  if (part.kind === 'diff') {
    // The unchanged lines are left out, since they repeat what was read from the file.
    const lines = part.hunks.flatMap((hunk) => hunk.lines);
    return lines.filter((line) => /^[+-]/.test(line)).join('\n');
  }
  const text = partText(part);
  if (part.role !== 'output' || text.length <= 3 * OUTPUT_END_LENGTH) return text;
  // Each end loses the word that the cut went through.
  const head = text.slice(0, OUTPUT_END_LENGTH).replace(/(?<=\s)\S{1,80}$/, '');
  const tail = text.slice(-OUTPUT_END_LENGTH).replace(/^\S{1,80}(?=\s)/, '');
  return `${head} … ${tail}`;
}

export interface RecordOptions {
  coverage: IndexCoverage;
  project: string;
  dayOf: (time: string) => string;
}

/** One record for each message, call and event of a session. */
export function* sessionRecords(
  opened: OpenSession,
  { coverage, project, dayOf }: RecordOptions,
): Generator<SearchRecord> {
  const textOf = coverage === 'all' ? partText : shortenedText;
  const items = opened.layout.pages.flatMap(({ slices }) => slices.flatMap(sliceItems));
  for (const item of items) {
    if (item.kind === 'event' && UNINDEXED_EVENTS.includes(item.type)) continue;
    const text = passageOf(item, opened.viewOf, textOf).replace(BLOB, '$1…');
    if (text.trim() === '') continue;

    const url = opened.urlOf(item);
    const facets = {
      project,
      role: roleOf(item),
      tool: item.kind === 'call' ? item.name : undefined,
      model: item.facts.model,
      branch: item.facts.branch,
      failed: hasFailed(item) ? 'yes' : undefined,
      day: item.timestamp && dayOf(item.timestamp),
    };
    const unsettled = item.kind === 'call' && item.outcome === 'unanswered';
    for (const piece of splitText(text, RECORD_LENGTH)) {
      yield { url, text: piece, facets, unsettled };
    }
  }
}
