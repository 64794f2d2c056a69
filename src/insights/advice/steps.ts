import { type ShellStep, shellSteps } from '../../base/shell-steps.ts';

/** One of the commands that a line joins with `&&`, `;` or a line break. */
export interface Step {
  /** As it was written, without a pipe or a redirection after it. */
  text: string;
  /** From the program on. Quoted text is left out, since messages and scripts always differ. */
  words: string[];
  /** The program and its subcommand: `git push`, or `npm run lint`. */
  name: string;
  /** The names of the variables that are set before the program. */
  variables: string[];
}

const QUOTED = /"(?:\\.|[^"\\])*"|'[^']*'/gs;
const REDIRECTION = /^\d?>/;
const ASSIGNMENT = /^\w+=/;
const SUBCOMMAND = /^[a-z][a-z:_-]*$/;
/** After these words, the next one says what is done. */
const DISPATCHERS = new Set(['run', 'exec', 'pr', 'issue', 'compose']);
const PREPARING = new Set(['cd', 'pushd', 'export', 'source', '.', 'unset', 'nvm']);
/** They only look around, and fail for reasons of the moment. */
const LOOKING = new Set(
  `[ awk cat echo find grep head jq ls printf pwd rg sed set sleep tail test true wc
  which`.split(/\s+/),
);

function stepOf({ written }: ShellStep): Step {
  const end = written.findIndex((word) => REDIRECTION.test(word));
  const kept = end < 0 ? written : written.slice(0, end);
  const text = kept.join(' ');
  const all = kept.map((word) => word.replace(QUOTED, '""'));
  const start = all.findIndex((word) => !ASSIGNMENT.test(word));
  const words = start < 0 ? [] : all.slice(start);
  const variables = all.slice(0, Math.max(start, 0)).map((word) => word.replace(/=.*/, ''));

  const [program = '', second = '', third = ''] = words;
  const names = [program];
  if (SUBCOMMAND.test(second)) names.push(second);
  if (DISPATCHERS.has(second) && SUBCOMMAND.test(third)) names.push(third);
  return { text, words, name: names.join(' '), variables };
}

/** The steps that do a command's work, and those that only set the folder or environment. */
export function stepsOf(command: string): Record<'all' | 'working' | 'preparing', Step[]> {
  const steps = shellSteps(command)
    .filter(({ isPiped }) => !isPiped)
    .map(stepOf)
    .filter(({ name }) => name !== '');
  const isIn = (programs: Set<string>, step: Step): boolean => programs.has(step.words[0] ?? '');
  return {
    all: steps,
    working: steps.filter((step) => !isIn(PREPARING, step) && !isIn(LOOKING, step)),
    preparing: steps.filter((step) => isIn(PREPARING, step)),
  };
}
