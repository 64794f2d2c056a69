import { stripAnsi } from '../base/ansi.ts';
import { splitText } from '../base/text.ts';
import { epochMs, MINUTE_MS } from '../base/time.ts';
import type { CallView } from '../model/call-view.ts';
import type { Part } from '../model/parts.ts';
import type { EventType } from '../model/session.ts';
import { startingTurns } from '../session/display/numbered-turns.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { partsOf, wordsOf } from '../session/display/items.ts';
import { sliceItems } from '../session/display/pages.ts';
import { hasFailed, passageOf, roleOf } from '../session/display/passages.ts';
import { partText } from '../session/part-text.ts';
import type { TextStemmer } from './ranking/stems.ts';
import { type IndexedPlace, isSaid, type Place, type PlacedText } from './ranking/word-index.ts';

/** One text for ranked search, and where it stands. */
export interface SearchRecord extends PlacedText {
  place: Place;
  /** It will probably be replaced soon, like a call that awaits its result. */
  unsettled?: boolean;
}

/** How much of each end of a tool's output a brief index takes. */
const OUTPUT_END_LENGTH = 200;
/** The browser loads a hit's whole record to show an excerpt of it. */
const RECORD_LENGTH = 64_000;
/**
 * Encoded data, which nobody searches for and which has more distinct words than any prose. Its
 * first 40 characters are captured, and stay in the index.
 */
const BLOB = /(?<![\w+/=-])([\w+/=-]{40})(?=[\w+/=-]*\d)[A-Za-z\d+/=]{200,}/g;
/** In the work, a word counts once. That saves a third of the index, and ranks no worse. */
const MAX_REPEATS = { said: 4, work: 1 };
const OWN_COMMAND = /^(?:npx )?scrollback (?:search|show|notes)\b(?:[^;&\n]|2>&1)*$/;
const UNINDEXED_EVENTS: EventType[] = ['mode', 'damaged', 'unknown'];

/**
 * Whether an agent was searching or reading the history. Such a call has the query word for word
 * and quotes other sessions, so it would rank above them, even in the search that it makes.
 */
function isOwnLookup({ label, parts }: CallView): boolean {
  const isOwnCommand = (part: Part): boolean =>
    part.role === 'command' && OWN_COMMAND.test(partText(part));
  return label.startsWith('scrollback · ') || parts.some(isOwnCommand);
}

function isMarkdown(part: Part): boolean {
  return (
    part.kind === 'markdown' || ('language' in part && /^(md|markdown)$/.test(part.language ?? ''))
  );
}

/** What a brief index takes of a part. */
function shortenedText(part: Part): string {
  if (part.kind === 'diff') {
    // The unchanged lines are left out, since they repeat what was read from the file.
    const lines = part.hunks.flatMap((hunk) => hunk.lines);
    return lines.filter((line) => /^[+-]/.test(line)).join('\n');
  }
  const text = partText(part);
  if (part.role !== 'output' || text.length <= 3 * OUTPUT_END_LENGTH) return text;
  // Each end loses the word that the cut went through.
  const head = text.slice(0, OUTPUT_END_LENGTH).replace(/(?<=\s)\S{1,80}$/, '');
  const tail = text.slice(-OUTPUT_END_LENGTH).replace(/^\S{1,80}(?=\s)/, '');
  return `${head} … ${tail}`;
}

/** Neighbours then share their times, which makes the table of places smaller. */
export function minuteOf(timestamp: string | undefined): number | undefined {
  if (timestamp === undefined) return undefined;
  return Math.floor(epochMs(timestamp) / MINUTE_MS) * MINUTE_MS;
}

/** Nothing for a blank record, and several for a long one. */
export function inPieces(record: SearchRecord): SearchRecord[] {
  const text = record.text.replace(BLOB, '$1…');
  if (text.trim() === '') return [];
  return splitText(text, RECORD_LENGTH).map((piece) => ({ ...record, text: piece }));
}

/** One record for each message, call and event on one page of a session. */
export function* pageRecords(
  { session, layout, viewOf, urlOf }: OpenSession,
  file: string,
  { isBrief }: { isBrief: boolean },
): Generator<SearchRecord> {
  const startedIn = startingTurns(session);
  for (const { thread, slices } of layout.pages.filter((page) => page.file === file)) {
    for (const slice of slices) {
      for (const item of sliceItems(slice)) {
        if (item.kind === 'event' && UNINDEXED_EVENTS.includes(item.type)) continue;
        if (item.kind === 'call' && isOwnLookup(viewOf(item))) continue;
        const place: Place = {
          session: session.id,
          turn: thread.subagent ? startedIn.get(thread.id) : slice.turn.number,
          subagent: thread.subagent && thread.id,
          role: roleOf(item),
          tool: item.kind === 'call' ? item.name : undefined,
          model: item.facts.model,
          branch: item.facts.branch,
          failed: hasFailed(item) || undefined,
          hasMarkdown:
            item.kind === 'thinking' || partsOf(item, viewOf).some(isMarkdown) || undefined,
          time: minuteOf(item.timestamp),
        };
        const url = urlOf(item);
        const textOf = isBrief ? shortenedText : partText;
        if (place.role === 'user') {
          // The user did not type a command's output, or what their editor attached.
          const attached = partsOf(item, viewOf).map(textOf).join('\n');
          yield* inPieces({ url, text: stripAnsi(wordsOf(item)), place });
          yield* inPieces({ url, text: attached, place: { ...place, role: 'event' } });
        } else {
          const unsettled = item.kind === 'call' && item.outcome === 'unanswered';
          yield* inPieces({ url, text: passageOf(item, viewOf, textOf), place, unsettled });
        }
      }
    }
  }
}

/** What an index holds of a record beside its text. Its words are added to `vocabulary`. */
export function stemRecord(
  { text, place }: SearchRecord,
  stemmer: TextStemmer,
  vocabulary: Set<string>,
): { place: IndexedPlace; stems: string[] } {
  const maxRepeats = isSaid(place) ? MAX_REPEATS.said : MAX_REPEATS.work;
  const { stems, wordCount } = stemmer.stem(text, maxRepeats, vocabulary);
  return { place: { ...place, wordCount }, stems };
}
