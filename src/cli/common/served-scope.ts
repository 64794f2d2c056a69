import type { GatherOptions } from '../../archive/gather.ts';
import { liveInput } from '../../archive/live-input.ts';
import { onRemoval, removalStamp } from '../../archive/removal-stamp.ts';
import { UserError } from '../../base/errors.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { LiveCatalog } from '../../catalog/live-catalog.ts';
import { checkAgentIds } from '../../catalog/queries/agents.ts';
import { type Filter, isFiltering } from '../../catalog/queries/select.ts';
import { standingFilter } from '../../catalog/queries/standing-filter.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { WithScope } from '../../operations/scope.ts';
import { sourcesOf } from '../../setup/surroundings.ts';
import type { Context } from './context.ts';
import { misuse } from './misuse.ts';
import { explain } from './explain.ts';
import { catalogOptions, gather, selected } from './sessions.ts';

/** It goes to the caller, who must not learn the name. */
function unmatchedExclusion(): UserError {
  return misuse(
    'The command that started this server excludes something that is unknown.',
    'Its standard error has the name. Correct that, and start the server again.',
  );
}

/**
 * A mistyped exclusion would show what it was meant to hide, so nothing is served until every one
 * has matched. After that, one may come to match nothing because its subject was forgotten.
 */
function chooser(context: Context, limits: Filter): (all: Catalog) => SessionSummary[] {
  const { log, machine, now } = context;
  let haveExclusionsMatched = false;
  return (all) => {
    const standing = standingFilter(all, limits, { now: now(), cwd: machine.cwd });
    log.noticesOnce(standing.faults.map((message) => ({ path: 'Filters', message })));
    haveExclusionsMatched ||= !standing.missesExclusion;
    if (!haveExclusionsMatched) throw unmatchedExclusion();
    return selected(context, all, standing.filter);
  };
}

/** An error of the system names a file, which may be that of a hidden session. */
function failDiscreetly({ log }: Context, error: unknown): never {
  if (error instanceof UserError) throw error;
  log.say('error', explain(error).text.trimEnd());
  throw new Error('The request failed. The reason is on the standard error of the server.');
}

/** What a server answers from, for as long as it runs. Nothing is read before the first request. */
export function servedScope(context: Context, limits: Filter, extra?: GatherOptions): WithScope {
  const { settings, machine, log, now } = context;
  checkAgentIds(limits.agent);
  const live = new LiveCatalog({
    options: catalogOptions(context),
    input: liveInput(settings, sourcesOf(settings, machine), () => gather(context, extra)),
    removals: () => removalStamp(settings.data_dir),
    choose: isFiltering(limits) ? chooser(context, limits) : undefined,
  });
  // A deleted file keeps its content for as long as it is open.
  onRemoval(settings.data_dir, () => void live.release());

  const withScope: WithScope = (work) =>
    live.use((catalog) => {
      log.clearProgress();
      log.noticesOnce(catalog.marks.faults);
      return work({ catalog, limits, now: now(), cwd: machine.cwd });
    });
  if (!isFiltering(limits)) return withScope;
  return (work) => withScope(work).catch((error: unknown) => failDiscreetly(context, error));
}
