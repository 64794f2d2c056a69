import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { importSource } from './compile/import-source.js';
import { ROOT } from './compile/stamp.js';

/** @import { CommandUnknownOpts, Option } from '@commander-js/extra-typings' */

// Writes the references that come from the code, into docs/ or the folder that is named.

const source = /** @type {typeof import('../src/cli/definitions.ts')} */ (
  await importSource('cli/definitions.ts')
);
const GENERATED = '<!-- Written by `npm run docs`. -->';
const ERROR_EXAMPLE = JSON.stringify({
  error: { kind: 'not-found', message: '…', hint: '…', exitCode: 3 },
});

/** @param {string} text */
function code(text) {
  return `\`${text}\``;
}

/** @param {string[]} cells */
function tableRow(cells) {
  const escaped = cells.map((cell) => cell.replaceAll('|', '\\|'));
  return `| ${escaped.join(' | ')} |`;
}

/** @param {string[]} headings @param {string[][]} rows */
function table(headings, rows) {
  if (rows.length === 0) return '';
  const rule = headings.map(() => '---');
  return [headings, rule, ...rows].map(tableRow).join('\n');
}

/** @param {CommandUnknownOpts} command @param {readonly Option[]} options */
function optionTable(command, options) {
  const help = command.createHelp();
  const argumentRows = command.registeredArguments.map((argument) => [
    code(argument.name()),
    help.argumentDescription(argument),
  ]);
  const optionRows = options.map((option) => [code(option.flags), help.optionDescription(option)]);
  return table(['Option', 'Meaning'], [...argumentRows, ...optionRows]);
}

/** @param {Option} option */
function isFilter(option) {
  return option.helpGroupHeading === source.FILTER_GROUP;
}

/** @param {CommandUnknownOpts} command */
function exampleBlock(command) {
  const lines = source.examplesOf(command).map((example) => `scrollback ${example}`);
  return ['```sh', ...lines, '```'].join('\n');
}

/** @param {CommandUnknownOpts} command @param {string} [parent] @returns {string[]} Paragraphs. */
function commandSection(command, parent = '') {
  const name = `${parent} ${command.name()}`.trim();
  const names = [name, ...command.aliases()].join(', ');
  const filterNote = command.options.some(isFilter) ? ' It takes the [filters](#filters).' : '';
  // Subcommands have examples of their own.
  const examples = command.commands.length > 0 ? [] : [exampleBlock(command)];
  const ownOptions = command.options.filter((option) => !isFilter(option));
  return [
    `### ${names}`,
    `${command.description()}.${filterNote}`,
    ...examples,
    optionTable(command, ownOptions),
    ...command.commands.flatMap((subcommand) => commandSection(subcommand, name)),
  ];
}

function cliReference() {
  // No command is run, so the program needs no effects.
  const program = source.createProgram(/** @type {never} */ ({}));
  const filters = program.commands.flatMap(({ options }) => options.filter(isFilter));
  const filtersByFlags = new Map(filters.map((option) => [option.flags, option]));
  const errorKinds = Object.values(source.ERROR_KINDS).map(code);
  return [
    '# Commands',
    GENERATED,
    'Data goes to standard output, and everything else to standard error. ' +
      'Colour and a pager (`SCROLLBACK_PAGER`, `PAGER`, or `less`) are used only on a terminal, ' +
      'and `NO_COLOR` is honoured. ' +
      'A session is named by the start of its id, by `last`, or by the path of its file. ' +
      '`SOURCE_DATE_EPOCH` pins the clock.',
    'With no command, `scrollback` opens the [terminal browser](terminal.md) on a terminal, ' +
      'and prints the help anywhere else.',
    '`list` and `info` mark a session as active when its last message is at most five minutes ' +
      'old. In their JSON, that is `active`.',
    '## Options of every command',
    optionTable(program, program.options),
    '## Filters',
    'Projects and sessions add up, and every other filter narrows. ' +
      'A session matches dates when it overlaps them. ' +
      'For what is published, it must lie wholly within them, and a project must be named exactly.',
    'A date, `today` and `yesterday` are calendar days in your time zone. So are the periods ' +
      '`this-week`, `last-week`, `this-month`, `last-month`, `2026-06` and `2026-W24`: ' +
      '`--since` takes the start of one, and `--until` its end. A week begins on Monday. ' +
      'An age is elapsed time, so `1d` is always 24 hours. ' +
      'Where the clocks go back, a time that occurs twice means the first.',
    optionTable(program, [...filtersByFlags.values()]),
    '## Exit codes',
    table(['Code', 'Meaning'], Object.entries(source.EXIT_MEANINGS)),
    'Under `--json`, an error is the last line of standard error. ' +
      `Its \`kind\` goes with its code, and is one of ${errorKinds.join(', ')}.`,
    ['```json', ERROR_EXAMPLE, '```'].join('\n'),
    '## Each command',
    ...program.commands.flatMap((command) => commandSection(command)),
  ].join('\n\n');
}

function configReference() {
  const projectKeys = source.PROJECT_KEYS.map(code).join(', ');
  const rows = source.CONFIG_KEYS.map(({ name, type, fallback, description }) => [
    code(name),
    type,
    fallback === undefined ? '' : code(JSON.stringify(fallback)),
    description,
  ]);
  return [
    '# Configuration',
    GENERATED,
    "Settings come from your config file, then a project's `.scrollback.toml`, " +
      'then the environment, then flags. ' +
      '`scrollback config path` says where your file is, ' +
      'and `scrollback config init` writes one. ' +
      '`--config` or `SCROLLBACK_CONFIG` names another. ' +
      'A relative path counts from the file that holds it.',
    'The variable for a key is `SCROLLBACK_` and the key in capitals, with `_` for a dot. ' +
      'A list or table is written there as JSON, ' +
      'and `SCROLLBACK_SOURCES` is separated like `PATH`.',
    "A project's file is the nearest one at or above the working directory. " +
      `It may come with someone else's repository, so it may set only ${projectKeys}. ` +
      'Its patterns and words add to yours.',
    table(['Key', 'Type', 'Default', 'Meaning'], rows),
  ].join('\n\n');
}

const folder = process.argv[2] ?? join(ROOT, 'docs');
const files = {
  'cli.md': cliReference(),
  'config.md': configReference(),
  'export.schema.json': JSON.stringify(source.exportSchema()),
};
for (const [name, text] of Object.entries(files)) {
  const options = await resolveConfig(join(ROOT, 'docs', name));
  const formatted = await format(text, { ...options, plugins: [], filepath: name });
  writeFileSync(join(folder, name), formatted);
}
