import { type Period, periodOf } from '../../base/periods.ts';

const MONTHS = `January February March April May June July August September October November
  December`.split(/\s+/);

/** Of a date such as `2026-06-09` or `2026-06`. */
function monthOf(date: string): string {
  return MONTHS[Number(date.slice(5, 7)) - 1] ?? '';
}

export function shortMonth(date: string): string {
  return monthOf(date).slice(0, 3);
}

/** Such as "Jun 2026". */
export function shortMonthName(day: string): string {
  return `${shortMonth(day)} ${day.slice(0, 4)}`;
}

/** Such as "9 Jun". */
export function shortDayName(day: string): string {
  return `${Number(day.slice(8))} ${shortMonth(day)}`;
}

function monthTitle(day: string): string {
  return `${monthOf(day)} ${day.slice(0, 4)}`;
}

function dayTitle(day: string): string {
  return `${Number(day.slice(8))} ${monthTitle(day)}`;
}

/** Such as "June 2026", "9 June 2026" or "15 to 21 June 2026". */
export function periodTitle({ since, until }: Pick<Period, 'since' | 'until'>): string {
  if (since === until) return dayTitle(since);
  const month = periodOf('month', since);
  if (since === month.since && until === month.until) return monthTitle(since);
  if (until <= month.until) return `${Number(since.slice(8))} to ${dayTitle(until)}`;
  const isOneYear = since.slice(0, 4) === until.slice(0, 4);
  const start = isOneYear ? dayTitle(since).replace(/ \d+$/, '') : dayTitle(since);
  return `${start} to ${dayTitle(until)}`;
}
