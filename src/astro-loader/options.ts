import { closestMatch } from 'leven';
import * as z from 'zod';
import { ExitCode, UserError } from '../base/errors.ts';
import { isFiltering } from '../catalog/queries/select.ts';
import { brokenRule } from '../publish/policy.ts';
import type { SessionsLoaderOptions } from './loader-types.ts';

const text = z.string().min(1).optional();
const flag = z.boolean().optional();
const count = z.int().nonnegative().optional();
const oneOrMore = z
  .union([z.string().min(1), z.array(z.string().min(1))], 'expected a string or a list of them')
  .transform((names) => [names].flat())
  .optional();
const date = z
  .union([z.string().min(1), z.date()], 'expected a Date, or text such as "2026-06-09" or "7d"')
  .transform((value) => (typeof value === 'string' ? value : value.toISOString()))
  .optional();

/** Strict, since a misspelt `excludeSession` would publish what it was meant to hide. */
const optionsSchema = z.strictObject({
  sources: oneOrMore,
  dataDir: text,
  config: text,
  sample: flag,
  project: oneOrMore,
  session: oneOrMore,
  excludeProject: oneOrMore,
  excludeSession: oneOrMore,
  agent: oneOrMore,
  since: date,
  until: date,
  model: text,
  branch: text,
  tool: text,
  errors: flag,
  starred: flag,
  tag: oneOrMore,
  minTokens: count,
  maxTokens: count,
  all: flag,
  public: z.boolean().default(true),
  thinking: flag,
  toolOutput: flag,
  includeImages: flag,
  includeConfig: flag,
  includeMarks: flag,
} satisfies Record<keyof SessionsLoaderOptions, z.ZodType>);

export type Options = z.infer<typeof optionsSchema>;

function optionsError(fault: string, hint: string): UserError {
  return new UserError(`sessionsLoader: ${fault}`, { hint, exitCode: ExitCode.Usage });
}

function hintFor({ issues }: z.ZodError): string {
  const names = Object.keys(optionsSchema.shape);
  const [unknown] = issues.flatMap((issue) =>
    issue.code === 'unrecognized_keys' ? issue.keys : [],
  );
  const meant = unknown && closestMatch(unknown, names, { maxDistance: 3 });
  if (meant) return `Did you mean ${meant}?`;
  return 'The options and their types are in docs/astro.md, in the scrollback package.';
}

/** `errors: false` and `excludeSession: []` are filters that leave every session in. */
function narrows(value: unknown): boolean {
  return Array.isArray(value) ? value.length > 0 : Boolean(value);
}

function choosesSessions(options: Options): boolean {
  const narrowing = Object.entries(options).filter(([, value]) => narrows(value));
  const chosenByName = options.project ?? options.session;
  return chosenByName !== undefined || isFiltering(Object.fromEntries(narrowing));
}

export function parseOptions(given: unknown): Options {
  const { data: options, error } = optionsSchema.safeParse(given);
  if (error) {
    throw optionsError(`an option is wrong.\n${z.prettifyError(error)}`, hintFor(error));
  }
  const broken = brokenRule(options, choosesSessions(options));
  if (broken === 'nothingChosen') {
    throw optionsError(
      'a public collection holds only what you choose, and nothing was chosen.',
      'Give project, session, since or until, or "all: true" for everything.',
    );
  }
  if (broken === 'omitsInPrivate') {
    throw optionsError(
      'a private collection leaves nothing out.',
      'Drop "public: false" to leave out thinking or tool output.',
    );
  }
  return options;
}
