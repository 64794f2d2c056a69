import type { Match } from '../../../search/query.ts';
import type { ListedPage } from '../../browser-data/page-list.ts';
import { groupBy } from '../../../base/collections.ts';
import { element } from '../dom.ts';
import { blocksOf, clearMarks, literalMatches } from '../marks.ts';
import { paint, textNodes } from '../paint.ts';
import { topLandmark } from '../place/place.ts';
import { ownFileName } from '../site-data.ts';
import type { ItemText, PageText } from './text.ts';

/** How many hits are marked on each side of the current one. */
const MARKED_AROUND = 250;

/** Says which hit is meant, on another page or after the session has grown. */
export interface HitName {
  anchor: string;
  /** Which of its item's hits it is, from 0. */
  ordinal: number;
}

/** One occurrence. `start` and `end` are positions in one block of its item. */
export interface Hit extends Match, HitName {
  page: ListedPage;
  item: ItemText;
  block: number;
}

function hitsIn(page: ListedPage, item: ItemText, query: string): Hit[] {
  const matches = item.blocks.flatMap((text, block) =>
    literalMatches(text, query).map((match) => ({ ...match, block })),
  );
  return matches.map((match, ordinal) => ({ ...match, page, item, anchor: item.anchor, ordinal }));
}

export function findHits(pages: readonly PageText[], query: string): Hit[] {
  if (query === '') return [];
  return pages.flatMap(({ page, items = [] }) =>
    items.flatMap((item) => hitsIn(page, item, query)),
  );
}

export function isOnThisPage({ page }: Pick<Hit, 'page'>): boolean {
  return page.file === ownFileName();
}

/** Such as "Turn 4 · Bash", with the subagent's title between them if it is a subagent's. */
export function whereIs({ page, item }: Hit): string {
  const turn = page.turns[item.turnIndex];
  return [turn && `Turn ${turn}`, page.subagent, item.label].filter(Boolean).join(' · ');
}

/** The first hit on this page from an item on, or from the top of the window. Else its first. */
export function nearestHit(hits: readonly Hit[], anchor?: string): Hit | undefined {
  const origin = document.getElementById(anchor ?? '') ?? topLandmark();
  const isPassed = (hit: Hit): boolean => {
    const item = document.getElementById(hit.anchor);
    const order = item && origin ? origin.compareDocumentPosition(item) : 0;
    return Boolean(order & Node.DOCUMENT_POSITION_PRECEDING);
  };
  const own = hits.filter(isOnThisPage);
  return own.find((hit) => !isPassed(hit)) ?? own[0];
}

/** Marks the hits around the current one, which gets the class `current`. */
export function markHits(hits: readonly Hit[], current: Hit | undefined): void {
  clearMarks();
  if (!current) return;
  const position = hits.indexOf(current);
  const near = hits.slice(Math.max(0, position - MARKED_AROUND), position + MARKED_AROUND);
  const createMark = (hit: Hit): HTMLElement =>
    element('mark', { class: hit === current ? 'current' : undefined });
  for (const [anchor, ofItem] of groupBy(near.filter(isOnThisPage), (hit) => hit.anchor)) {
    const item = document.getElementById(anchor);
    const blocks = item ? blocksOf(item) : [];
    for (const [index, ofBlock] of groupBy(ofItem, ({ block }) => block)) {
      const block = blocks[index];
      if (block) paint(textNodes(block), ofBlock, createMark);
    }
  }
}
