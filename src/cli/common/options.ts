import {
  Command,
  type CommandUnknownOpts,
  InvalidArgumentError,
  Option,
} from '@commander-js/extra-typings';
import type { Overrides } from '../../config/settings.ts';
import { cleanLabel } from '../../model/tags.ts';
import type { Context, Tolerance } from './context.ts';
import type { Effects } from './effects.ts';

/* eslint-disable @typescript-eslint/explicit-function-return-type --
   The types of a command's options are inferred from the chain that defines them. */

/** Loads the settings, and gives a command what it runs with. */
export type Start = (overrides?: Overrides, tolerance?: Tolerance) => Promise<Context>;

export type CommandDefinition = (start: Start, effects: Effects) => CommandUnknownOpts;

/** Collects the values of an option that may be given more than once. */
export function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

/** Collects tags. Each value is one tag, whatever spaces and commas it has. */
export function tagNames(text: string, earlier: string[] | undefined): string[] {
  const tag = cleanLabel(text);
  if (tag === '') throw new InvalidArgumentError('Write the name of a tag.');
  return repeated(tag, earlier);
}

const MULTIPLIERS: Record<string, number> = { k: 1e3, m: 1e6 };

/** Reads `1500`, `20k` or `1.5M`. */
export function amount(text: string): number {
  const [, figure, suffix = ''] = /^(\d+(?:\.\d+)?)([km])?$/i.exec(text) ?? [];
  const value = Number(figure) * (MULTIPLIERS[suffix.toLowerCase()] ?? 1);
  // In floating point, 1.005 times 1000 falls just short of 1005.
  const rounded = Math.round(value * 1000) / 1000;
  if (!Number.isInteger(rounded)) {
    throw new InvalidArgumentError('Write a whole number, such as 20 or 50k.');
  }
  return rounded;
}

/** Reads the value of `--limit`, where 0 stands for no limit. */
export function limitCount(text: string): number {
  return amount(text) || Infinity;
}

/** Commander has no place for a command's examples, and the generated docs need them too. */
const EXAMPLES = new WeakMap<object, string[]>();

export function examplesOf(command: object): string[] {
  return EXAMPLES.get(command) ?? [];
}

export function newCommand(name: string, description: string, examples: string[]) {
  const command = new Command(name).description(description);
  EXAMPLES.set(command, examples);
  const lines = examples.map((example) => `  scrollback ${example}`);
  return command.addHelpText('after', ['', 'Examples:', ...lines].join('\n'));
}

export const FILTER_GROUP = 'Filters:';

/** A command that chooses sessions. All such commands take the same filters. */
export function filteredCommand(name: string, description: string, examples: string[]) {
  return newCommand(name, description, examples)
    .optionsGroup(FILTER_GROUP)
    .option('-p, --project <name>', 'a project, by name or path; may be repeated', repeated)
    .option(
      '-s, --session <id>',
      'a session, by the start of its id or "last"; may be repeated',
      repeated,
    )
    .option('--exclude-project <name>', 'leave out a project; may be repeated', repeated)
    .option('--exclude-session <id>', 'leave out a session; may be repeated', repeated)
    .option('--agent <id>', 'an agent, such as codex or gemini; may be repeated', repeated)
    .option('--since <date>', 'from a date (2026-06-09), period (last-week) or age (7d)')
    .option('--until <date>', 'up to an age, or the end of a date or period')
    .option('--model <name>', 'a model, by part of its name')
    .option('--branch <name>', 'a git branch')
    .option('--tool <name>', 'a tool that was called')
    .option('--errors', 'only what has a failed tool call')
    .option('--starred', 'only starred sessions')
    .option('--tag <name>', 'sessions with a tag; if repeated, with all of them', tagNames)
    .option('--min-tokens <count>', 'sessions of at least this many tokens (50k, 2M)', amount)
    .option('--max-tokens <count>', 'sessions of at most this many tokens', amount)
    .optionsGroup('Options:');
}

/** A command that makes a site. */
export function siteCommand(name: string, description: string, examples: string[]) {
  return filteredCommand(name, description, examples)
    .addOption(
      new Option('--index <coverage>', 'how much tool output search covers').choices([
        'default',
        'all',
        'brief',
        'none',
      ] as const),
    )
    .option('--no-capture', 'do not add to the archive first')
    .option('--force', 'parse and write everything again');
}

/** A command that can make a site for others. */
export function sharingCommand(name: string, description: string, examples: string[]) {
  return siteCommand(name, description, examples)
    .optionsGroup('For an encrypted site:')
    .option('--encrypt', 'lock the site with a passphrase, typed or from SCROLLBACK_PASSPHRASE')
    .option('--change-passphrase', 'accept a passphrase that does not open the existing site')
    .optionsGroup('For a public site:')
    .option('--all', 'choose every session')
    .option('--no-thinking', 'leave out thinking')
    .option('--no-tool-output', 'leave out what tools and commands returned')
    .option('--include-images', 'include images and PDFs, which cannot be redacted, and uploads')
    .option('--include-config', 'include configuration, hooks and expanded commands')
    .option('--include-notes', 'include notes on the chosen sessions')
    .option('--include-marks', 'include stars, tags and the titles that you gave')
    .option('--indexable', 'let search engines list the pages')
    .optionsGroup('Options:');
}
