import type { Detail } from '../../config/choices.ts';
import type { Item, Turn } from '../../model/session.ts';
import { type DescribedSession, threadTitle } from '../../session/display/items.ts';
import { type NumberedTurn, startOf } from '../../session/display/numbered-turns.ts';
import type { Paint, Style } from '../terminal/paint.ts';
import { blockLines, type LineContext } from './block-lines.ts';
import { blocksOf, type Display } from './blocks.ts';
import { boldSpan, type Colour, span, type StyledLine } from './spans.ts';

// The browser's conversation, laid out once from top to bottom for a pager or a pipe.

export interface Printing extends DescribedSession, Pick<Display, 'clock' | 'highlight'> {
  detail: Detail;
  /** Nothing is wrapped when it is infinite. */
  width: number;
}

/** The browser paints its own background. Printed text must suit the terminal's, whatever it is. */
const STYLES: Record<Colour, Style | undefined> = {
  text: undefined,
  muted: 'dim',
  accent: 'cyan',
  danger: 'red',
  success: 'green',
  warning: 'yellow',
  keyword: 'magenta',
  string: 'green',
  comment: 'dim',
  constant: 'yellow',
  function: 'blue',
};

export function paintLine(line: StyledLine, paint: Paint): string {
  const pieces = line.filter(({ text }) => text !== '');
  const painted = pieces.map(({ text, colour = 'text', bold }) =>
    paint(text, bold ? 'bold' : STYLES[colour]),
  );
  return painted.join('').trimEnd();
}

function isOpen(subject: Item | Turn, { detail, viewOf }: Printing): boolean {
  if (detail === 'all') return true;
  if (detail !== 'steps') return false;
  const isTurn = !('kind' in subject);
  return isTurn || (subject.kind === 'call' && viewOf(subject).prominent);
}

function contextOf(printing: Printing): LineContext {
  const isAll = printing.detail === 'all';
  return {
    ...printing,
    role: printing.detail === 'prompts' ? 'user' : undefined,
    thinking: isAll,
    tools: isAll,
    verbatim: isAll,
    wraps: Number.isFinite(printing.width),
    times: false,
    tokens: false,
    responses: new Map(),
    isOpen: (subject) => isOpen(subject, printing),
  };
}

function sectionLines(heading: StyledLine, turns: Turn[], context: LineContext): StyledLine[] {
  const lines = blocksOf({ turns }, context).flatMap((block) => blockLines(block, context));
  // A prompt begins with a blank line, which belongs above the heading.
  const body = lines[0]?.length === 0 ? lines.slice(1) : lines;
  return [[], heading, ...body];
}

/** Each turn under its number, and with all the detail its subagents after it. */
export function printedLines(chosen: readonly NumberedTurn[], printing: Printing): StyledLine[] {
  const context = contextOf(printing);
  return chosen.flatMap(({ number, turns, subagents }) => {
    const time = startOf(turns);
    const when = span(time ? ` · ${printing.clock(time)}` : '', 'muted');
    const own = sectionLines([boldSpan(`Turn ${number}`), when], turns, context);
    if (printing.detail !== 'all') return own;

    const threads = subagents.flatMap((thread) => {
      const heading = boldSpan(`Subagent of turn ${number}: ${threadTitle(thread)}`);
      return sectionLines([heading], thread.turns, context);
    });
    return [...own, ...threads];
  });
}
