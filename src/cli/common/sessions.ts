import { existsSync, statSync } from 'node:fs';
import { defaultSources } from '../../agents/homes.ts';
import { type Gathered, gatherInput, type GatherOptions } from '../../archive/gather.ts';
import { withLock } from '../../archive/lock.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { withCatalog } from '../../catalog/open.ts';
import { type Filter, findSession, selectSessions } from '../../catalog/queries/select.ts';
import type { Input } from '../../model/input.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Policy } from '../../redact/policy.ts';
import type { Context } from './context.ts';
import { limitHeapGrowth } from './heap-growth.ts';

// How commands reach the catalog.

export function gather(
  { settings, machine, options, log }: Context,
  extra: GatherOptions = {},
): Promise<Gathered> {
  return gatherInput(settings, machine, {
    allSources: options.allSources,
    progress: log.progress,
    ...extra,
    sample: options.sample ?? extra.sample,
  });
}

export function exclusively<Result>(
  { settings, log }: Context,
  work: () => Promise<Result>,
): Promise<Result> {
  return withLock(
    settings.data_dir,
    () => log.say('info', `Waiting for another Scrollback that is using ${settings.data_dir}.`),
    work,
  );
}

export function inCatalog<Result>(
  { settings, log }: Context,
  input: Input,
  work: (catalog: Catalog) => Result | Promise<Result>,
  { policy = settings.redact, force }: { policy?: Policy; force?: boolean } = {},
): Promise<Result> {
  return withCatalog(
    input,
    { settings, policy, force, progress: log.progress, beforeWork: limitHeapGrowth },
    (catalog) => {
      log.clearProgress();
      return work(catalog);
    },
  );
}

/** Reads the archive and the sources, and changes only the cache. */
export async function reading<Result>(
  context: Context,
  work: (catalog: Catalog) => Result | Promise<Result>,
): Promise<Result> {
  const input = await gather(context);
  context.log.notices(input.notices);
  if (input.sessions.length === 0)
    context.log.say(
      'warn',
      'There are no sessions. Name where they are with --source, or try --sample.',
    );
  return inCatalog(context, input, work);
}

export function selected(
  { now, machine }: Context,
  catalog: Catalog,
  filter: Filter,
  strict = false,
): SessionSummary[] {
  return selectSessions(catalog, filter, { now: now(), cwd: machine.cwd, strict });
}

/** Like `reading`, for sessions that are each named by the start of an id, `last`, or the path of a transcript. */
export function readingNamed<Result>(
  context: Context,
  names: readonly string[],
  work: (catalog: Catalog, sessions: SessionSummary[]) => Result | Promise<Result>,
): Promise<Result> {
  const { pathOf } = context;
  const isPath = (name: string): boolean =>
    /[\\/.]/.test(name) ||
    (name !== 'last' && existsSync(pathOf(name)) && statSync(pathOf(name)).isFile());
  const files = names.filter(isPath).map(pathOf);
  // A file is read whether or not it lies in a source, and when only files are named nothing else is.
  const { settings, machine } = context;
  const usual =
    settings.sources.length > 0
      ? settings.sources
      : defaultSources(machine).filter((source) => existsSync(source));
  const sources =
    files.length === 0
      ? settings.sources
      : [...(files.length < names.length ? usual : []), ...files];
  const reach = { ...context, settings: { ...settings, sources } };
  const inFile = (catalog: Catalog, path: string): SessionSummary => {
    const found = catalog.sessions.find(({ id }) =>
      catalog.inputOf(id)?.files.some((file) => file.path.startsWith(path)),
    );
    if (found) return found;
    throw new UserError(`${path} holds no conversation.`, {
      hint: '"scrollback validate --source FILE" says what it does hold.',
      exitCode: ExitCode.Data,
    });
  };
  return reading(reach, (catalog) =>
    work(
      catalog,
      names.map((name) =>
        isPath(name) ? inFile(catalog, pathOf(name)) : findSession(catalog, name),
      ),
    ),
  );
}
