import { zoneKey } from '../base/time.ts';
import { type Efficiency, efficiencyOf } from '../catalog/queries/efficiency.ts';
import { filteredUsage } from '../catalog/queries/filtered-usage.ts';
import { type Filter, isFiltering, selectSessions } from '../catalog/queries/select.ts';
import { computeStats, type Stats, wholeStats } from '../catalog/queries/stats.ts';
import type { Scope } from './scope.ts';
import { listSnapshots } from './snapshots.ts';

/** A site shows no efficiency, so that is worked out only here. */
export interface FullStats extends Stats {
  efficiency: Efficiency;
}

/** `limit` is how many turns and cache misses to list, when the usual few are not enough. */
export async function getStats(scope: Scope, filter: Filter, limit?: number): Promise<FullStats> {
  const { catalog, now } = scope;
  const snapshots = (await listSnapshots(scope)).length;
  const sessions = selectSessions(catalog, filter, scope);
  const findEfficiency = (): Efficiency => efficiencyOf(catalog, sessions);
  if (!isFiltering(filter) && !limit) {
    const zone = zoneKey(catalog.settings.time_zone);
    const efficiency = catalog.memo('efficiency', findEfficiency, zone);
    return { ...wholeStats(catalog, snapshots, now), efficiency };
  }

  const usage = filteredUsage(catalog, filter, scope);
  const stats = computeStats(catalog, { sessions, usage, snapshots, now, limit });
  return { ...stats, efficiency: findEfficiency() };
}
