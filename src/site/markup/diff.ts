import { diffWordsWithSpace } from 'diff';
import type { Hunk } from '../../base/diff.ts';
import { plural } from '../../base/format.ts';
import type { PartOf } from '../../model/parts.ts';
import { lazyLanguage } from './code.ts';
import { more, OUTPUT_FOLD } from './fold.ts';
import { html, renderText, type SafeHtml } from './safe-html.ts';

const MAX_COMPARED_LENGTH = 500;
const MAX_WORD_EDITS = 24;
const SHOWN_LINES = 2 * OUTPUT_FOLD.limit;

/** Both lines with their changed words marked, unless so much changed that marks would only be noise. */
function markedPair(before: string, after: string): [SafeHtml, SafeHtml] | undefined {
  if (Math.max(before.length, after.length) > MAX_COMPARED_LENGTH || (before + after).includes('⟦'))
    return undefined;
  const changes = diffWordsWithSpace(before, after, { maxEditLength: MAX_WORD_EDITS });
  const kept =
    changes
      ?.filter(({ added, removed }) => !added && !removed)
      .map(({ value }) => value.trim())
      .join('') ?? '';
  if (!changes || kept.length < 0.4 * Math.min(before.trim().length, after.trim().length))
    return undefined;
  const side = (own: 'added' | 'removed', other: 'added' | 'removed'): SafeHtml =>
    html`${changes.filter((one) => !one[other]).map((one) => (one[own] ? html`<b>${renderText(one.value)}</b>` : renderText(one.value)))}`;
  return [side('removed', 'added'), side('added', 'removed')];
}

/** Pairs each removed line with the added line in the same position of the block that replaces it. */
function markedLines(lines: readonly string[]): Map<number, SafeHtml> {
  const marked = new Map<number, SafeHtml>();
  const signs = lines.map((line) => line.charAt(0) || ' ').join('');
  for (const { index, 1: removed = '', 2: added = '' } of signs.matchAll(/(-+)(\+*)/g)) {
    for (let n = 0; n < Math.min(removed.length, added.length); n++) {
      const [from, to] = [index + n, index + removed.length + n];
      const pair = markedPair(lines[from]?.slice(1) ?? '', lines[to]?.slice(1) ?? '');
      if (pair) marked.set(from, pair[0]).set(to, pair[1]);
    }
  }
  return marked;
}

function hunkRows({ lines: all, oldStart, newStart }: Hunk): SafeHtml[] {
  const lines = all.filter((line) => !line.startsWith('\\'));
  const marked = markedLines(lines);
  let [oldLine, newLine] = [oldStart ?? NaN, newStart ?? NaN];
  return lines.map((line, position) => {
    const number = line.startsWith('-') ? oldLine : newLine;
    if (!line.startsWith('+')) oldLine++;
    if (!line.startsWith('-')) newLine++;
    const tag = line.startsWith('+') ? html`ins` : line.startsWith('-') ? html`del` : html`span`;
    const text = marked.get(position) ?? renderText(line.slice(1).replace(/\r$/, ''));
    return html`<${tag}${!Number.isNaN(number) && html` data-n="${number}"`}>${text}\n</${tag}>`;
  });
}

export function renderDiff({
  hunks,
  language,
  applied,
}: Pick<PartOf<'diff'>, 'hunks' | 'language' | 'applied'>): SafeHtml {
  const rows = hunks.flatMap((hunk, position) => [
    ...(position > 0 ? [html`<hr />`] : []),
    ...hunkRows(hunk),
  ]);
  const hidden =
    rows.length > SHOWN_LINES * 1.5
      ? rows.splice(SHOWN_LINES, rows.length - SHOWN_LINES - OUTPUT_FOLD.tail)
      : [];
  if (hidden.length > 0)
    rows.splice(SHOWN_LINES, 0, more(plural(hidden.length, 'more line'), html`${hidden}`));
  const warning = !applied && html`<p class="label failed">Not applied</p>`;
  return html`${warning}<div class="code diff" tabindex="0" ${lazyLanguage(language)}><div>${rows}</div></div>`;
}
