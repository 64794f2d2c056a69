import { compareText, countValues, unique } from '../../base/collections.ts';
import { formatCost, plural } from '../../base/format.ts';
import { type PeriodKind, periodOf } from '../../base/periods.ts';
import { DAY_MS, daysSinceMonday, wallClock } from '../../base/time.ts';
import type { Stats } from '../../catalog/queries/stats.ts';
import type { UsageGroup } from '../../catalog/queries/usage-groups.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { CalendarView } from '../content/usage-page.ts';
import { periodTitle, shortMonth } from './period-names.ts';

const YEAR_WEEKS = 53;
const RECENT_WEEKS = 20;

interface ActiveDay {
  /** Such as `2026-06-09`. */
  key: string;
  amount: number;
  title: string;
  url?: string;
}

function titleOf(kind: PeriodKind, day: string, { costUsd, unpriced }: UsageGroup): string {
  return `${periodTitle(periodOf(kind, day))}: ${formatCost(costUsd, unpriced)}`;
}

/** Some weeks up to the last day of activity, so that the page does not depend on the clock. */
function calendarOf(
  days: readonly ActiveDay[],
  weeks: number,
  spentMonths: readonly UsageGroup[],
): CalendarView {
  const byDay = new Map(days.map((day) => [day.key, day]));
  const amounts = days.map(({ amount }) => amount).sort((a, b) => a - b);
  const end = Date.parse(days.at(-1)?.key ?? '2026-01-01');
  const length = (weeks - 1) * 7 + daysSinceMonday(end) + 1;
  const dates = Array.from({ length }, (_, index) => new Date(end - (length - 1 - index) * DAY_MS));
  const cells = dates.map((date, index) => {
    const key = date.toISOString().slice(0, 10);
    const day = byDay.get(key);
    // A day's shade is the quartile of its amount among the days that had any.
    const level = day ? Math.ceil((4 * (amounts.lastIndexOf(day.amount) + 1)) / days.length) : 0;
    return {
      week: Math.floor(index / 7),
      weekday: index % 7,
      level,
      title: day?.title ?? key,
      url: day?.url,
    };
  });
  // The name of a month that began in the last two weeks would not fit.
  const months = dates.flatMap((date, index) => {
    if (date.getUTCDate() !== 1 || index >= length - 14) return [];
    const day = date.toISOString().slice(0, 10);
    const spent = spentMonths.find(({ key }) => day.startsWith(key));
    const link = spent?.url ? { text: titleOf('month', day, spent), url: spent.url } : undefined;
    return { week: Math.floor(index / 7), name: shortMonth(day), link };
  });
  return { weeks, cells, months };
}

export function costCalendar({ by }: Stats): CalendarView {
  const active = by.day.map((day) => {
    return { key: day.key, amount: day.costUsd, title: titleOf('day', day.key, day), url: day.url };
  });
  return calendarOf(active, YEAR_WEEKS, by.month);
}

/** By the day on which sessions ended. A day without usage leads to its sessions. */
export function recentActivity(
  sessions: readonly SessionSummary[],
  { by }: Stats,
  timeZone: string | undefined,
): CalendarView {
  const clock = wallClock(timeZone);
  const days = sessions.flatMap(({ ended }) => (ended ? clock(ended).slice(0, 10) : []));
  const ended = new Map(countValues(days));
  const spentDays = new Map(by.day.map((day) => [day.key, day]));
  const active = unique([...ended.keys(), ...spentDays.keys()]).map((key) => {
    const amount = ended.get(key) ?? 0;
    const spent = spentDays.get(key);
    const facts = [
      amount > 0 && plural(amount, 'session'),
      spent && formatCost(spent.costUsd, spent.unpriced),
    ];
    const title = `${periodTitle(periodOf('day', key))}: ${facts.filter(Boolean).join(', ')}`;
    return { key, amount, title, url: spent?.url ?? `sessions.html?since=${key}&until=${key}` };
  });
  active.sort((a, b) => compareText(a.key, b.key));
  return calendarOf(active, RECENT_WEEKS, by.month);
}
