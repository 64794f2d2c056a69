import { ensure } from '../../../base/collections.ts';
import { formatDuration } from '../../../base/format.ts';
import { elapsedMs, HOUR_MS } from '../../../base/time.ts';
import { previewOf } from '../../../base/without-markdown.ts';
import { isCall, type Item, type Turn, turnItems } from '../../../model/session.ts';
import { foldTurn, mergeRuns, type Work, workOf } from '../../../session/display/fold.ts';
import { turnTitle } from '../../../session/display/items.ts';
import { type Slice, sliceItems } from '../../../session/display/pages.ts';
import type { TurnView } from '../../content/turn.ts';
import { type ItemContext, itemViews } from './items.ts';

export interface TurnContext extends ItemContext {
  costs: ReadonlyMap<Turn, string>;
  /** The turns that a fork copied from its origin. */
  copied: readonly Turn[];
  /** By turn, the failures in its subagents. */
  failuresBelow: ReadonlyMap<Turn, number>;
}

const LONG_PAUSE_MS = HOUR_MS;
const QUESTION_LENGTH = 300;

function pauseBefore(turn: Turn, previous: Turn | undefined): TurnView['pause'] {
  const until = turn.opener?.timestamp;
  const ended =
    previous &&
    turnItems(previous).findLast((item) => item.kind !== 'event' && item.timestamp)?.timestamp;
  const ms = elapsedMs(ended, until) ?? 0;
  return ms > LONG_PAUSE_MS ? { length: formatDuration(ms), until } : undefined;
}

type TurnFigures = Work & { cost?: string };

/** A long turn runs over many pages, each of which shows its figures. */
const figures = new WeakMap<Turn, TurnFigures>();

function figuresOf(turn: Turn, context: TurnContext): TurnFigures {
  return ensure(figures, turn, () => {
    const work = workOf(turn, context.viewOf);
    const below = context.failuresBelow.get(turn) ?? 0;
    if (below > 0) work.problems.push(`${below} failed in subagents`);
    const isCopied = context.copied.includes(turn);
    return { ...work, cost: context.costs.get(turn) ?? (isCopied ? 'copied' : undefined) };
  });
}

type Choice = NonNullable<TurnView['work']>['choices'][number];

function choicesIn(steps: readonly Item[], { viewOf }: TurnContext): Choice[] {
  const questions = steps.filter(isCall).filter(({ category }) => category === 'question');
  return questions.flatMap((call) =>
    viewOf(call).parts.flatMap((part) => {
      if (part.kind !== 'question') return [];
      const chosen = part.options.filter((option) => option.chosen).map(({ label }) => label);
      const answer = [chosen.join(', '), part.answer].filter(Boolean).join('\n');
      const question = previewOf(part.question, QUESTION_LENGTH);
      return answer ? { anchor: call.anchor, question, answer } : [];
    }),
  );
}

function endsCopy(slice: Slice, { copied }: TurnContext): boolean {
  const isLastSlice = sliceItems(slice).at(-1)?.anchor === slice.turn.items.at(-1)?.anchor;
  return slice.turn === copied.at(-1) && (isLastSlice || slice.answer.length > 0);
}

/** A turn with steps has its cost in the line that stands for them. */
function costWithoutSteps({ turn, resumed }: Slice, { costs }: TurnContext): string | undefined {
  if (resumed || foldTurn(turn).steps.length > 0) return undefined;
  return costs.get(turn);
}

function turnView(slice: Slice, previous: Slice | undefined, context: TurnContext): TurnView {
  const { turn, lead, steps, answer, resumed } = slice;
  return {
    pause: pauseBefore(turn, previous?.turn),
    abandonedTitle: turn.abandoned ? turnTitle(turn) : undefined,
    lead: itemViews(lead, context, true),
    work: steps[0] && {
      ...figuresOf(turn, context),
      id: `work-${steps[0].anchor}`,
      resumed,
      steps: itemViews(mergeRuns(steps, context.viewOf), context),
      choices: choicesIn(steps, context),
    },
    answer: itemViews(answer, context),
    cost: costWithoutSteps(slice, context),
    endsCopy: endsCopy(slice, context),
  };
}

export function turnViews(slices: readonly Slice[], context: TurnContext): TurnView[] {
  return slices.map((slice, position) => turnView(slice, slices[position - 1], context));
}
