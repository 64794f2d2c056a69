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
/** A turn does not begin on a page that it would fill past this share, so few turns are split. */
const FULL_FOR_NEW_TURN = 0.8;
/** A longer text continues in a further item, so that no page has to hold all of it. */
const PIECE_LENGTH = 60_000;
/** Payloads up to this length stay in the page. Longer ones are loaded when they are opened. */
export const INLINE_LENGTH = 240;
/** Plans, questions and to-do lists are seen without a click. */
export const PROMINENT_LENGTH = 20_000;
/** Commands and errors stay in the page at any ordinary length. */
export const ESSENTIAL_LENGTH = 120_000;

/** The markup around each turn, and around each item. */
const TURN_BYTES = 900;
const ITEM_BYTES = 600;
/** Characters that become entities or tags, and the bytes that each adds in prose and in code. */
const MARKUP_CHARACTERS = /[<>&"\n|*`]/g;
const PROSE_MARKUP_BYTES = 12;
const CODE_MARKUP_BYTES = 5;
/** How much larger highlighting makes a message that has fenced code. */
const HIGHLIGHTED_GROWTH = 2.5;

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

/** Splits a text. A code block that a cut falls into is opened again in the next piece. */
function splitMarkdown(text: string): string[] {
  const pieces: string[] = [];
  let reopening = '';
  for (const cut of splitText(text, PIECE_LENGTH)) {
    const piece = reopening + cut;
    pieces.push(piece);
    const fences = piece.match(/^```.{0,40}/gm) ?? [];
    const endsInCode = fences.length % 2 === 1;
    reopening = endsInCode ? `${fences.at(-1) ?? ''}\n` : '';
  }
  return pieces;
}

function textFieldOf({ kind }: Item): 'args' | 'summary' | 'text' {
  if (kind === 'command') return 'args';
  return kind === 'compaction' ? 'summary' : 'text';
}

/** The item itself, or several that each have a piece of its text. */
function splitItem(item: Item): Item[] {
  const text = item.kind === 'command' ? item.args : wordsOf(item);
  if (text.length <= PIECE_LENGTH) return [item];
  const field = textFieldOf(item);
  // What comes with the text is shown once, with the first piece.
  const noExtras = { media: [], context: [], output: '', expansion: '' };
  return splitMarkdown(text).map((piece, index) => {
    if (index === 0) return { ...item, [field]: piece };
    return { ...item, ...noExtras, anchor: `${item.anchor}-part${index + 1}`, [field]: piece };
  });
}

function textBytes(text: string, bytesPerMarkup: number): number {
  const markupCount = text.length - text.replace(MARKUP_CHARACTERS, '').length;
  return Buffer.byteLength(text) + bytesPerMarkup * markupCount;
}

/** About how much HTML an item adds to its page. */
function estimatedBytes(item: Item, viewOf: CallViews): number {
  const isProminent = item.kind === 'call' && viewOf(item).prominent;
  const partsBytes = sumOf(partsOf(item, viewOf), (part) => {
    if (isProminent) {
      return textBytes(partText(part).slice(0, PROMINENT_LENGTH), PROSE_MARKUP_BYTES);
    }
    if (part.role !== 'command' && part.role !== 'error') return INLINE_LENGTH;
    return textBytes(recordedText(part).slice(0, ESSENTIAL_LENGTH), CODE_MARKUP_BYTES);
  });
  const words = wordsOf(item);
  const growth = words.includes('```') ? HIGHLIGHTED_GROWTH : 1;
  return ITEM_BYTES + partsBytes + textBytes(words, PROSE_MARKUP_BYTES) * growth;
}

function emptyPage(thread: Thread, number: number): Page {
  return { file: pageFile(thread.id, number), thread, number, slices: [] };
}

/**
 * Fills pages in order. Where a page ends then depends only on what came before, so it stays the
 * same as the session grows.
 */
function threadPages(thread: Thread, viewOf: CallViews, pageBytes: number): Page[] {
  let page = emptyPage(thread, 1);
  const pages = [page];
  let usedBytes = 0;
  for (const turn of thread.turns) {
    const folded = foldTurn(turn);
    let slice: Slice | undefined;
    for (const section of ['lead', 'steps', 'answer'] as const) {
      for (const item of folded[section].flatMap(splitItem)) {
        const beginsTurn = slice === undefined;
        const bytes = estimatedBytes(item, viewOf) + (beginsTurn ? TURN_BYTES : 0);
        const limit = beginsTurn ? pageBytes * FULL_FOR_NEW_TURN : pageBytes;
        const isFull = usedBytes > 0 && usedBytes + bytes > limit;
        if (isFull) {
          page = emptyPage(thread, pages.length + 1);
          pages.push(page);
          usedBytes = 0;
        }
        if (isFull || !slice) {
          slice = { turn, resumed: !beginsTurn, lead: [], steps: [], answer: [] };
          page.slices.push(slice);
        }
        slice[section].push(item);
        usedBytes += bytes;
      }
    }
  }
  return pages;
}

export function layOut(session: Session, viewOf: CallViews, pageBytes = PAGE_BYTES): Layout {
  const pages = session.threads.flatMap((thread) => threadPages(thread, viewOf, pageBytes));
  const hrefs = new Map<string, string>();
  for (const { file, slices } of pages) {
    for (const { anchor } of slices.flatMap(sliceItems)) hrefs.set(anchor, `${file}#${anchor}`);
  }

  // An item that was joined to the one before it, as a retry is, leads to that one.
  for (const thread of session.threads) {
    let href = pageFile(thread.id);
    for (const { anchor } of threadItems(thread)) {
      href = hrefs.get(anchor) ?? href;
      hrefs.set(anchor, href);
    }
  }
  return { pages, href: (anchor) => hrefs.get(anchor) ?? pageFile(MAIN_THREAD) };
}
