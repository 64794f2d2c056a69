import { diffArrays } from 'diff';
import { plural } from '../../base/format.ts';
import { oneLine } from '../../base/text.ts';
import { sessionFacts } from '../../export/facts.ts';
import { codeContextJson } from '../../export/json-shapes/code-context.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { itemHeading } from '../../export/text.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { wordsOf } from '../../session/display/items.ts';
import { placedItems } from '../../session/display/open-session.ts';
import { passageOf } from '../../session/display/passages.ts';
import type { Context } from '../common/context.ts';
import { readingOne } from '../common/named-sessions.ts';
import type { Paint } from '../terminal/paint.ts';

interface Step {
  /** What is compared. */
  content: string;
  /** What is printed. */
  line: string;
}

/** One of the two sessions. */
interface Side {
  summary: SessionSummary;
  filesChanged: string[];
  steps: Step[];
}

/** Consecutive steps that are in one of the sessions, or in both. */
interface Run {
  in: 'first' | 'second' | 'both';
  steps: string[];
}

/** Sessions that differ in more steps than this are shown as having none in common. */
const MAX_EDITS = 2000;
const LINE_LENGTH = 200;

/** Each side has its own catalog, since one catalog would merge two copies of a session. */
function readSide(context: Context, name: string): Promise<Side> {
  return readingOne(context, name, (catalog, summary) => {
    const opened = catalog.open(summary.id);
    const mainThread = opened.session.threads.slice(0, 1);
    const items = placedItems(mainThread).filter(({ item }) => item.kind !== 'event');
    const steps = items.map(({ item }) => {
      const said = `${itemHeading(item, opened)}: ${wordsOf(item)}`;
      return {
        content: `${item.kind} ${passageOf(item, opened.viewOf)}`,
        line: oneLine(said, LINE_LENGTH).replace(/:$/, ''),
      };
    });
    const { filesChanged } = codeContextJson(catalog.insights(summary.id).files);
    return { summary, steps, filesChanged };
  });
}

function runOf(side: Run['in'], steps: readonly Step[]): Run {
  return { in: side, steps: steps.map(({ line }) => line) };
}

function compareSteps(first: Step[], second: Step[]): Run[] {
  const edits = diffArrays(first, second, {
    comparator: (a, b) => a.content === b.content,
    maxEditLength: MAX_EDITS,
  });
  if (!edits) return [runOf('first', first), runOf('second', second)];
  return edits.map(({ added, removed, value }) => {
    if (added) return runOf('second', value);
    return runOf(removed ? 'first' : 'both', value);
  });
}

function compareFiles(first: string[], second: string[]): Record<Run['in'], string[]> {
  return {
    first: first.filter((file) => !second.includes(file)),
    second: second.filter((file) => !first.includes(file)),
    both: first.filter((file) => second.includes(file)),
  };
}

function factsOf({ summary, filesChanged }: Side): Map<string, string> {
  return new Map([
    ['Title', summary.title],
    ...sessionFacts(summary),
    ['Changed', filesChanged.join(', ')],
  ]);
}

function drawSigned(side: Run['in'], line: string, paint: Paint): string {
  return side === 'first' ? paint(`- ${line}`, 'red') : paint(`+ ${line}`, 'green');
}

function drawDifferingFacts(first: Side, second: Side, paint: Paint): string[] {
  const secondFacts = factsOf(second);
  const lines: string[] = [];
  for (const [label, value] of factsOf(first)) {
    const other = secondFacts.get(label);
    if (other === value) continue;
    lines.push(drawSigned('first', `${label}: ${value}`, paint));
    lines.push(drawSigned('second', `${label}: ${other ?? ''}`, paint));
  }
  return lines;
}

function drawRun(run: Run, paint: Paint): string[] {
  if (run.in === 'both') return [paint(`  ${plural(run.steps.length, 'step')} in common`, 'dim')];
  return run.steps.map((line) => drawSigned(run.in, line, paint));
}

export async function diff(context: Context, firstName: string, secondName: string): Promise<void> {
  const { out } = context;
  const first = await readSide(context, firstName);
  const second = await readSide(context, secondName);
  const runs = compareSteps(first.steps, second.steps);
  const json = {
    first: conversationJson(first.summary),
    second: conversationJson(second.summary),
    filesChanged: compareFiles(first.filesChanged, second.filesChanged),
    runs,
  };
  await out.data(json, () => [
    ...drawDifferingFacts(first, second, out.paint),
    '',
    ...runs.flatMap((run) => drawRun(run, out.paint)),
  ]);
}
