import { plural } from '../../base/format.ts';
import { countLines } from '../../base/text.ts';
import { escapeHtml, html, type SafeHtml } from './safe-html.ts';

/** Text longer than `limit` lines shows `head` and `tail` of them. */
export interface FoldSize {
  limit: number;
  head: number;
  tail: number;
}

export const PROMPT_FOLD: FoldSize = { limit: 14, head: 7, tail: 3 };
export const OUTPUT_FOLD: FoldSize = { limit: 44, head: 20, tail: 12 };
export const REPLY_FOLD: FoldSize = { limit: 200, head: 100, tail: 30 };

/** About where prose wraps. A long line counts as the several that it fills. */
const LINE_WIDTH = 100;

/** The label is an attribute, so that it is no part of the text that is copied, searched or highlighted. */
export function more(label: string, hidden: SafeHtml): SafeHtml {
  return html`<details class="more"><summary aria-label="${escapeHtml(label)}"></summary>${hidden}</details>`;
}

export function moreLines(text: string, hidden: SafeHtml): SafeHtml {
  const lines = countLines(text);
  return more(lines > 2 ? plural(lines, 'more line') : 'Show the rest', hidden);
}

/** Where each row of text begins once it is wrapped. */
function rowStarts(text: string, width: number): number[] {
  const starts = [];
  for (let start = 0; start < text.length;) {
    starts.push(start);
    const feed = text.indexOf('\n', start);
    const end = feed < 0 ? text.length : feed + 1;
    for (let rest = start; end - rest > width * 4;) {
      const space = text.slice(rest + width, end).indexOf(' ');
      if (space < 0) break;
      starts.push((rest += width + space + 1));
    }
    start = end;
  }
  return starts;
}

/** The positions at which a long text's middle begins and ends. Code is cut only between lines. */
export function foldPoints(
  text: string,
  { limit, head, tail }: FoldSize,
  wraps: boolean,
): [number, number] | undefined {
  if (text.length < limit * 2) return undefined;
  const starts = rowStarts(text, wraps ? LINE_WIDTH : Infinity);
  return starts.length > limit ? [starts[head] ?? 0, starts.at(-tail) ?? 0] : undefined;
}

/** Renders a text in one piece, or in three with the middle one folded. */
export function folded(
  text: string,
  size: FoldSize,
  wraps: boolean,
  render: (start: number, end: number) => SafeHtml,
): SafeHtml {
  const points = foldPoints(text, size, wraps);
  if (!points) return render(0, text.length);
  const [from, to] = points;
  return html`${render(0, from)}${moreLines(text.slice(from, to), render(from, to))}${render(to, text.length)}`;
}
