import { formatCost } from '../../base/format.ts';
import { type Period, type PeriodKind, periodOf, shiftDay } from '../../base/periods.ts';
import { DAY_MS, epochMs } from '../../base/time.ts';
import type { UsageGroup } from '../../catalog/queries/usage-groups.ts';
import type { BarChartView, RangedChart } from '../content/usage-page.ts';
import { periodTitle, shortDayName, shortMonthName } from './period-names.ts';

/** A short history fills only the left of its chart, and its bars keep a usual width. */
const FEWEST_SLOTS = 7;
/** As many as fit across a phone. */
const MOST_LABELS = 4;
const HALF_YEAR_MS = 183 * DAY_MS;
const MOST_STEPS = 4;
const RANGES: Record<PeriodKind, number[]> = { day: [30, 90, 365], week: [13, 52], month: [12] };
/** A chart opens at its longest range that has no more bars than this. */
const READABLE_BARS = 90;

function percent(part: number, whole: number): number {
  return Number(((100 * part) / whole).toFixed(2));
}

/** Round amounts from zero to the peak or just above it. */
function costTicks(peak: number): number[] {
  const least = Math.max(0.01, peak / MOST_STEPS);
  const power = 10 ** Math.floor(Math.log10(least));
  const step = power * ([1, 2, 5].find((multiple) => multiple * power >= least) ?? 10);
  const steps = Math.max(1, Math.ceil(peak / step));
  return Array.from({ length: steps + 1 }, (_, index) => index * step);
}

/** Every period from one day to another, those in which nothing was spent too. */
export function periodsBetween(kind: PeriodKind, since: string, until: string): Period[] {
  const periods: Period[] = [];
  let period = periodOf(kind, since);
  while (period.since <= until) {
    periods.push(period);
    period = periodOf(kind, shiftDay(period.until, 1));
  }
  return periods;
}

export function costChart(groups: readonly UsageGroup[], periods: readonly Period[]): BarChartView {
  const byKey = new Map(groups.map((group) => [group.key, group]));
  const slots = Math.max(FEWEST_SLOTS, periods.length);
  const used = periods.flatMap((period, slot) => {
    const group = byKey.get(period.key);
    return group ? { ...group, period, slot } : [];
  });
  const ticks = costTicks(Math.max(0, ...used.map(({ costUsd }) => costUsd)));
  const top = ticks.at(-1) ?? 1;
  const hasCents = ticks.some((usd) => !Number.isInteger(usd));
  const labelEvery = Math.ceil(slots / MOST_LABELS);
  const [first] = periods;
  const last = periods.at(-1);
  // Over more than half a year, the month says enough and the year is needed.
  const isLong = epochMs(last?.until) - epochMs(first?.since) > HALF_YEAR_MS;
  const labelOf = ({ since }: Period): string =>
    isLong || first?.kind === 'month' ? shortMonthName(since) : shortDayName(since);
  return {
    span: first && last ? `${first.since} to ${last.until}` : '',
    bars: used.map(({ period, slot, costUsd, unpriced, url }) => ({
      x: percent(slot, slots),
      width: percent(1, slots),
      height: Math.max(1, percent(costUsd, top)),
      title: `${periodTitle(period)}: ${formatCost(costUsd, unpriced)}`,
      url,
    })),
    costs: ticks.map((usd) => ({
      at: percent(usd, top),
      text: hasCents ? formatCost(usd) : formatCost(usd).replace('.00', ''),
    })),
    dates: periods.flatMap((period, slot) =>
      slot % labelEvery === 0 ? { at: percent(slot + 0.5, slots), text: labelOf(period) } : [],
    ),
  };
}

/** A chart for each range. All end with the last usage, so that none depends on the clock. */
export function rangedCharts(
  kind: PeriodKind,
  groups: readonly UsageGroup[],
  days: readonly UsageGroup[],
): RangedChart[] {
  const [first] = days;
  const all = first ? periodsBetween(kind, first.key, days.at(-1)?.key ?? first.key) : [];
  const lengths = [...RANGES[kind].filter((length) => length < all.length), all.length];
  const opening = lengths.findLast((length) => length <= READABLE_BARS);
  return lengths.map((length) => ({
    name: length === all.length ? 'All' : `${length} ${kind}s`,
    isChosen: length === opening,
    chart: costChart(groups, all.slice(-length)),
  }));
}
