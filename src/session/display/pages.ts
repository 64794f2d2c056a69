import { sumOf } from '../../base/collections.ts';
import { splitText } from '../../base/text.ts';
import {
  type Item,
  MAIN_THREAD,
  type Session,
  type Thread,
  threadItems,
  type Turn,
} from '../../model/session.ts';
import { partText, recordedText } from '../part-text.ts';
import { numberedPage } from '../site-urls.ts';
import type { CallViews } from '../tools/describe.ts';
import { type Folded, foldTurn } from './fold.ts';
import { partsOf, wordsOf } from './items.ts';

/** Of estimated HTML. A page of 1 MB opens in under half a second. */
const PAGE_BYTES = 900_000;
/** A longer text continues in a further item, so that no page has to hold all of it. */
const PIECE_LENGTH = 60_000;
/** Payloads up to this length stay in the page. Longer ones are loaded when they are opened. */
export const INLINE_LENGTH = 240;
/** Plans, questions and to-do lists are seen without a click. */
export const PROMINENT_LENGTH = 20_000;
/** Commands and errors stay in the page at any ordinary length. */
export const ESSENTIAL_LENGTH = 120_000;

/** The part of a turn that is on one page. */
export interface Slice extends Folded {
  turn: Turn;
  /** The turn began on an earlier page. */
  resumed: boolean;
}

export interface Page {
  /** Its name in the session's folder. */
  file: string;
  thread: Thread;
  number: number;
  slices: Slice[];
}

export interface Layout {
  pages: Page[];
  /** The page and fragment of an item, from the session's folder. */
  href(anchor: string): string;
}

export function pageFile(threadId: string, number = 1): string {
  if (threadId === MAIN_THREAD) return numberedPage(number);
  return number === 1 ? `agent-${threadId}.html` : `agent-${threadId}.${number}.html`;
}

export function sliceItems({ lead, steps, answer }: Folded): Item[] {
  return [...lead, ...steps, ...answer];
}

function pieces(item: Item): Item[] {
  const field = item.kind === 'command' ? 'args' : item.kind === 'compaction' ? 'summary' : 'text';
  const text = item.kind === 'command' ? item.args : wordsOf(item);
  if (text.length <= PIECE_LENGTH) return [item];
  let fence = '';
  return splitText(text, PIECE_LENGTH).map((piece, index) => {
    const whole = fence + piece;
    // A code block that a cut falls into is opened again in the next piece.
    const fences = whole.match(/^```.{0,40}/gm) ?? [];
    fence = fences.length % 2 === 1 ? `${fences.at(-1) ?? ''}\n` : '';
    const later = {
      anchor: `${item.anchor}-part${index + 1}`,
      media: [],
      context: [],
      output: '',
      expansion: '',
    };
    return { ...item, ...(index > 0 && later), [field]: whole };
  });
}

function textBytes(text: string, markupFactor: number): number {
  return (
    Buffer.byteLength(text) + markupFactor * (text.length - text.replace(/[<>&"\n|*`]/g, '').length)
  );
}

function estimatedBytes(item: Item, viewOf: CallViews): number {
  const words = wordsOf(item);
  const parts = sumOf(partsOf(item, viewOf), (part) => {
    const essential = part.role === 'command' || part.role === 'error';
    if (item.kind === 'call' && viewOf(item).prominent)
      return textBytes(partText(part).slice(0, PROMINENT_LENGTH), 12);
    return essential ? textBytes(recordedText(part).slice(0, ESSENTIAL_LENGTH), 5) : INLINE_LENGTH;
  });
  return 600 + parts + textBytes(words, 12) * (words.includes('```') ? 2.5 : 1);
}

/** Fills pages in order, so a boundary depends only on what precedes it, and holds as the session grows. */
function threadPages(thread: Thread, viewOf: CallViews, pageBytes: number): Page[] {
  let page: Page = { file: pageFile(thread.id), thread, number: 1, slices: [] };
  const pages = [page];
  let bytes = 0;
  for (const turn of thread.turns) {
    const folded = foldTurn(turn);
    let slice: Slice | undefined;
    for (const section of ['lead', 'steps', 'answer'] as const) {
      for (const item of folded[section].flatMap(pieces)) {
        const size = estimatedBytes(item, viewOf) + (slice ? 0 : 900);
        // A page ends between turns when it can.
        const isFull = bytes > 0 && bytes + size > pageBytes * (slice ? 1 : 0.8);
        if (isFull)
          pages.push(
            (page = {
              file: pageFile(thread.id, pages.length + 1),
              thread,
              number: pages.length + 1,
              slices: [],
            }),
          );
        if (isFull || !slice)
          page.slices.push(
            (slice = { turn, resumed: slice !== undefined, lead: [], steps: [], answer: [] }),
          );
        slice[section].push(item);
        bytes = (isFull ? 0 : bytes) + size;
      }
    }
  }
  return pages;
}

export function layOut(session: Session, viewOf: CallViews, pageBytes = PAGE_BYTES): Layout {
  const pages = session.threads.flatMap((thread) => threadPages(thread, viewOf, pageBytes));
  const hrefs = new Map(
    pages.flatMap(({ file, slices }) =>
      slices.flatMap(sliceItems).map(({ anchor }) => [anchor, `${file}#${anchor}`]),
    ),
  );
  // An item that was joined to the one before it is found there.
  for (const thread of session.threads) {
    let last = pageFile(thread.id);
    for (const { anchor } of threadItems(thread))
      hrefs.set(anchor, (last = hrefs.get(anchor) ?? last));
  }
  return { pages, href: (anchor) => hrefs.get(anchor) ?? pageFile(MAIN_THREAD) };
}
