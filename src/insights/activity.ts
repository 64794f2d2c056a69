import { ensure, unique } from '../base/collections.ts';
import { activeSpans, epochMs, joinedSpans, QUARTER_HOUR_MS, type TimeSpan } from '../base/time.ts';
import type { ItemLink } from '../model/item-link.ts';
import { isCall, type Item, threadItems, type Turn, turnItems } from '../model/session.ts';
import { foldTurn } from '../session/display/fold.ts';
import { wordsOf } from '../session/display/items.ts';
import {
  type NumberedTurn,
  numberedTurns,
  promptedTurn,
} from '../session/display/numbered-turns.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { meaningOf } from '../session/display/short-prompts.ts';
import { startsAfresh } from '../session/entries/branches.ts';
import { outcomeOf } from './answer-outcome.ts';
import { linkTo } from './item-links.ts';
import { activeTimes, isAnswer, titleFrom, titleRulesOf } from './outline.ts';
import { isRefusal } from './user-words.ts';

/** What a report needs of one numbered turn, with its subagents. The link is to its prompt. */
export interface TurnActivity extends ItemLink {
  number: number;
  /** Empty when the turn is no request: it was rewound, or is a command such as `/model`. */
  asked: string;
  /** It only answers the turn before it, as "yes" does. */
  isFollowUp: boolean;
  /** It was typed while the turn before it was at work, or on refusing one of its calls. */
  breaksIn: boolean;
  /** A notification can open the turn again, so it may have several. */
  answers: { text: string; url: string; timestamp?: string; fullLength: number }[];
  /** When it was worked on. That includes the time in which its prompt was written. */
  spans: TimeSpan[];
  /** The time of its last item. */
  ended?: string;
  lastResponseId?: string;
  calls: number;
}

const ASKED_LENGTH = 140;
/** A reply of this length sums up some work. Shorter ones mostly say what comes next. */
const SUMMARY_LENGTH = 400;

/** A turn's request in one line. A "yes" or a "2" comes with what it answered. */
export function askedIn(opened: OpenSession, turn: Turn, previous: Turn | undefined): string {
  const { opener, items, abandoned } = turn;
  if (abandoned || (opener?.kind !== 'prompt' && opener?.kind !== 'command')) return '';
  const rules = titleRulesOf(opened.session);
  if (opener.kind === 'command') {
    const didWork = items.some(({ kind }) => kind === 'reply' || kind === 'call');
    if (!didWork || rules.isChore(opener.name)) return '';
  }
  const words = titleFrom(wordsOf(opener), rules, ASKED_LENGTH);
  const meaning = previous && isAnswer(words, previous) && meaningOf(turn, previous);
  return meaning ? `${words} (${meaning})` : words;
}

function isSummary(item: Item | undefined): boolean {
  return item?.kind === 'reply' && item.text.length >= SUMMARY_LENGTH;
}

/** A turn's answer, or the summary that it gave just before one last call and a brief word. */
function tellingReply(turn: Turn): Item | undefined {
  const { steps, answer } = foldTurn(turn);
  const reply = answer.find(({ kind }) => kind === 'reply');
  if (!reply || isSummary(reply)) return reply;
  const lastSteps = steps.filter((item) => item.kind === 'reply' || isCall(item)).slice(-2);
  return lastSteps.find(isSummary) ?? reply;
}

function answersIn(opened: OpenSession, turns: readonly Turn[]): TurnActivity['answers'] {
  const lastWork = turns.findLastIndex(({ items }) => items.some(isCall));
  return turns.flatMap((turn, position) => {
    const reply = tellingReply(turn);
    const text = outcomeOf(reply);
    if (!reply || turn.abandoned || text === '') return [];
    // Before the work ended the agent was only waiting. After that, it acknowledges notifications.
    const isInPassing = lastWork >= 0 && position !== lastWork && !isSummary(reply);
    if (isInPassing) return [];
    const fullLength = wordsOf(reply).length;
    return { text, url: opened.urlOf(reply), timestamp: reply.timestamp, fullLength };
  });
}

function breaksIn(turn: Turn, previous: Turn | undefined): boolean {
  const last = previous?.items.findLast(({ kind }) => kind !== 'event');
  return !startsAfresh(turn) || isRefusal(last);
}

/** Shares out the session's active time. Each moment goes to the turn that came next. */
function spansByTurn(itemsByTurn: Map<NumberedTurn, Item[]>): Map<NumberedTurn, TimeSpan[]> {
  const moments = [...itemsByTurn]
    .flatMap(([turn, items]) => activeTimes(items).map((time) => ({ turn, at: epochMs(time) })))
    .sort((a, b) => a.at - b.at);
  const spans = new Map<NumberedTurn, TimeSpan[]>();
  for (const [position, { turn, at }] of moments.entries()) {
    const before = moments[position - 1]?.at ?? at;
    ensure(spans, turn, () => []).push(...activeSpans([before, at]));
  }
  return new Map([...spans].map(([turn, own]) => [turn, joinedSpans(own)]));
}

export function activityOf(opened: OpenSession): TurnActivity[] {
  const numbered = numberedTurns(opened.session);
  const itemsByTurn = new Map(
    numbered.map((one) => {
      const items = [...one.turns.flatMap(turnItems), ...one.subagents.flatMap(threadItems)];
      return [one, items];
    }),
  );
  const spans = spansByTurn(itemsByTurn);
  return numbered.flatMap((one, position) => {
    const items = itemsByTurn.get(one) ?? [];
    const turn = promptedTurn(one.turns);
    const opener = turn?.opener ?? items[0];
    if (!opener) return [];
    const previous = numbered[position - 1]?.turns.at(-1);
    const own = one.turns.flatMap(turnItems);
    return {
      ...linkTo(opened, opener),
      number: one.number,
      asked: turn ? askedIn(opened, turn, previous) : '',
      isFollowUp: opener.kind === 'prompt' && !!previous && isAnswer(opener.text, previous),
      breaksIn: turn !== undefined && breaksIn(turn, previous),
      answers: answersIn(opened, one.turns),
      spans: spans.get(one) ?? [],
      ended: activeTimes(items).at(-1),
      lastResponseId: own.findLast(({ facts }) => facts.responseId)?.facts.responseId,
      calls: items.filter(isCall).length,
    };
  });
}

/** The quarters of an hour in which something happened, counted from the epoch. */
export function activeQuartersOf({ session }: OpenSession): number[] {
  const times = activeTimes(session.threads.flatMap(threadItems));
  return unique(times.map((time) => Math.floor(epochMs(time) / QUARTER_HOUR_MS)));
}
