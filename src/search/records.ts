import { splitText } from '../base/text.ts';
import type { IndexCoverage } from '../config/choices.ts';
import type { Part } from '../model/parts.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { sliceItems } from '../session/display/pages.ts';
import { hasFailed, passageOf, roleOf } from '../session/display/passages.ts';
import { partText } from '../session/part-text.ts';
import type { SearchRecord } from './index-format.ts';

/** How much of each end of a tool's output the default index takes. */
export const OUTPUT_END_LENGTH = 200;
/** The browser loads a hit's whole record to show an excerpt of it. */
const RECORD_LENGTH = 64_000;
/** Encoded data, which nobody searches for and which has more distinct words than any prose. */
const BLOB = /(?<![\w+/=-])([\w+/=-]{40})(?=[\w+/=-]*\d)[A-Za-z\d+/=]{200,}/g;
const BLOB_STRIDE = 100;
const BLOB_STRETCH = new RegExp(`[A-Za-z\\d+/=]{${BLOB_STRIDE}}`, 'y');

function withoutBlobs(text: string): string {
  // Any blob covers one of these stretches, and trying only those is many times faster than searching.
  for (let at = 0; at < text.length; at += BLOB_STRIDE) {
    BLOB_STRETCH.lastIndex = at;
    if (BLOB_STRETCH.test(text)) return text.replace(BLOB, '$1…');
  }
  return text;
}

function headAndTail(part: Part): string {
  // Of a diff, only the changed lines: those around them were read before.
  if (part.kind === 'diff')
    return part.hunks.flatMap(({ lines }) => lines.filter((line) => /^[+-]/.test(line))).join('\n');
  const text = partText(part);
  if (part.role !== 'output' || text.length <= 3 * OUTPUT_END_LENGTH) return text;
  const [head, tail] = [text.slice(0, OUTPUT_END_LENGTH), text.slice(-OUTPUT_END_LENGTH)];
  return `${head.replace(/(?<=\s)\S{1,80}$/, '')} … ${tail.replace(/^\S{1,80}(?=\s)/, '')}`;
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
  for (const item of opened.layout.pages.flatMap(({ slices }) => slices.flatMap(sliceItems))) {
    if (item.kind === 'event' && ['mode', 'damaged', 'unknown'].includes(item.type)) continue;
    const text = withoutBlobs(
      passageOf(item, opened.viewOf, coverage === 'all' ? partText : headAndTail),
    );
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
    const pieces = text.trim() === '' ? [] : splitText(text, RECORD_LENGTH);
    for (const piece of pieces) yield { url: opened.urlOf(item), text: piece, facets, unsettled };
  }
}
