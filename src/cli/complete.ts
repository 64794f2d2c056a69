import type { CommandUnknownOpts, Option } from '@commander-js/extra-typings';
import { oneLine } from '../base/text.ts';
import { createContext } from './common/context.ts';
import type { Effects } from './common/effects.ts';
import { reading } from './common/sessions.ts';

type Candidate = [value: string, description: string];

/** The last line of an answer tells the shell's script whether to offer file names. */
const DIRECTIVES = { files: 0, noFiles: 4 };

async function fromCatalog(
  effects: Effects,
  words: readonly string[],
  kind: 'sessions' | 'projects',
): Promise<Candidate[]> {
  const values = (flag: string): string[] =>
    words.filter((_, position) => words[position - 1] === flag);
  const options = {
    source: values('--source'),
    dataDir: values('--data-dir')[0],
    config: values('--config')[0],
    sample: words.includes('--sample') || undefined,
    quiet: true,
  };
  return reading(await createContext(effects, options), ({ sessions, projects }) =>
    kind === 'projects'
      ? projects.map(({ name, path }): Candidate => [name, path])
      : [
          ['last', 'the latest session'],
          ...sessions.map(({ id, title }): Candidate => [id, title]),
        ],
  );
}

async function candidates(
  program: CommandUnknownOpts,
  effects: Effects,
  words: string[],
  typed: string,
): Promise<Candidate[]> {
  const path = words.reduce(
    (found, word) => [
      ...found,
      ...(found.at(-1)?.commands.filter((one) => one.name() === word) ?? []),
    ],
    [program],
  );
  const command = path.at(-1) ?? program;
  const options: Option[] = path.flatMap((one) => one.options);
  const awaiting = options.find(
    ({ long, short, required }) => required && [long, short].includes(words.at(-1) ?? ''),
  );
  if (!awaiting && typed.startsWith('-'))
    return options.map(({ long = '', description }) => [long, description]);
  if (!awaiting && command.commands.length > 0)
    return command.commands.map((one) => [one.name(), one.description()]);

  const slot = awaiting ?? command.registeredArguments[0];
  if (slot?.argChoices) return slot.argChoices.map((choice) => [choice, '']);
  if (/session|^first$/.test(slot?.name() ?? '')) return fromCatalog(effects, words, 'sessions');
  return slot?.name().endsWith('project') ? fromCatalog(effects, words, 'projects') : [];
}

/** Answers `scrollback complete -- WORDS`, which the scripts of `completions` call on each Tab. */
export async function complete(
  program: CommandUnknownOpts,
  effects: Effects,
  line: string[],
): Promise<void> {
  const [, flag = '', typed = ''] = /^(--[\w-]+=)?(.*)$/s.exec(line.at(-1) ?? '') ?? [];
  const words = [...line.slice(0, -1), ...(flag ? [flag.slice(0, -1)] : [])];
  const all = await candidates(program, effects, words, typed).catch((): Candidate[] => []);
  // A value is about to be put on a command line, and a project's name comes from a transcript.
  const fitting = all.filter(
    ([value]) => value.startsWith(typed) && /^[\p{L}\p{N}_./-]+$/u.test(value),
  );
  const lines = fitting.map(
    ([value, description]) => `${value}\t${oneLine(description, 70).replace(/[$`\\]/g, '')}\n`,
  );
  effects.stdout.write(
    `${lines.join('')}:${all.length > 0 ? DIRECTIVES.noFiles : DIRECTIVES.files}\n`,
  );
}
