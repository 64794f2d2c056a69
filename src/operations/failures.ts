import { acrossSessions } from '../catalog/queries/files.ts';
import { type Filter, isTool, selectSessions, timeFilter } from '../catalog/queries/select.ts';
import type { SessionInsights } from '../insights/session-insights.ts';
import type { Correction, Failure } from '../model/failure.ts';
import type { ItemLink } from '../model/item-link.ts';
import type { Scope } from './scope.ts';

export type ListedFailure = Omit<Failure, 'key' | 'targetIsPath'>;

/** The key serves only to count once what several sessions share, so it is left out. */
function findAll<Kind extends ItemLink>(
  scope: Scope,
  filter: Filter,
  pick: (insights: SessionInsights) => Kind[],
): Omit<Kind, 'key'>[] {
  const { catalog, now } = scope;
  const isInTime = timeFilter(catalog, filter, now);
  return acrossSessions(catalog, selectSessions(catalog, filter, scope), pick)
    .filter(({ timestamp }) => isInTime(timestamp))
    .map(({ key: _key, ...found }) => found);
}

/** Newest first. The dates and the tool are tested on each call, and not only on its session. */
export function listFailures(scope: Scope, filter: Filter & { cause?: string }): ListedFailure[] {
  const isWanted = ({ tool, cause }: Failure): boolean =>
    (!filter.cause || cause === filter.cause) && (!filter.tool || isTool(tool, filter.tool));
  const found = findAll(scope, filter, ({ failures }) => failures.filter(isWanted));
  return found.map(({ targetIsPath: _isPath, ...failure }) => failure);
}

/** Newest first. */
export function listCorrections(scope: Scope, filter: Filter): Omit<Correction, 'key'>[] {
  return findAll(scope, filter, ({ corrections }) => corrections);
}
