// The values that flags and config keys take. They are kept apart from the schema, so that `--help`
// does not have to load zod.

export const LOG_LEVELS = ['error', 'warn', 'info', 'debug'] as const;
export const EXPORT_FORMATS = [
  'markdown',
  'json',
  'jsonl',
  'html',
  'text',
  'xml',
  'csv',
  'sqlite',
] as const;
export const CSV_TABLES = ['messages', 'tools', 'usage'] as const;
export const GROUPINGS = [
  'day',
  'week',
  'month',
  'project',
  'agent',
  'model',
  'session',
  'subagent',
] as const;
export const RELEVANCES = ['supports', 'contradicts', 'context', 'stale'] as const;
export const SHELLS = ['bash', 'zsh', 'fish', 'powershell'] as const;
export const INDEX_COVERAGES = ['default', 'all', 'brief', 'none'] as const;
/** How much of a turn is shown. Each includes those before it. */
export const DETAILS = ['prompts', 'answers', 'steps', 'all'] as const;
/** What the terminal browser colours. The last three are backgrounds. */
export const COLOUR_NAMES = [
  'text',
  'muted',
  'accent',
  'danger',
  'success',
  'warning',
  'keyword',
  'string',
  'comment',
  'constant',
  'function',
  'page',
  'chosen',
  'bar',
] as const;

export type Detail = (typeof DETAILS)[number];
export type IndexCoverage = (typeof INDEX_COVERAGES)[number];
