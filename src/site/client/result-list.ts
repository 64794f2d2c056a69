import type { SafeHtml } from '../markup/safe-html.ts';
import { required } from './dom.ts';
import { localiseTimes } from './times.ts';

const PAGE_SIZE = 100;

/** Shows the first rows of a list, and more on request, so that its length costs nothing. */
export function showRows<Row>(
  rows: readonly Row[],
  status: string,
  render: (shown: readonly Row[]) => SafeHtml,
): void {
  const [results, more] = [required('#results', HTMLElement), required('#more', HTMLButtonElement)];
  let count = 0;
  const extend = (): void => {
    count = Math.max(PAGE_SIZE, count * 2);
    results.innerHTML = render(rows.slice(0, count));
    more.hidden = count >= rows.length;
    localiseTimes(results);
  };
  required('#status', HTMLElement).textContent =
    rows.length > 0 ? status : 'Nothing matches. Clear a filter to see more.';
  more.onclick = extend;
  extend();
}

/** Whether a row's texts hold every word that was typed. */
export function holdsWords(typed: string | null): (...texts: string[]) => boolean {
  const words = typed?.toLowerCase().split(/\s+/).filter(Boolean) ?? [];
  return (...texts) =>
    words.length === 0 ||
    words.every((word) => texts.some((text) => text.toLowerCase().includes(word)));
}
