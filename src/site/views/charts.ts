import { formatCost } from '../../base/format.ts';
import { DAY_MS } from '../../base/time.ts';
import type { UsageGroup } from '../../catalog/queries/stats.ts';

export interface Bar {
  /** As percentages of the chart. */
  x: number;
  width: number;
  height: number;
  title: string;
}

export interface BarChartView {
  bars: Bar[];
  peak: string;
  first: string;
  last: string;
}

function titleOf({ name, costUsd, unpriced }: UsageGroup): string {
  return `${name}: ${formatCost(costUsd, unpriced)}`;
}

/** Cost over time. Periods in which nothing was spent keep their place. */
export function costChart(periods: readonly UsageGroup[], daysEach: number): BarChartView {
  const [first, last] = [periods[0]?.key ?? '', periods.at(-1)?.key ?? ''];
  const slotOf = (key: string): number =>
    Math.round((Date.parse(key) - Date.parse(first)) / DAY_MS / daysEach);
  const slots = Math.max(12, slotOf(last) + 1);
  const peak = periods.reduce((most, { costUsd }) => Math.max(most, costUsd), 0);
  const bars = periods.map((period) => ({
    x: Number(((100 * slotOf(period.key)) / slots).toFixed(2)),
    width: Number((80 / slots).toFixed(2)),
    height: Number(Math.max(1, (100 * period.costUsd) / (peak || 1)).toFixed(1)),
    title: titleOf(period),
  }));
  return { bars, peak: formatCost(peak), first, last: slotOf(last) + 1 < slots ? '' : last };
}

export interface CalendarView {
  cells: { week: number; weekday: number; level: number; title: string }[];
  months: { week: number; name: string }[];
}

const WEEKS = 53;
const MONTHS = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

/** The year up to the last day of activity, so that the page does not depend on the clock. */
export function calendarOf(days: readonly UsageGroup[]): CalendarView {
  const byDay = new Map(days.map((day) => [day.key, day]));
  const costs = days.map(({ costUsd }) => costUsd).sort((a, b) => a - b);
  const end = Date.parse(days.at(-1)?.key ?? '2026-01-01');
  const length = (WEEKS - 1) * 7 + ((new Date(end).getUTCDay() + 6) % 7) + 1;
  const dates = Array.from({ length }, (_, index) => new Date(end - (length - 1 - index) * DAY_MS));
  const cells = dates.map((date, index) => {
    const key = date.toISOString().slice(0, 10);
    const day = byDay.get(key);
    const level = day ? Math.ceil((4 * (costs.lastIndexOf(day.costUsd) + 1)) / costs.length) : 0;
    return {
      week: Math.floor(index / 7),
      weekday: index % 7,
      level,
      title: day ? titleOf(day) : key,
    };
  });
  const months = dates.flatMap((date, index) =>
    date.getUTCDate() === 1 && index < length - 14
      ? { week: Math.floor(index / 7), name: MONTHS[date.getUTCMonth()] ?? '' }
      : [],
  );
  return { cells, months };
}
