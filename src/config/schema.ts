import * as z from 'zod';
import { COLOUR_NAMES, EXPORT_FORMATS, INDEX_COVERAGES, LOG_LEVELS } from './choices.ts';

function accepts(attempt: (value: string) => unknown): (value: string) => boolean {
  return (value) => {
    try {
      attempt(value);
      return true;
    } catch {
      return false;
    }
  };
}

const word = z.string().min(1);
const pattern = word.refine(
  accepts((source) => new RegExp(source)),
  'expected a regular expression',
);
const timeZone = word.refine(
  accepts((name) => new Intl.DateTimeFormat('en', { timeZone: name })),
  'expected a time zone such as Europe/Oslo',
);
const dollars = z
  .number({ error: 'A price needs a number for each of its five kinds of token. It may be 0' })
  .nonnegative();
const COLOUR_FORMS = 'expected a number from 0 to 255, "#rrggbb" or "default"';
const colour = z.union(
  [
    z.int().min(0, COLOUR_FORMS).max(255, COLOUR_FORMS),
    z.string().regex(/^(?:#[\da-fA-F]{6}|default)$/, COLOUR_FORMS),
  ],
  COLOUR_FORMS,
);

/** The config file. Its reference in `docs/` and the `SCROLLBACK_*` variables come from this. */
export const configSchema = z.strictObject({
  sources: z
    .array(word)
    .default([])
    .describe("Folders or files to read. When empty, the agents' own folders are found."),
  agents: z
    .record(word, z.boolean())
    .default({})
    .describe(
      'Agents whose folders are not looked for, such as `cursor = false`. All are by default.',
    ),
  all_sources: z
    .boolean()
    .default(false)
    .describe('Show everything in the archive, whatever its source. Public output ignores this.'),
  data_dir: word
    .optional()
    .describe("Holds the archive, cache and notes. By default in the platform's data folder."),
  notes_dir: word
    .optional()
    .describe('Holds your notes. By default `notes` in the data directory.'),
  read_projects: z
    .boolean()
    .default(false)
    .describe('Read project folders even though the sources are named.'),
  retention_days: z
    .int()
    .positive()
    .optional()
    .describe('Remove sessions that ended longer ago, unless starred or noted. Off by default.'),
  index: z
    .enum(INDEX_COVERAGES)
    .default('default')
    .describe("How much tool output the site's search covers."),
  time_zone: timeZone
    .optional()
    .describe("The zone in which days are counted. By default the machine's."),
  relative_times: z
    .boolean()
    .default(false)
    .describe('Commands print times as ages, such as "3 days ago". JSON and the site do not.'),
  jobs: z.int().positive().optional().describe('How many cores to use. By default all.'),
  max_memory_mb: z
    .int()
    .min(256)
    .default(1024)
    .describe(
      'The memory to aim for. ' +
        'It sets the threads, the search shards and what a session may hold.',
    ),
  redact: z
    .strictObject({
      enabled: z
        .boolean()
        .default(true)
        .describe('Remove secrets from every output. Public builds and the MCP server always do.'),
      patterns: z
        .array(pattern)
        .default([])
        .describe('Regular expressions whose matches are removed too.'),
      words: z.array(word).default([]).describe('Literal words that are removed too, in any case.'),
      allow: z
        .array(word)
        .default([])
        .describe('Literal values that are kept even when a rule matches them.'),
    })
    .prefault({}),
  serve: z
    .strictObject({
      port: z
        .int()
        .min(0)
        .max(65_535)
        .default(4747)
        .describe('The port on 127.0.0.1. With 0, any free one.'),
      debounce_ms: z
        .int()
        .nonnegative()
        .default(1000)
        .describe('How long `--watch` waits for writing to pause.'),
    })
    .prefault({}),
  publish: z
    .strictObject({
      remote: word
        .optional()
        .describe('The git remote to publish to: a URL, a path, or a name in this repository.'),
      agents: z
        .array(word)
        .default([])
        .describe(
          'Agents that public and encrypted output takes, beside `claude-code` and `text`.',
        ),
      indexable: z
        .boolean()
        .default(false)
        .describe('Let search engines list the published pages.'),
    })
    .prefault({}),
  export: z
    .strictObject({
      format: z.enum(EXPORT_FORMATS).default('markdown').describe('The format when none is named.'),
    })
    .prefault({}),
  tui: z
    .strictObject({
      theme: z
        .enum(['auto', 'dark', 'light', 'none'])
        .default('auto')
        .describe("The terminal browser's colours. `auto` is dark unless `COLORFGBG` says light."),
      colors: z
        .partialRecord(z.enum(COLOUR_NAMES), colour)
        .default({})
        .describe('Colours that replace those of the theme, such as `accent = "#ff8800"`.'),
      characters: z
        .enum(['auto', 'unicode', 'ascii'])
        .default('auto')
        .describe('What it draws with. `auto` is ASCII when the locale is not UTF-8.'),
      highlight: z.boolean().default(true).describe('Colour the syntax of code.'),
      line_numbers: z.boolean().default(false).describe('Start with line numbers shown.'),
      times: z.boolean().default(false).describe('Start with times shown.'),
      tokens: z.boolean().default(false).describe('Start with tokens shown.'),
      mouse: z
        .boolean()
        .default(true)
        .describe('Take clicks and the wheel. Without them, the terminal selects text as usual.'),
    })
    .prefault({}),
  usage: z
    .strictObject({
      window_limit_usd: z
        .number()
        .positive()
        .optional()
        .describe('Your limit for five hours, as estimated cost.'),
    })
    .prefault({}),
  log: z
    .strictObject({
      level: z.enum(LOG_LEVELS).default('info').describe('How much is written to standard error.'),
      file: word.optional().describe('A file to which every message is appended.'),
    })
    .prefault({}),
  prices: z
    .record(
      word,
      z.strictObject({
        input: dollars,
        output: dollars,
        cache_write_5m: dollars,
        cache_write_1h: dollars,
        cache_read: dollars,
      }),
    )
    .default({})
    .describe(
      'USD per million tokens, by model: ' +
        '`input`, `output`, `cache_write_5m`, `cache_write_1h`, `cache_read`.',
    ),
  join_projects: z
    .record(word, word)
    .default({})
    .describe(
      "From a folder's whole path to that of the project that it counts as, as after a move.",
    ),
});

export type Config = z.infer<typeof configSchema>;

export const PATH_KEYS = ['sources', 'data_dir', 'notes_dir', 'log.file'];

/** A later layer adds to these lists, so that a project cannot undo the user's redaction. */
export const ADDITIVE_KEYS = ['redact.patterns', 'redact.words'];

/**
 * What a project's file may set. It arrives with someone else's repository, so it may only change
 * presentation and add redaction.
 */
export const PROJECT_KEYS = [
  ...ADDITIVE_KEYS,
  'index',
  'time_zone',
  'serve.debounce_ms',
  'export.format',
  'usage.window_limit_usd',
  'prices',
];
