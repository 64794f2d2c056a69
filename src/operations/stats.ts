import { filteredUsage } from '../catalog/queries/filtered-usage.ts';
import { type Filter, isFiltering, selectSessions } from '../catalog/queries/select.ts';
import { computeStats, type Stats, wholeStats } from '../catalog/queries/stats.ts';
import type { Scope } from './scope.ts';
import { listSnapshots } from './snapshots.ts';

/** `limit` is how many turns and cache misses to list, when the usual few are not enough. */
export async function getStats(scope: Scope, filter: Filter, limit?: number): Promise<Stats> {
  const { catalog, now } = scope;
  const snapshots = (await listSnapshots(scope)).length;
  if (!isFiltering(filter) && !limit) return wholeStats(catalog, snapshots, now);

  const sessions = selectSessions(catalog, filter, scope);
  const usage = filteredUsage(catalog, filter, scope);
  return computeStats(catalog, { sessions, usage, snapshots, now, limit });
}
