import { compareText, countValues, ensure, groupBy, unique } from '../../base/collections.ts';
import { type Period, periodOf } from '../../base/periods.ts';
import { epochMs, QUARTER_HOUR_MS, wallClock, zoneKey } from '../../base/time.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { Catalog } from '../catalog.ts';

/** A week or a month in which a session was active. */
export interface ActivePeriod extends Period {
  sessionIds: string[];
  /** The names of its projects, those with the most sessions first. */
  projects: string[];
  /** Absent when it has no usage. */
  spend?: { costUsd: number; unpriced: boolean };
}

/** A quarter of an hour in which a session did or spent something. */
interface Moment {
  sessionId: string;
  quarter: number;
  usage?: UsageRow;
}

function momentsOf(catalog: Catalog): Moment[] {
  const active = catalog.sessions.flatMap(({ id }) =>
    catalog.insights(id).activeQuarters.map((quarter) => ({ sessionId: id, quarter })),
  );
  const spent = catalog.links().usage.flatMap((usage) => {
    const { sessionId, timestamp } = usage;
    if (timestamp === undefined) return [];
    return { sessionId, quarter: Math.floor(epochMs(timestamp) / QUARTER_HOUR_MS), usage };
  });
  return [...active, ...spent].filter(({ sessionId }) => catalog.summary(sessionId));
}

function findPeriods(catalog: Catalog): ActivePeriod[] {
  const clock = wallClock(catalog.settings.time_zone);
  const days = new Map<number, string>();
  const dayOf = ({ quarter }: Moment): string =>
    ensure(days, quarter, () => clock(quarter * QUARTER_HOUR_MS).slice(0, 10));
  const byDay = [...groupBy(momentsOf(catalog), dayOf)].sort(([a], [b]) => compareText(b, a));

  return (['week', 'month'] as const).flatMap((kind) => {
    const byPeriod = groupBy(byDay, ([day]) => periodOf(kind, day).since);
    return [...byPeriod].map(([firstDay, own]) => {
      const moments = own.flatMap(([, some]) => some);
      const sessionIds = unique(moments.map(({ sessionId }) => sessionId)).sort();
      const names = sessionIds.flatMap((id) => catalog.summary(id)?.project.name ?? []);
      const usage = moments.flatMap((moment) => moment.usage ?? []);
      const { costUsd, unpriced } = totalSpend(usage);
      return {
        ...periodOf(kind, firstDay),
        sessionIds,
        projects: countValues(names).map(([name]) => name),
        spend: usage.length > 0 ? { costUsd, unpriced } : undefined,
      };
    });
  });
}

/** The weeks and then the months that have a report, each newest first. */
export function activePeriods(catalog: Catalog): ActivePeriod[] {
  const { time_zone: zone, prices } = catalog.settings;
  return catalog.memo('report periods', () => findPeriods(catalog), zoneKey(zone), prices);
}
