import { compareText, ensure } from '../../base/collections.ts';
import { type Period, type PeriodKind, periodOf } from '../../base/periods.ts';
import { epochMs, QUARTER_HOUR_MS, type TimeZone, wallClock } from '../../base/time.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { Catalog } from '../catalog.ts';

export interface PeriodUsage<Row = UsageRow> extends Period {
  rows: Row[];
}

/** The periods that have usage, oldest first. */
export type UsageByPeriod<Row = UsageRow> = Record<PeriodKind, PeriodUsage<Row>[]>;

export function usageByPeriod<Row extends { timestamp?: string }>(
  rows: readonly Row[],
  timeZone: TimeZone,
): UsageByPeriod<Row> {
  const clock = wallClock(timeZone);
  // Finding the day in a named zone is slow, and a quarter of an hour never spans two days.
  const dayOfQuarter = new Map<number, string>();
  const byDay = new Map<string, Row[]>();
  for (const row of rows) {
    const { timestamp } = row;
    if (timestamp === undefined) continue;
    const quarter = Math.floor(epochMs(timestamp) / QUARTER_HOUR_MS);
    const day = ensure(dayOfQuarter, quarter, () => clock(timestamp).slice(0, 10));
    ensure(byDay, day, () => []).push(row);
  }

  const days = [...byDay].sort(([a], [b]) => compareText(a, b));
  const periodsOf = (kind: PeriodKind): PeriodUsage<Row>[] => {
    const periods = new Map<string, PeriodUsage<Row>>();
    for (const [day, own] of days) {
      const period = periodOf(kind, day);
      const held = ensure(periods, period.key, () => ({ ...period, rows: [] }));
      held.rows = held.rows.concat(own);
    }
    return [...periods.values()];
  };
  return { day: periodsOf('day'), week: periodsOf('week'), month: periodsOf('month') };
}

const wholeUsages = new WeakMap<UsageRow[], UsageByPeriod>();

/** That of the whole catalog. It is kept for as long as the catalog keeps its rows. */
export function wholeUsageByPeriod(catalog: Catalog): UsageByPeriod {
  const { usage } = catalog.links();
  return ensure(wholeUsages, usage, () => usageByPeriod(usage, catalog.settings.time_zone));
}
