import { plural } from '../../base/format.ts';
import { countLines } from '../../base/text.ts';
import { escapeHtml, html, joinHtml, type SafeHtml } from './safe-html.ts';

/** Text longer than `limit` lines shows `head` and `tail` of them. */
export interface FoldSize {
  limit: number;
  head: number;
  tail: number;
}

export const PROMPT_FOLD: FoldSize = { limit: 14, head: 7, tail: 3 };
export const OUTPUT_FOLD: FoldSize = { limit: 44, head: 20, tail: 12 };
export const NEVER_FOLDED: FoldSize = { limit: Infinity, head: 0, tail: 0 };
export const REPLY_FOLD: FoldSize = { limit: 200, head: 100, tail: 30 };

/** About where prose wraps. A long line counts as the several that it fills. */
const LINE_WIDTH = 100;

/**
 * A fold that hides some content. Its label is an attribute, so that it is no part of the text
 * that is copied, searched or highlighted.
 */
export function more(label: string, hidden: SafeHtml): SafeHtml {
  const summary = html`<summary aria-label="${escapeHtml(label)}"></summary>`;
  return html`<details class="more">${summary}${hidden}</details>`;
}

export function moreLines(text: string, hidden: SafeHtml): SafeHtml {
  const lines = countLines(text);
  return more(lines > 2 ? plural(lines, 'more line') : 'Show the rest', hidden);
}

/** Where a row that begins at `start` ends: after the next space, if one comes soon enough. */
function rowEnd(text: string, start: number, width: number): number {
  const full = start + width;
  const following = text.slice(full, full + width * 2);
  const space = following.indexOf(' ');
  if (space >= 0) return full + space + 1;
  // A redaction mark stays whole, and so does a character that takes two code units.
  const restOfMark = /^[^⟦⟧]*⟧/.exec(following)?.[0];
  if (restOfMark) return full + restOfMark.length;
  return /^[\uDC00-\uDFFF]/.test(following) ? full + 1 : full;
}

/**
 * Where each row of a text begins once it is wrapped. A row is a line, or a piece of a line that
 * is over four times the width.
 */
function rowStarts(text: string, width: number): number[] {
  const starts: number[] = [];
  let start = 0;
  while (start < text.length) {
    starts.push(start);
    const lineFeed = text.indexOf('\n', start);
    const lineEnd = lineFeed < 0 ? text.length : lineFeed + 1;
    while (lineEnd - start > width * 4) {
      start = rowEnd(text, start, width);
      starts.push(start);
    }
    start = lineEnd;
  }
  return starts;
}

/** Where the middle of a long text begins and ends. Text that never wraps is cut between lines. */
function middleOf(
  text: string,
  { limit, head, tail }: FoldSize,
  wraps: boolean,
): { start: number; end: number } | undefined {
  // A text this short has too few rows, or nearly all of them are empty.
  if (text.length < limit * 2) return undefined;
  const starts = rowStarts(text, wraps ? LINE_WIDTH : Infinity);
  if (starts.length <= limit) return undefined;
  return { start: starts[head] ?? 0, end: starts.at(-tail) ?? 0 };
}

/** Renders a text in one piece, or in three with the middle one folded. */
export function folded(
  text: string,
  size: FoldSize,
  wraps: boolean,
  render: (start: number, end: number) => SafeHtml,
): SafeHtml {
  const middle = middleOf(text, size, wraps);
  if (!middle) return render(0, text.length);
  const { start, end } = middle;
  return joinHtml(
    render(0, start),
    moreLines(text.slice(start, end), render(start, end)),
    render(end, text.length),
  );
}
