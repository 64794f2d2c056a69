import type { Period } from '../../base/periods.ts';

const MONTHS =
  'January February March April May June July August September October November December'.split(
    ' ',
  );

/** Of a date such as `2026-06-09` or `2026-06`. */
function monthOf(date: string): string {
  return MONTHS[Number(date.slice(5, 7)) - 1] ?? '';
}

export function shortMonth(date: string): string {
  return monthOf(date).slice(0, 3);
}

/** "9 Jun", or "Jun 2026" for a month. */
export function shortPeriodName({ kind, since }: Period): string {
  if (kind === 'month') return `${shortMonth(since)} ${since.slice(0, 4)}`;
  return `${Number(since.slice(8))} ${shortMonth(since)}`;
}

/** "9 June 2026", "Week from 8 June 2026" or "June 2026". */
export function periodName({ kind, since }: Period): string {
  const month = `${monthOf(since)} ${since.slice(0, 4)}`;
  if (kind === 'month') return month;
  const day = `${Number(since.slice(8))} ${month}`;
  return kind === 'week' ? `Week from ${day}` : day;
}
