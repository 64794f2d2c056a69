import type { ListedPage } from '../../browser-data/page-list.ts';
import { all, openAround } from '../dom.ts';
import { holdAt } from '../place/hold.ts';
import { focusOn, topLandmark } from '../place/place.ts';
import { ownFileName } from '../site-data.ts';
import { setTarget } from '../target.ts';
import { loadPageList } from './page-list.ts';

/** A failure on this page, or a call whose subagent has one at `href`. */
interface Stop {
  item: HTMLElement;
  href?: string;
}

function isOnScreen(node: Element): boolean {
  const { top, bottom } = node.getBoundingClientRect();
  return node.checkVisibility() && bottom > 0 && top < innerHeight;
}

function follows(node: Element, earlier: Element): boolean {
  return Boolean(earlier.compareDocumentPosition(node) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** The reader is at the step that they went to while it is on screen, or else at the top. */
function nextAmong(stops: readonly Stop[]): Stop | undefined {
  const visited = [
    document.activeElement?.closest('#transcript *'),
    document.querySelector('.targeted'),
  ].find((node) => node && isOnScreen(node));
  if (visited) return stops.find(({ item }) => follows(item, visited));
  const top = scrollY > 0 ? topLandmark() : undefined;
  return stops.find(({ item }) => !top || item === top || follows(item, top));
}

/** A file on its own has no list of pages, and holds all its failures itself. */
function stopsOn(page: ListedPage | undefined): Stop[] {
  if (!page) return all('#transcript .item.error').map((item) => ({ item }));
  return page.failures.flatMap(({ at, href }) => {
    const item = document.getElementById(at);
    return item ? { item, href } : [];
  });
}

function show(failure: HTMLElement): void {
  setTarget(failure);
  openAround(failure.parentElement ?? failure);
  focusOn(failure.querySelector<HTMLElement>('.line') ?? failure);
  holdAt(failure, innerHeight / 3);
}

/** Goes round the failures of the whole session, and into each subagent where it was started. */
export async function nextFailure(): Promise<void> {
  const page = (await loadPageList()).find(({ file }) => file === ownFileName());
  const stops = stopsOn(page);
  const next = nextAmong(stops);
  const href = next ? next.href : page?.nextFailure;
  const [file, anchor = ''] = href?.split('#') ?? [];
  if (href && file !== ownFileName()) {
    location.assign(href);
    return;
  }
  const failure = document.getElementById(anchor) ?? (next ?? stops[0])?.item;
  if (failure) show(failure);
}
