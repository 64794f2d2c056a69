import { plural } from '../../../base/format.ts';
import { all, openAround } from '../dom.ts';
import { onClick, onKeys, REFRESHED, typingPause } from '../events.ts';
import { clearMarks, scrollSidewaysTo } from '../marks.ts';
import { coveredHeight, holdAt, topOf } from '../place/hold.ts';
import { focusOn } from '../place/place.ts';
import { recall, remember, savedPlace } from '../place/visit.ts';
import { ownFileName } from '../site-data.ts';
import { setTarget } from '../target.ts';
import { FindBar } from './find-bar.ts';
import {
  findHits,
  type Hit,
  type HitName,
  isOnThisPage,
  markHits,
  nearestHit,
  whereIs,
} from './hits.ts';
import { SessionText } from './session-text.ts';

/** What Back and a reload bring back. */
interface FindState {
  isOpen: boolean;
  query: string;
  current?: HitName;
}

/** How many hits a query has in the session, and how many are on the pages before some page. */
interface Tally {
  path: string;
  query: string;
  earlier: number;
  total: number;
}

/** Stands for a visit, so that the last query is offered on every page of the tab. */
const ANY_VISIT = 'any';

/** Finds text in all of a session's pages, and leads the reader from hit to hit. */
class Finder {
  readonly #bar = new FindBar({
    search: () => this.#searchTyped(),
    step: (direction) => void this.#step(direction),
    close: () => this.#close(),
  });
  readonly #text = new SessionText(() => this.#takeText());
  /** Settles once the hits are those of what was typed last. */
  #searching = Promise.resolve();
  #hits: Hit[] = [];
  #current: HitName | undefined;
  /** The folds that were opened only to show the current hit. */
  #opened: HTMLDetailsElement[] = [];

  open(): void {
    if (!this.#bar.isOpen) {
      this.#bar.open((recall('query', ANY_VISIT) as string | undefined) ?? '');
      this.#current = undefined;
      this.#searching = this.#search({ scrolls: false });
    }
    this.#bar.focus();
  }

  /** Opens the bar at a hit that the reader has come to from another page, or has come back to. */
  resume({ query, current }: FindState, scrolls: boolean): void {
    this.#bar.open(query);
    this.#current = current;
    remember('query', query, ANY_VISIT);
    this.#searching = this.#search({ scrolls });
    // On a phone, the keyboard would cover the hit.
    if (matchMedia('(hover: hover)').matches) this.#bar.focus();
  }

  /** The session has grown. */
  readAgain(): void {
    this.#text.expire();
    this.#opened = [];
    if (this.#bar.isOpen) this.#searching = this.#search({ scrolls: false });
  }

  #takeText(): void {
    if (!this.#bar.isOpen) return;
    this.#hits = findHits(this.#text.pages, this.#bar.query);
    this.#report();
  }

  #currentHit(): Hit | undefined {
    const { anchor, ordinal } = this.#current ?? {};
    return this.#hits.find(
      (hit) => hit.anchor === anchor && hit.ordinal === ordinal && isOnThisPage(hit),
    );
  }

  #searchTyped(): void {
    const { query } = this.#bar;
    this.#searching = typingPause().then(async () => {
      const isLatest = this.#bar.isOpen && this.#bar.query === query;
      if (isLatest) await this.#search({ scrolls: true });
    });
    remember('query', query, ANY_VISIT);
  }

  /** Typing never leaves the page. Only a step does. */
  async #search({ scrolls }: { scrolls: boolean }): Promise<void> {
    await this.#text.readThisPage();
    if (!this.#bar.isOpen) return;
    this.#hits = findHits(this.#text.pages, this.#bar.query);
    const nearest = scrolls ? nearestHit(this.#hits, this.#current?.anchor) : undefined;
    this.#choose(this.#currentHit() ?? nearest, scrolls);
  }

  async #step(direction: 1 | -1): Promise<void> {
    const typed = this.#currentHit();
    await this.#searching;
    // Enter came so soon after typing that the first hit had not been shown yet.
    if (!typed && this.#currentHit()) return;
    if (!this.#neighbour(direction, { wraps: false })) await this.#text.readingAll;
    const hit = this.#neighbour(direction, { wraps: true });
    if (!hit || !this.#bar.isOpen) return;
    if (isOnThisPage(hit)) {
      this.#choose(hit, true);
      return;
    }
    this.#leaveFor(hit);
  }

  #leaveFor(hit: Hit): void {
    const { query } = this.#bar;
    const parameters = new URLSearchParams({ find: query, hit: String(hit.ordinal) });
    const url = new URL(`${hit.page.file}?${parameters.toString()}#${hit.anchor}`, location.href);
    const earlier = this.#hits.findIndex(({ page }) => page.file === hit.page.file);
    const tally: Tally = { path: url.pathname, query, earlier, total: this.#hits.length };
    remember('tally', tally, ANY_VISIT);
    location.assign(url);
  }

  #neighbour(direction: 1 | -1, { wraps }: { wraps: boolean }): Hit | undefined {
    const hits = direction > 0 ? this.#hits : this.#hits.toReversed();
    const current = this.#currentHit();
    const next = current ? hits[hits.indexOf(current) + 1] : nearestHit(this.#hits);
    if (next || !wraps) return next;
    const pages = direction > 0 ? this.#text.pages : this.#text.pages.toReversed();
    const beyond = pages.slice(pages.findIndex(({ page }) => page.file === ownFileName()) + 1);
    return hits.find((hit) => beyond.some(({ page }) => page === hit.page)) ?? hits[0];
  }

  #choose(hit: Hit | undefined, scrolls: boolean): void {
    this.#current = hit && { anchor: hit.anchor, ordinal: hit.ordinal };
    markHits(this.#hits, hit);
    if (hit && scrolls) this.#showCurrent();
    this.#report();
    this.save();
  }

  #showCurrent(): void {
    const marks = all('mark.current');
    const [mark] = marks;
    const item = mark?.closest('.item');
    if (!mark || !item) return;
    const topBefore = mark.checkVisibility() ? topOf(mark) : -1;
    for (const fold of this.#opened) fold.open = false;
    this.#opened = marks.flatMap(openAround);
    setTarget(item);
    scrollSidewaysTo(mark);
    // A hit that is in plain view stays where it is.
    const isInView = topBefore > coveredHeight() && topBefore < innerHeight * 0.6;
    holdAt(mark, isInView ? topBefore : innerHeight * 0.4);
  }

  #report(): void {
    const count = this.#hits.length;
    const hit = this.#currentHit();
    const unread = this.#text.pages.filter(({ items }) => !items).length;
    const warning = unread > 0 && `${plural(unread, 'page')} could not be read`;
    const isElsewhere = count > 0 && !this.#hits.some(isOnThisPage);
    const where = hit ? whereIs(hit) : isElsewhere && 'On other pages';
    this.#bar.report({
      position: this.#positionOf(hit),
      where: [warning, where].filter(Boolean).join(' · '),
      hasHits: count > 0,
    });
  }

  #positionOf(hit: Hit | undefined): string {
    const count = this.#hits.length;
    if (this.#bar.query === '') return '';
    if (!this.#text.hasAllPages) return this.#foretoldPosition(hit) ?? 'Searching…';
    if (hit) return `${this.#hits.indexOf(hit) + 1} of ${count}`;
    return count > 0 ? plural(count, 'hit') : 'No hits';
  }

  /** The page that led here had counted all hits, which spares the wait to count them again. */
  #foretoldPosition(hit: Hit | undefined): string | undefined {
    const tally = recall('tally', ANY_VISIT) as Tally | undefined;
    const isForThis = tally?.path === location.pathname && tally.query === this.#bar.query;
    if (!hit || !isForThis) return undefined;
    return `${tally.earlier + this.#hits.indexOf(hit) + 1} of ${tally.total}`;
  }

  save(): void {
    const { isOpen, query } = this.#bar;
    remember('find', { isOpen, query, current: this.#current } satisfies FindState);
  }

  #close(): void {
    const item = document.querySelector('mark.current')?.closest<HTMLElement>('.item');
    const opener = document.querySelector<HTMLElement>('[data-action="find"]');
    const toFocus = item ? (item.querySelector<HTMLElement>('.line') ?? item) : opener;
    this.#bar.close();
    this.#opened = [];
    clearMarks();
    this.save();
    if (toFocus) focusOn(toFocus);
  }
}

/** The hit that an address such as `?find=tide&hit=2#anchor` names. */
function linkedState(): FindState | undefined {
  const parameters = new URLSearchParams(location.search);
  const query = parameters.get('find');
  if (!query || !parameters.has('hit')) return undefined;
  const current = { anchor: location.hash.slice(1), ordinal: Number(parameters.get('hit')) };
  return { isOpen: true, query, current };
}

export function enableFind(): void {
  const finder = new Finder();
  const saved = recall('find') as FindState | undefined;
  const state = saved ?? linkedState();
  if (state?.isOpen) finder.resume(state, !savedPlace());
  onClick('[data-action="find"]', () => finder.open());
  onKeys({ f: () => finder.open() });
  addEventListener('pagehide', () => finder.save());
  document.addEventListener(REFRESHED, () => finder.readAgain());
}
