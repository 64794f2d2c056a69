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

/** @param {string[]} headings @param {string[][]} rows @returns {string} */
function table(headings, rows) {
  const lines = [headings, headings.map(() => '---'), ...rows].map(
    (row) => `| ${row.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`,
  );
  return rows.length > 0 ? lines.join('\n') : '';
}

/** @param {CommandUnknownOpts} command @param {readonly Option[]} options @returns {string} */
function optionTable(command, options) {
  const help = command.createHelp();
  const operands = command.registeredArguments.map((argument) => [
    `\`${argument.name()}\``,
    help.argumentDescription(argument),
  ]);
  return table(
    ['Option', 'Meaning'],
    [
      ...operands,
      ...options.map((option) => [`\`${option.flags}\``, help.optionDescription(option)]),
    ],
  );
}

/** @param {Option} option @returns {boolean} */
const isFilter = (option) => option.helpGroupHeading === source.FILTER_GROUP;

/** @param {CommandUnknownOpts} command @param {string} [parent] @returns {string[]} */
function commandSection(command, parent = '') {
  const name = `${parent} ${command.name()}`.trim();
  const examples = source.examplesOf(command).map((example) => `scrollback ${example}`);
  return [
    `### ${[name, ...command.aliases()].join(', ')}`,
    `${command.description()}.${command.options.some(isFilter) ? ' It takes the [filters](#filters).' : ''}`,
    ...(command.commands.length > 0 ? [] : [`\`\`\`sh\n${examples.join('\n')}\n\`\`\``]),
    optionTable(
      command,
      command.options.filter((option) => !isFilter(option)),
    ),
    ...command.commands.flatMap((inner) => commandSection(inner, name)),
  ];
}

const program = source.createProgram(/** @type {never} */ ({}));
const filters = program.commands.flatMap(({ options }) => options.filter(isFilter));

const cli = [
  '# Commands',
  GENERATED,
  'Data goes to standard output, and everything else to standard error. Colour and a pager (`SCROLLBACK_PAGER`, `PAGER`, or `less`) are used only on a terminal, and `NO_COLOR` is honoured. A session is named by the start of its id, by `last`, or by the path of its file. `SOURCE_DATE_EPOCH` pins the clock.',
  '## Options of every command',
  optionTable(program, program.options),
  '## Filters',
  'Projects and sessions add up, and every other filter narrows. A session matches dates when it overlaps them. For what is published, it must lie wholly within them, and a project must be named exactly.',
  optionTable(program, [...new Map(filters.map((option) => [option.flags, option])).values()]),
  '## Exit codes',
  table(['Code', 'Meaning'], Object.entries(source.EXIT_MEANINGS)),
  '## Each command',
  ...program.commands.flatMap((command) => commandSection(command)),
];

const config = [
  '# Configuration',
  GENERATED,
  "Settings come from your config file, then a project's `.scrollback.toml`, then the environment, then flags. `scrollback config path` says where your file is, and `scrollback config init` writes one. `--config` or `SCROLLBACK_CONFIG` names another. A relative path counts from the file that holds it.",
  'The variable for a key is `SCROLLBACK_` and the key in capitals, with `_` for a dot. A list or table is written there as JSON, and `SCROLLBACK_SOURCES` is separated like `PATH`.',
  `A project's file is the nearest one at or above the working directory. It may come with someone else's repository, so it may set only ${source.PROJECT_KEYS.map((key) => `\`${key}\``).join(', ')}. Its patterns and words add to yours.`,
  table(
    ['Key', 'Type', 'Default', 'Meaning'],
    source.CONFIG_KEYS.map(({ name, type, fallback, description }) => [
      `\`${name}\``,
      type,
      fallback === undefined ? '' : `\`${JSON.stringify(fallback)}\``,
      description,
    ]),
  ),
];

const files = {
  'cli.md': cli.join('\n\n'),
  'config.md': config.join('\n\n'),
  'export.schema.json': JSON.stringify(source.exportSchema()),
};
for (const [name, text] of Object.entries(files)) {
  const options = await resolveConfig(join(ROOT, 'docs', name));
  writeFileSync(
    join(process.argv[2] ?? join(ROOT, 'docs'), name),
    await format(text, { ...options, plugins: [], filepath: name }),
  );
}
