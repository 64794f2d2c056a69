import { InvalidArgumentError, Option } from '@commander-js/extra-typings';
import { CSV_TABLES, EXPORT_FORMATS } from '../../config/choices.ts';
import { amount, type CommandDefinition, filteredCommand } from '../common/options.ts';

/** Reads `4`, `4-7` or `4-`, which runs to the end. */
function turnRange(text: string): [first: number, last: number] {
  const [, from, dash, to] = /^(\d+)(?:(-)(\d*))?$/.exec(text) ?? [];
  const first = Number(from);
  const last = dash ? Number(to || Infinity) : first;
  if (first >= 1 && first <= last) return [first, last];
  throw new InvalidArgumentError('Write a turn or a range, such as 4, 4-7 or 4-.');
}

export const exportCommand: CommandDefinition = (start) =>
  filteredCommand(
    'export',
    'Write sessions as Markdown, JSON, JSONL, HTML, text, XML, CSV or SQLite',
    [
      'export last',
      'export 3f2a --format html --turns 4-7 --public --output turns.html',
      'export --all --output history.sqlite',
      'export --project tidepool --output notes/',
    ],
  )
    .argument('[sessions...]', 'ids, their starts, "last", or files')
    .option('--all', 'every session')
    .addOption(
      new Option(
        '-f, --format <format>',
        "by default, as the output's extension, --json or the config says",
      ).choices(EXPORT_FORMATS),
    )
    .option('-o, --output <path>', 'a file, or a folder (ending in /) for one file per session')
    .addOption(new Option('--stdout', 'print it, as is the default').conflicts('output'))
    .option('--overwrite', 'replace existing files')
    .addOption(
      new Option(
        '--update',
        'SQLite: add to an existing database, and keep what else it holds',
      ).conflicts(['overwrite', 'public', 'turns', 'thinking', 'tools', 'subagents']),
    )
    .option('--turns <range>', 'only some turns of one session, such as 4-7', turnRange)
    .option('--no-thinking', 'leave out thinking')
    .option('--no-tools', 'leave out tool calls')
    .option('--no-subagents', 'leave out subagents')
    .option('--no-metadata', 'leave out times, models and usage')
    .option('--public', 'mask and shorten as a public site does')
    .option('--no-tool-output', 'with --public, leave out what tools and commands returned')
    .option('--include-images', 'with --public, include images, PDFs and uploads')
    .option('--include-marks', 'with --public, include stars, tags and the titles that you gave')
    .addOption(
      new Option('--lossless', 'JSON or JSONL with every field, unredacted').conflicts([
        'public',
        'turns',
        'thinking',
        'tools',
        'subagents',
        'metadata',
        'detailed',
      ]),
    )
    .addOption(
      new Option('--detailed', "JSON: add each line's own fields").conflicts(['public', 'turns']),
    )
    .option('--compact', 'JSON: no indentation')
    .option('--width <columns>', 'text: where lines wrap (default: 100)', amount)
    .addOption(
      new Option('--table <table>', 'CSV: what the rows are (default: messages)').choices(
        CSV_TABLES,
      ),
    )
    .option('--columns <names>', 'CSV: the columns, separated by commas', (names) =>
      names.split(',').map((name) => name.trim()),
    )
    .action(async (names, flags) => {
      const { exportSessions } = await import('../run/export.ts');
      await exportSessions(await start(), names, flags);
    });
