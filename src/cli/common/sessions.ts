import { type Gathered, gatherInput, type GatherOptions } from '../../archive/gather.ts';
import { describeWait, withLock } from '../../archive/lock.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { withCatalog } from '../../catalog/open.ts';
import type { CatalogOptions } from '../../catalog/options.ts';
import { joinFaults } from '../../catalog/queries/join-faults.ts';
import { type Filter, selectSessions } from '../../catalog/queries/select.ts';
import type { Input } from '../../model/input.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Policy } from '../../redact/policy.ts';
import type { Context } from './context.ts';
import { limitHeapGrowth } from './heap-growth.ts';

// How commands reach the catalog.

export const NO_SESSIONS =
  'There are no sessions. Name where they are with --source, or try --sample.';

/** Lists the files of the sources and the archive, as the global options choose them. */
export function gather(
  { settings, machine, options, log, isPublic }: Context,
  extra: GatherOptions = {},
): Promise<Gathered> {
  return gatherInput(settings, machine, {
    allSources: options.allSources,
    isPublic,
    progress: log.progress,
    ...extra,
    sample: options.sample ?? extra.sample,
  });
}

/** Sessions must not seem to be lost when their source has only moved. */
export function mentionUnshown({ log, isPublic }: Context, { holdsMore }: Gathered): void {
  if (!holdsMore || isPublic) return;
  log.say('info', 'The archive also holds sessions from other sources. --all-sources shows them.');
}

/** Runs `work` while no other process writes to the data directory. */
export function exclusively<Result>(
  { settings, log }: Context,
  work: () => Promise<Result>,
): Promise<Result> {
  return withLock(settings.data_dir, (claim) => log.say('info', describeWait(claim)), work);
}

export function catalogOptions({ settings, log }: Context): CatalogOptions {
  return { settings, policy: settings.redact, progress: log.progress, beforeWork: limitHeapGrowth };
}

/** Brings the cache up to date with some input, and runs `work` on its catalog. */
export function inCatalog<Result>(
  context: Context,
  input: Input,
  work: (catalog: Catalog) => Result | Promise<Result>,
  { policy = context.settings.redact, force }: { policy?: Policy; force?: boolean } = {},
): Promise<Result> {
  const { log } = context;
  return withCatalog(input, { ...catalogOptions(context), policy, force }, async (catalog) => {
    log.clearProgress();
    log.noticesOnce(catalog.marks.faults);
    log.noticesOnce(await joinFaults(catalog));
    return work(catalog);
  });
}

/** Runs `work` on the catalog of the archive and the sources, and changes only the cache. */
export async function reading<Result>(
  context: Context,
  work: (catalog: Catalog) => Result | Promise<Result>,
): Promise<Result> {
  const input = await gather(context);
  context.log.notices(input.notices);
  mentionUnshown(context, input);
  const hasNone = input.sessions.length === 0 && !input.holdsMore;
  if (hasNone) context.log.say('warn', NO_SESSIONS);
  return inCatalog(context, input, work);
}

/** The sessions that a filter chooses. `strict` is for what others will see. */
export function selected(
  { now, machine }: Context,
  catalog: Catalog,
  filter: Filter,
  { strict = false }: { strict?: boolean } = {},
): SessionSummary[] {
  return selectSessions(catalog, filter, { now: now(), cwd: machine.cwd, strict });
}
