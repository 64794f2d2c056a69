import { oneLine } from '../../base/text.ts';
import type { Observation } from '../../model/advice.ts';
import { isCall, type ToolCall } from '../../model/session.ts';
import { type OpenSession, type Placed, placedItems } from '../../session/display/open-session.ts';
import { ASKS_FOR_HELP, commandOf } from '../call-command.ts';
import { following } from '../failures.ts';
import { linkTo } from '../item-links.ts';
import { type Step, stepsOf } from './steps.ts';

const COMMAND_LENGTH = 200;
const READABLE_LENGTH = 100;
/** The command was right, and found a fault in the code. */
const FAULT_IN_CODE = /\bassert|\bFAIL(?:ED)?\b|\.\w+:\d+:|\.\w+\(\d+,\d+\)|^Exit code \d+$/;
/** With these a command succeeds whatever happens, or skips the checks that it failed. */
const HIDES_FAILURE = /\|\||--no-verify|--dry-run/;

/** With these a command runs only some of the tests. */
const NARROWS = / (?:--grep|--filter|--testNamePattern|--deselect|--skip|-k|-t|-run)\b/;

/** The part of a command that failed, and what took its place. */
interface Change {
  failed: Step;
  worked: string;
}

function endsWith(words: readonly string[], end: readonly string[]): boolean {
  return end.length > 0 && ` ${words.join(' ')}`.endsWith(` ${end.join(' ')}`);
}

/** Whether two steps have one aim: `pytest` and `uv run pytest`, or `npm test` and `pnpm test`. */
function hasSameAim(failed: Step, later: Step): boolean {
  if (later.words.some((word) => ASKS_FOR_HELP.test(word))) return false;
  if (endsWith(later.words, failed.words) || endsWith(later.words, failed.words.slice(1))) {
    return true;
  }
  // Words may be added or dropped. With other operands, it is another job.
  const operandsOf = ({ words }: Step): string[] => words.filter((word) => !word.startsWith('-'));
  const isWithin = (some: Step, all: Step): boolean =>
    operandsOf(some).every((word) => all.words.includes(word));
  return failed.name === later.name && (isWithin(failed, later) || isWithin(later, failed));
}

function changeBetween(failedCommand: string, laterCommand: string): Change | undefined {
  const before = stepsOf(failedCommand);
  const after = stepsOf(laterCommand);
  const formOf = ({ variables, words }: Step): string => [...variables, ...words].join(' ');
  for (const failed of before.working) {
    if (after.working.some((step) => formOf(step) === formOf(failed))) continue;
    const worked = after.working.find((step) => hasSameAim(failed, step));
    if (worked) return { failed, worked: worked.text };
  }

  // The same step may have needed another folder or environment.
  const added = after.preparing.filter(({ text }) => !failedCommand.includes(text));
  const [failed] = before.working;
  const same = failed && after.working.find((step) => formOf(step) === formOf(failed));
  if (!failed || !same || added.length === 0) return undefined;
  return { failed, worked: [...added, same].map(({ text }) => text).join(' && ') };
}

/** A long command without the paths that another also has, so that the difference stands out. */
function abridged(command: string, other: string): string {
  if (Math.max(command.length, other.length) <= READABLE_LENGTH) return oneLine(command);
  const others = new Set(other.split(/\s+/));
  const isSharedPath = (word: string, index: number): boolean =>
    index > 0 && word.includes('/') && others.has(word);
  const words = command.split(/\s+/).map((word, index) => (isSharedPath(word, index) ? '…' : word));
  return oneLine(words.join(' ').replace(/…(?: …)+/g, '…'), COMMAND_LENGTH);
}

/** The first command that worked in the place of one that failed, while no file was edited. */
function fixOf(
  failed: ToolCall,
  later: readonly Placed[],
  { viewOf }: OpenSession,
): (Change & { call: ToolCall }) | undefined {
  const command = commandOf(viewOf(failed)) ?? '';
  const { responseId } = failed.facts;
  for (const call of later.map(({ item }) => item).filter(isCall)) {
    if (call.category === 'edit') return undefined;
    const isReaction = responseId === undefined || call.facts.responseId !== responseId;
    const next = commandOf(viewOf(call));
    if (!isReaction || next === undefined || call.outcome !== 'success') continue;
    // It worked unchanged, so the command was not at fault.
    if (next === command) return undefined;
    const avoidsFailure =
      HIDES_FAILURE.test(next) || (NARROWS.test(next) && !NARROWS.test(command));
    const change = avoidsFailure ? undefined : changeBetween(command, next);
    if (change) return { ...change, call };
  }
  return undefined;
}

/** The commands that failed and then worked in another form. */
export function mendedCommandsIn(opened: OpenSession): Observation[] {
  return opened.session.threads.flatMap((thread) => {
    const placed = placedItems([thread]);
    return placed.flatMap(({ item }, position): Observation[] => {
      if (!isCall(item) || item.category !== 'shell' || item.outcome !== 'error') return [];
      const { cause, errorLine = '' } = opened.viewOf(item);
      if (cause === 'blocked' || FAULT_IN_CODE.test(errorLine)) return [];
      const fix = fixOf(item, following(placed, position), opened);
      if (!fix) return [];
      const observation: Observation = {
        ...linkTo(opened, item),
        kind: 'command',
        subject: fix.failed.name,
        text: abridged(fix.failed.text, fix.worked),
        detail: errorLine,
        worked: { command: abridged(fix.worked, fix.failed.text), url: opened.urlOf(fix.call) },
        occasion: linkTo(opened, fix.call).key,
      };
      return [observation];
    });
  });
}
