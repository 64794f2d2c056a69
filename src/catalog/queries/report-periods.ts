import { countValues, unique } from '../../base/collections.ts';
import { spanOfDays, temporalZone } from '../../base/dates.ts';
import type { Period } from '../../base/periods.ts';
import { QUARTER_HOUR_MS, type TimeSpan, zoneKey } from '../../base/time.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { Catalog } from '../catalog.ts';
import { usageByPeriod } from './period-usage.ts';

/** A week or a month in which a session was active. */
export interface ActivePeriod extends Period {
  /** Its first and last moments. */
  span: TimeSpan;
  sessionIds: string[];
  /** The names of its projects, those with the most sessions first. */
  projects: string[];
  /** Absent when it has no usage. */
  spend?: { costUsd: number; unpriced: boolean };
}

/** A time at which a session did or spent something. */
type Moment = UsageRow | { sessionId: string; timestamp: string };

function momentsOf(catalog: Catalog): Moment[] {
  const active = catalog.sessions.flatMap(({ id }) =>
    catalog.insights(id).activeQuarters.map((quarter) => {
      return { sessionId: id, timestamp: new Date(quarter * QUARTER_HOUR_MS).toISOString() };
    }),
  );
  return [...active, ...catalog.links().usage];
}

function findPeriods(catalog: Catalog): ActivePeriod[] {
  const { week, month } = usageByPeriod(momentsOf(catalog), catalog.settings.time_zone);
  const zone = temporalZone({ now: 0, timeZone: catalog.settings.time_zone });
  const periods = [...week.reverse(), ...month.reverse()].map(({ rows, ...period }) => {
    const ids = unique(rows.map(({ sessionId }) => sessionId)).sort();
    // A warm-up costs money and has no session.
    const sessions = ids.flatMap((id) => catalog.summary(id) ?? []);
    const usage = rows.filter((row) => 'costUsd' in row);
    const { costUsd, unpriced } = totalSpend(usage);
    return {
      ...period,
      span: spanOfDays(period, zone),
      sessionIds: sessions.map(({ id }) => id),
      projects: countValues(sessions.map(({ project }) => project.name)).map(([name]) => name),
      spend: usage.length > 0 ? { costUsd, unpriced } : undefined,
    };
  });
  return periods.filter(({ sessionIds }) => sessionIds.length > 0);
}

/** The weeks and then the months that have a report, each newest first. */
export function activePeriods(catalog: Catalog): ActivePeriod[] {
  const { time_zone: zone, prices } = catalog.settings;
  return catalog.memo('report periods', () => findPeriods(catalog), zoneKey(zone), prices);
}
