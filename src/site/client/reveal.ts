import { findMatches, parseQuery } from '../../search/query.ts';
import { all, element, openAround } from './dom.ts';
import { loadParts } from './lazy-parts.ts';
import { blocksOf, clearMarks, literalMatches, scrollSidewaysTo } from './marks.ts';
import { namedBlock } from './named-block.ts';
import { paint, textNodes, textOf } from './paint.ts';
import { coveredHeight, holdAt } from './place/hold.ts';
import { focusOnArrival } from './place/place.ts';
import { setTarget } from './target.ts';

const MAX_MARKS = 300;

function linkedElement(): HTMLElement | null {
  return document.getElementById(location.hash.slice(1) || 'note');
}

function linkedItem(): HTMLElement | null | undefined {
  return linkedElement()?.closest<HTMLElement>('.item, .prompt, .snapshot, #note');
}

/** While the bar of Find is open, the marks are its own. */
function isFinding(): boolean {
  return document.getElementById('find') !== null;
}

/** Marks the words that the address asks for: `q` is a search, and `find` is exact text. */
export function markSought(): HTMLElement[] {
  if (isFinding()) return [];
  clearMarks();
  const item = linkedItem();
  const parameters = new URLSearchParams(location.search);
  const query = parameters.get('q');
  const literal = parameters.get('find');
  if (!item || !(query ?? literal)) return [];
  const terms = parseQuery(query ?? '');
  for (const block of blocksOf(item)) {
    const nodes = textNodes(block);
    const text = textOf(nodes);
    const matches = literal ? literalMatches(text, literal) : findMatches(text, terms);
    paint(nodes, matches.slice(0, MAX_MARKS), () => element('mark'));
  }
  return all('mark', item);
}

/** Unfolds what the address points at, marks the words that led there, and scrolls to them. */
export async function revealTarget(): Promise<void> {
  const item = linkedItem();
  if (!item) return;
  setTarget(item);
  openAround(item);
  await loadParts(item);

  const marks = markSought();
  marks.forEach(openAround);
  if (location.hash) {
    const linked = namedBlock(item) ?? linkedElement() ?? item;
    openAround(linked);
    holdAt(linked, coveredHeight());
    // The keys go on from here.
    const line = item.querySelector<HTMLElement>(':scope > .line');
    if (line && !isFinding()) focusOnArrival(line);
  }
  const firstShown = marks.find((mark) => mark.offsetParent !== null);
  if (!firstShown) return;
  scrollSidewaysTo(firstShown);
  if (firstShown.getBoundingClientRect().bottom > innerHeight) holdAt(firstShown, innerHeight / 2);
}
