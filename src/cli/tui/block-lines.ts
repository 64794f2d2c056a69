import { formatTokens } from '../../base/format.ts';
import { firstLine } from '../../base/text.ts';
import type { Item, Outcome, ToolCall, Turn } from '../../model/session.ts';
import { promptTokens } from '../../model/usage.ts';
import { workOf } from '../../session/display/fold.ts';
import { isProblem, OUTCOMES, partsOf, speakerOf, wordsOf } from '../../session/display/items.ts';
import { wholeTarget } from '../../session/display/passages.ts';
import { partText } from '../../session/part-text.ts';
import type { Block, BlockContext } from './blocks.ts';
import { markdownLines, numberedIfWanted, partLines, plainLines } from './part-lines.ts';
import { boldSpan, type Colour, type Span, span, type StyledLine, wrap } from './spans.ts';

/** A block is laid out to this width, in cells. */
export interface LineContext extends BlockContext {
  width: number;
}

const MARGIN = '  ';
const STEP_MARGIN = '    ';
const NARROWEST_TEXT = 4;
const REWOUND = 'Rewound from here';

const OUTCOME_COLOURS: Record<Outcome, Colour> = {
  success: 'success',
  error: 'danger',
  refused: 'warning',
  interrupted: 'warning',
  unanswered: 'warning',
  unrecorded: 'muted',
};

/** Wraps lines to the room that a prefix leaves, and puts the prefix before each. */
function prefixed(prefix: Span, lines: StyledLine[], { width, wraps }: LineContext): StyledLine[] {
  const room = Math.max(NARROWEST_TEXT, width - prefix.text.length);
  const rows = wraps ? lines.flatMap((line) => wrap(line, room)) : lines;
  return rows.map((row) => [prefix, ...row]);
}

function workLine(turn: Turn, { viewOf, isOpen }: BlockContext): StyledLine {
  const { figures, problems, stops, duration } = workOf(turn, viewOf);
  const arrow = isOpen(turn) ? '▾' : '▸';
  return [
    span(MARGIN),
    span(`${arrow} ${figures.join(' · ')}`, 'muted'),
    ...problems.map((problem) => span(` · ${problem}`, 'danger')),
    ...stops.map((stop) => span(` · ${stop}`, 'muted')),
    span(duration ? ` · ${duration}` : '', 'muted'),
  ];
}

function callHeading(call: ToolCall, { viewOf, verbatim }: BlockContext): StyledLine {
  const { label, target: short, note } = viewOf(call);
  const target = verbatim ? wholeTarget(call, viewOf) : short;
  const { sign, word } = OUTCOMES[call.outcome];
  const colour = OUTCOME_COLOURS[call.outcome];
  const line = [span(`${sign} `, colour), boldSpan(`${label} `), span(target)];
  if (isProblem(call.outcome)) line.push(span(`  ${word}`, colour));
  else if (note) line.push(span(`  ${note}`, 'muted'));
  return line;
}

/** What follows the name in a heading. An open item has its words below, and so needs none. */
function gistOf(item: Item, { isOpen }: BlockContext): string {
  if (item.kind !== 'event') return isOpen(item) ? '' : wordsOf(item);
  const [firstPart] = item.parts;
  return item.summary || (firstPart ? partText(firstPart) : '');
}

function heading(item: Item, context: BlockContext): StyledLine {
  if (item.kind === 'call') return callHeading(item, context);
  const isWhole = context.verbatim && item.kind === 'event';
  const gist = isWhole ? item.summary : firstLine(gistOf(item, context));
  const colour = item.kind === 'event' && item.failed ? 'danger' : 'muted';
  return [span(`· ${speakerOf(item, context)}  ${gist}`, colour)];
}

/** An item's time and tokens, as far as they are switched on. */
function factsOf(item: Item, { times, tokens, clock, responses }: BlockContext): string {
  const facts: string[] = [];
  if (times && item.timestamp) facts.push(clock(item.timestamp));
  const used = responses.get(item.facts.responseId ?? '')?.tokens;
  if (tokens && used) {
    facts.push(`${formatTokens(promptTokens(used))} in, ${formatTokens(used.output)} out`);
  }
  return facts.join(' · ');
}

function footer(item: Item, margin: string, context: BlockContext): StyledLine[] {
  const facts = factsOf(item, context);
  return facts ? [[span(margin + facts, 'muted')]] : [];
}

function openParts(item: Item, context: BlockContext): StyledLine[] {
  if (!context.isOpen(item)) return [];
  return partsOf(item, context.viewOf).flatMap((part) => partLines(part, context));
}

function turnRule({ number }: Turn, { width }: LineContext): StyledLine {
  return [span(`── Turn ${number} `.padEnd(width - 1, '─'), 'muted')];
}

function promptLines(item: Item, turn: Turn, context: LineContext): StyledLine[] {
  const note = turn.abandoned ? [[span(REWOUND, 'warning')]] : [];
  const typed = numberedIfWanted(plainLines(wordsOf(item) || '(image)', 'accent'), context);
  return prefixed(span('▌ ', 'accent'), [...note, ...typed, ...openParts(item, context)], context);
}

/** A call, a thought or an event: one line, and the rest below it when it is open. */
function foldableLines(item: Item, margin: string, context: LineContext): StyledLine[] {
  const facts = factsOf(item, context);
  const title = [span(margin), ...heading(item, context), span(facts && `  ${facts}`, 'muted')];
  if (!context.isOpen(item)) {
    const errorLine = item.kind === 'call' ? context.viewOf(item).errorLine : undefined;
    return errorLine ? [title, [span(`${margin}  ${errorLine}`, 'danger')]] : [title];
  }
  const words = wordsOf(item) ? plainLines(wordsOf(item), 'muted') : [];
  const body = [...numberedIfWanted(words, context), ...openParts(item, context)];
  return [title, ...prefixed(span(`${margin}│ `, 'muted'), body, context)];
}

function ownLines({ turn, item, isStep }: Block, context: LineContext): StyledLine[] {
  if (!item) return [workLine(turn, context)];
  const margin = isStep ? STEP_MARGIN : MARGIN;
  if (item.kind === 'prompt' || item.kind === 'command') {
    const above = context.numbersTurns && item === turn.opener ? turnRule(turn, context) : [];
    return [above, ...promptLines(item, turn, context), ...footer(item, margin, context)];
  }
  if (item.kind === 'reply') {
    const text = numberedIfWanted(markdownLines(item.text, context), context);
    return [...prefixed(span(margin), text, context), ...footer(item, margin, context)];
  }
  return foldableLines(item, margin, context);
}

export function blockLines(block: Block, context: LineContext): StyledLine[] {
  const lines = ownLines(block, context);
  return block.beginsRetried ? [[], [span(MARGIN + REWOUND, 'warning')], ...lines] : lines;
}
