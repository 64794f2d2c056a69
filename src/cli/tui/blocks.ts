import { formatTokens } from '../../base/format.ts';
import { firstLine } from '../../base/text.ts';
import {
  type Item,
  type Outcome,
  type Role,
  type Thread,
  type Turn,
  turnItems,
} from '../../model/session.ts';
import { type ApiResponse, promptTokens } from '../../model/usage.ts';
import { foldTurn, isLoud, workOf } from '../../session/display/fold.ts';
import {
  type DescribedSession,
  OUTCOMES,
  partsOf,
  speakerOf,
  wordsOf,
} from '../../session/display/items.ts';
import { roleOf } from '../../session/display/passages.ts';
import { partText } from '../../session/part-text.ts';
import type { Highlighter } from '../../site/markup/highlighter.ts';
import { markdownLines, partLines, plainLines } from './part-lines.ts';
import { type Colour, span, type StyledLine, wrap } from './spans.ts';

/** What the cursor moves over: an item, or the line that stands for a turn's work. */
export interface Block {
  turn: Turn;
  item?: Item;
  isStep: boolean;
}

/** How the conversation is shown. */
export interface Display {
  thinking: boolean;
  tools: boolean;
  wraps: boolean;
  times: boolean;
  tokens: boolean;
  /** Shows only the items of one role, unfolded. */
  role?: Role;
  highlight?: Highlighter;
  clock: (time: string) => string;
}

export interface BlockContext extends Display, DescribedSession {
  responses: ReadonlyMap<string, ApiResponse>;
  isOpen: (subject: Item | Turn) => boolean;
}

const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  success: 'success',
  error: 'danger',
  refused: 'warning',
  interrupted: 'warning',
  unanswered: 'warning',
};

/** Folds turns as the site does. This lays nothing out, so it is quick for a session of any size. */
export function blocksOf({ turns }: Thread, { role, isOpen, tools }: BlockContext): Block[] {
  return turns.flatMap((turn) => {
    const blocks = (items: Item[], isStep = false): Block[] =>
      items.map((item) => ({ turn, item, isStep }));
    if (role) return blocks(turnItems(turn).filter((item) => roleOf(item) === role));
    const { lead, steps, answer } = foldTurn(turn);
    const work =
      steps.length > 0
        ? [{ turn, isStep: false }, ...(isOpen(turn) ? blocks(steps, true) : [])]
        : [];
    return [
      ...blocks(lead),
      ...work,
      ...blocks(
        answer.filter((item) => item.kind !== 'event' || isLoud(item) || tools || isOpen(turn)),
      ),
    ];
  });
}

function workLine(turn: Turn, { viewOf, isOpen }: BlockContext): StyledLine {
  const { figures, problems, duration } = workOf(turn, viewOf);
  const rest = [
    ...problems.map((problem) => span(` · ${problem}`, 'danger')),
    span(duration ? ` · ${duration}` : '', 'muted'),
  ];
  return [span(`${isOpen(turn) ? '▾' : '▸'} ${figures.join(' · ')}`, 'muted'), ...rest];
}

function heading(item: Item, context: BlockContext): StyledLine {
  const { viewOf, isOpen } = context;
  if (item.kind === 'call') {
    const { label, target, note } = viewOf(item);
    const { sign, word } = OUTCOMES[item.outcome];
    const colour = OUTCOME_COLOURS[item.outcome];
    return [
      span(`${sign} `, colour),
      span(`${label} `, undefined, true),
      span(target),
      item.outcome === 'success'
        ? span(note ? `  ${note}` : '', 'muted')
        : span(`  ${word}`, colour),
    ];
  }
  const [first] = item.kind === 'event' ? item.parts : [];
  const gist =
    item.kind === 'event'
      ? item.summary || (first ? partText(first) : '')
      : isOpen(item)
        ? ''
        : wordsOf(item);
  return [
    span(
      `· ${speakerOf(item, context)}  ${firstLine(gist)}`,
      item.kind === 'event' && item.failed ? 'danger' : 'muted',
    ),
  ];
}

function factsLine(
  { timestamp, facts }: Item,
  { times, tokens, clock, responses }: BlockContext,
): string {
  const used = tokens ? responses.get(facts.responseId ?? '')?.tokens : undefined;
  return [
    times && timestamp && clock(timestamp),
    used && `${formatTokens(promptTokens(used))} in, ${formatTokens(used.output)} out`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function blockLines(
  { turn, item, isStep }: Block,
  width: number,
  context: BlockContext,
): StyledLine[] {
  const { viewOf, isOpen, highlight, wraps } = context;
  if (!item) return [[span('  '), ...workLine(turn, context)]];
  const margin = isStep ? '    ' : '  ';
  const set = (
    lines: StyledLine[],
    prefix: StyledLine,
    room = width - margin.length - 2,
  ): StyledLine[] =>
    lines
      .flatMap((line) => (wraps ? wrap(line, Math.max(4, room)) : [line]))
      .map((line) => [...prefix, ...line]);
  const parts = (): StyledLine[] =>
    isOpen(item) ? partsOf(item, viewOf).flatMap((part) => partLines(part, highlight)) : [];
  const facts = factsLine(item, context);
  const footer = facts ? [[span(margin + facts, 'muted')]] : [];

  if (item.kind === 'prompt' || item.kind === 'command') {
    const note = turn.abandoned ? [[span('Rewound from here', 'warning')]] : [];
    const typed = plainLines(wordsOf(item) || '(image)', 'accent');
    return [
      [],
      ...set([...note, ...typed, ...parts()], [span('▌ ', 'accent')], width - 2),
      ...footer,
    ];
  }
  if (item.kind === 'reply')
    return [
      ...set(markdownLines(item.text, highlight), [span(margin)], width - margin.length),
      ...footer,
    ];
  const errorLine = item.kind === 'call' && !isOpen(item) ? viewOf(item).errorLine : undefined;
  const words = isOpen(item) && wordsOf(item) ? plainLines(wordsOf(item), 'muted') : [];
  return [
    [span(margin), ...heading(item, context), span(facts && `  ${facts}`, 'muted')],
    ...(errorLine ? [[span(`${margin}  ${errorLine}`, 'danger')]] : []),
    ...set([...words, ...parts()], [span(`${margin}│ `, 'muted')]),
  ];
}
