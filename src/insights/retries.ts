import { baseName } from '../base/paths.ts';
import type { CallView } from '../model/call-view.ts';
import type { ToolCall } from '../model/session.ts';
import type { CallViews } from '../session/tools/describe.ts';
import { ASKS_FOR_HELP, commandOf } from './call-command.ts';

/** What only prepares for a command: a change of folder, shell options or variables. */
const PREAMBLE =
  /^(?:[\s(]*(?:(?:cd|pushd|set|export|source) [^\n;&]*(?:&&|;|\n)|\w+=(?:"[^"]*"|\S*) ))+/;
/** A filter after it changes only how much of the output is seen. */
const TRIMMING = /(?: 2>&1| 2>\/dev\/null| \| (?:head|tail)\b[^|;&\n]*)+\s*$/;
const COMPARED_LENGTH = 4000;
const LEAST_SHARE = 0.6;

/** In a command with no more operands than this, each of them says what it does. */
const FEW_OPERANDS = 4;

/**
 * Two commands are compared as text, and not as `shellSteps` splits them. A retry often differs
 * inside one quoted script or here-document, which that would make a single word.
 */
function commandWords(view: CallView): string[] | undefined {
  const start = commandOf(view)?.slice(0, COMPARED_LENGTH);
  return start?.replace(PREAMBLE, '').replace(TRIMMING, '').trim().split(/\s+/);
}

/** `npm run lint` and `npm run test` do different things, though most of their words agree. */
function hasOtherSubject(first: readonly string[], second: readonly string[]): boolean {
  const operandsOf = (words: readonly string[]): string[] =>
    words.filter((word) => !word.startsWith('-')).map(baseName);
  const before = operandsOf(first);
  const after = operandsOf(second);
  if (before.length > FEW_OPERANDS) return false;
  const lostOne = before.some((word) => !after.includes(word));
  return lostOne && after.some((word) => !before.includes(word));
}

/** Such as `git push -u origin main` after `git push`. */
function onlyAddsOptions(first: readonly string[], second: readonly string[]): boolean {
  const beginsAlike = first.every((word, index) => word === second[index]);
  return first.length > 1 && beginsAlike && /^--?\w/.test(second[first.length] ?? '');
}

/** The same program, with most of the same words. */
function isSameCommand(first: readonly string[], second: readonly string[]): boolean {
  const isHelp = (words: readonly string[]): boolean =>
    words.some((word) => ASKS_FOR_HELP.test(word));
  if (first[0] !== second[0] || isHelp(first) !== isHelp(second)) return false;
  if (hasOtherSubject(first, second)) return false;
  if (onlyAddsOptions(first, second)) return true;
  const firstWords = new Set(first);
  const secondWords = new Set(second);
  const shared = [...firstWords].filter((word) => secondWords.has(word));
  return shared.length >= LEAST_SHARE * Math.max(firstWords.size, secondWords.size);
}

/** Whether a later call tries the same thing as one that failed. */
export function isRetry(failed: ToolCall, later: ToolCall, viewOf: CallViews): boolean {
  const areEdits = failed.category === 'edit' && later.category === 'edit';
  if (later.name !== failed.name && !areEdits) return false;
  const first = commandWords(viewOf(failed));
  const second = commandWords(viewOf(later));
  if (first && second) return isSameCommand(first, second);
  return viewOf(later).target === viewOf(failed).target;
}
