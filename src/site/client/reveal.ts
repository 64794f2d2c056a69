import { escapeRegExp } from '../../base/text.ts';
import { findMatches, type Match, parseQuery } from '../../search/query.ts';
import { all, element } from './dom.ts';
import { loadParts } from './lazy-parts.ts';
import { paint, textNodes, textOf } from './paint.ts';

const MAX_MARKS = 300;

export function openAround(node: Element): void {
  for (
    let fold = node.closest('details');
    fold;
    fold = fold.parentElement?.closest('details') ?? null
  )
    fold.open = true;
}

/** Every occurrence of some text, in any case, as a browser's own find gives. */
export function literalMatches(text: string, wanted: string): Match[] {
  const pattern = new RegExp(wanted.split(/\s+/).map(escapeRegExp).join('\\s+'), 'gi');
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
}

function mark(item: HTMLElement): HTMLElement[] {
  const query = new URLSearchParams(location.search);
  const [words, literal] = [query.get('q'), query.get('find')];
  // Block by block, since the last word of one does not run on into the next.
  for (const block of (words ?? literal)
    ? all(':scope > :not(.line, .parts), :scope > .line > *, :scope > .parts > *', item)
    : []) {
    const nodes = textNodes(block);
    const matches = literal
      ? literalMatches(textOf(nodes), literal)
      : findMatches(textOf(nodes), parseQuery(words ?? ''));
    paint(nodes, matches.slice(0, MAX_MARKS), () => element('mark'));
  }
  return all('mark', item);
}

/** Opens every fold around what the address points at, marks the words that led there, and scrolls to them. */
export async function revealTarget(): Promise<void> {
  const target = document.getElementById(location.hash.slice(1) || 'note');
  const item = target?.closest<HTMLElement>('.item, #note');
  if (!item) return;
  for (const old of all('.targeted')) old.classList.remove('targeted');
  for (const old of all('main mark')) old.replaceWith(...old.childNodes);
  item.classList.add('targeted');
  openAround(item);
  await loadParts(item);
  const marks = mark(item);
  marks.forEach(openAround);
  if (location.hash) item.scrollIntoView();
  const [first] = marks.filter((one) => one.offsetParent);
  if (first && first.getBoundingClientRect().bottom > innerHeight)
    first.scrollIntoView({ block: 'center' });
}
