import { unique } from '../../base/collections.ts';
import { cutToWidth, widthOf } from '../../base/text-width.ts';
import { MAIN_THREAD } from '../../model/session.ts';
import { findMatches, type Term } from '../../search/query.ts';
import { quotedList } from '../../search/ranking/caveats.ts';
import type { FoundTurn } from '../../search/search-archive.ts';
import type { Display } from './blocks.ts';
import { List } from './list.ts';
import { Page } from './page.ts';
import { markdownLines } from './part-lines.ts';
import { boldSpan, mark, slice, span, type StyledLine, textOf, wrap } from './spans.ts';

/** A search across sessions, and what it has found. */
export interface Hits {
  query: string;
  list: List<FoundTurn>;
  isSearching: boolean;
  hasMore: boolean;
}

/** An item of a conversation, and the words to mark there. */
export interface Destination {
  sessionId: string;
  threadId: string;
  /** Empty for the start of the thread. */
  anchor: string;
  terms: Term[];
}

const MARGIN = '   ';
const EXCERPT_ROWS = 2;
/** How many characters stay before a match, when an excerpt's start must go to make room. */
const LEAD_LENGTH = 20;

function heading(hit: FoundTurn, day: string, width: number): StyledLine {
  const { title, project, turn, subagent, role, tool, failed, missing } = hit;
  const facts = [
    project,
    turn !== undefined && `turn ${turn}`,
    subagent && 'subagent',
    `${tool ?? role}${failed ? ' failed' : ''}`,
    day,
    missing.length > 0 && `lacks ${quotedList(missing)}`,
  ];
  const after = span(`  ${facts.filter(Boolean).join(' · ')}`, 'muted');
  const room = Math.max(width / 3, width - widthOf(after.text) - 1);
  return [boldSpan(` ${cutToWidth(span(title).text, Math.floor(room))}`), after];
}

function excerptRows({ excerpt, matches }: FoundTurn, width: number): StyledLine[] {
  // The offsets are into the excerpt as it came, so it is made safe only after it is marked.
  const marked = mark([{ text: excerpt }], matches);
  const room = Math.max(1, width - MARGIN.length);
  const firstMatch = matches[0]?.start ?? 0;
  const isFarIn = firstMatch > LEAD_LENGTH && widthOf(excerpt.slice(0, firstMatch)) > room;
  const shown = isFarIn ? [span('…'), ...slice(marked, firstMatch - LEAD_LENGTH)] : marked;
  const safe = shown.map((piece) => ({ ...span(piece.text), marked: piece.marked }));
  const rows = wrap(safe, room).slice(0, EXCERPT_ROWS);
  return rows.map((row) => [span(MARGIN), ...row]);
}

export function hitList(dayOf: (time: string | undefined) => string): List<FoundTurn> {
  return new List<FoundTurn>(
    ({ url, excerpt }) => `${url} ${excerpt}`,
    (hit, width) => [heading(hit, dayOf(hit.timestamp), width), ...excerptRows(hit, width)],
    1 + EXCERPT_ROWS,
  );
}

/** The text's own spellings of what matched, since the query may have been stemmed or corrected. */
function termsOf({ excerpt, matches }: FoundTurn): Term[] {
  const spellings = unique(matches.map(({ start, end }) => excerpt.slice(start, end)));
  return spellings.map((text) => ({ text, whole: false }));
}

/** There is none for a note, a config file, or a prompt whose session is gone. */
export function destinationOf(hit: FoundTurn): Destination | undefined {
  const { sessionId, subagent, url } = hit;
  if (sessionId === undefined) return undefined;
  const [, fragment = ''] = url.split('#');
  return {
    sessionId,
    threadId: subagent ?? MAIN_THREAD,
    // The site cuts a very long message into parts, and the browser does not.
    anchor: fragment.replace(/-part\d+$/, ''),
    terms: termsOf(hit),
  };
}

/** Shows the Markdown of a hit that is in no session, with what matched marked. */
export function documentPage(hit: FoundTurn, markdown: string, display: Display): Page {
  const terms = termsOf(hit);
  const lines = markdownLines(markdown, display);
  const marked = lines.map((line) => mark(line, findMatches(textOf(line), terms)));
  return new Page((width) => {
    const rows = marked.flatMap((line) => wrap(line, Math.max(1, width - 1)));
    return rows.map((row) => [span(' '), ...row]);
  });
}
