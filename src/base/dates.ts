// Every command that takes `--since` loads this file. It uses the polyfill's functions, because
// they add less than a third as much to the bundle as its classes do.
import { getISO } from 'temporal-polyfill/fns/Calendar';
import * as Instant from 'temporal-polyfill/fns/Instant';
import * as PlainDate from 'temporal-polyfill/fns/PlainDate';
import * as PlainDateTime from 'temporal-polyfill/fns/PlainDateTime';
import { ExitCode, UserError } from './errors.ts';
import { type Period, type PeriodKind, periodOf, shiftDay } from './periods.ts';
import {
  DAY_MS,
  daysSinceMonday,
  HOUR_MS,
  ianaName,
  MINUTE_MS,
  type TimeSpan,
  type TimeZone,
  wallClock,
} from './time.ts';

export interface Clock {
  now: number;
  timeZone: TimeZone;
}

/** Whether a day or a longer period stands for its first moment or for its last. */
type Edge = 'start' | 'end';

/** An age is elapsed time, so `1d` is 24 hours even when the clocks have just changed. */
const AGE_UNITS = new Map([
  ['min', MINUTE_MS],
  ['h', HOUR_MS],
  ['d', DAY_MS],
  ['w', 7 * DAY_MS],
  ['mo', 30 * DAY_MS],
  ['y', 365 * DAY_MS],
]);
/** Periods that are named by where they lie from today. */
const RELATIVE_PERIODS = new Map<string, [PeriodKind, 'current' | 'previous']>([
  ['today', ['day', 'current']],
  ['yesterday', ['day', 'previous']],
  ['this-week', ['week', 'current']],
  ['last-week', ['week', 'previous']],
  ['this-month', ['month', 'current']],
  ['last-month', ['month', 'previous']],
]);

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];

const YEAR = /^20\d\d$/;
const MONTH = /^\d{4}-(?:0[1-9]|1[0-2])$/;
const ISO_WEEK = /^(\d{4})-W(\d\d)$/i;
const AGE = /^(\d{1,5})([a-z]+)$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

function notADate(text: string): UserError {
  return new UserError(`"${text}" is not a date.`, {
    hint:
      'Write 2026-06-09, 2026-06-09T14:30, 2026-06, 2026-W24, 2026, today, yesterday, monday, ' +
      'this-week, last-week, this-month, last-month, this-year, last-year, ' +
      'or an age such as 30min, 12h, 7d, 2w, 6mo or 1y.',
    exitCode: ExitCode.Usage,
  });
}

/** The machine's offset from UTC, as `+0900`, which Temporal takes in place of a zone's name. */
function machineOffset(now: number): string {
  return /[+-]\d{4}/.exec(new Date(now).toTimeString())?.[0] ?? 'UTC';
}

/** A clock's zone as Temporal takes it. Finding the name is slow. */
export function temporalZone({ now, timeZone }: Clock): string {
  return ianaName(timeZone) ?? machineOffset(now);
}

/** A day may have 23 or 25 hours, and where the clocks skip midnight it starts at 01:00. */
function edgeOfDay(day: PlainDate.Record, zone: string, edge: Edge): number {
  if (edge === 'start') return PlainDate.toZonedDateTime(day, zone).epochMilliseconds;
  const nextDay = PlainDate.addDays(day, 1);
  return edgeOfDay(nextDay, zone, 'start') - 1;
}

/** The first week of a year holds 4 January, and a week belongs to the year of its Thursday. */
function isoWeek(year: string, number: number): Period | undefined {
  const week = periodOf('week', shiftDay(`${year}-01-04`, 7 * (number - 1)));
  return shiftDay(week.since, 3).startsWith(year) ? week : undefined;
}

type Days = Pick<Period, 'since' | 'until'>;

function wholeYear(year: number): Days {
  return { since: `${year}-01-01`, until: `${year}-12-31` };
}

function relativePeriod(name: string, today: string): Days | undefined {
  const year = Number(today.slice(0, 4));
  if (name === 'this-year') return wholeYear(year);
  if (name === 'last-year') return wholeYear(year - 1);
  if (WEEKDAYS.includes(name)) {
    const daysAgo = (daysSinceMonday(today) - WEEKDAYS.indexOf(name) + 7) % 7;
    return periodOf('day', shiftDay(today, -daysAgo));
  }

  const [kind, which] = RELATIVE_PERIODS.get(name) ?? [];
  if (!kind) return undefined;
  const current = periodOf(kind, today);
  return which === 'current' ? current : periodOf(kind, shiftDay(current.since, -1));
}

function namedPeriod(text: string, { now, timeZone }: Clock): Days | undefined {
  if (YEAR.test(text)) return wholeYear(Number(text));
  if (MONTH.test(text)) return periodOf('month', `${text}-01`);
  const [, year, week] = ISO_WEEK.exec(text) ?? [];
  if (year) return isoWeek(year, Number(week));
  const today = wallClock(timeZone)(now).slice(0, 10);
  return relativePeriod(text.toLowerCase().replace(' ', '-'), today);
}

function parseDate(text: string, zone: string, edge: Edge): number {
  const [, day, time, offset] = DATE.exec(text) ?? [];
  if (!day) throw notADate(text);
  try {
    if (!time) return edgeOfDay(PlainDate.fromString(day, getISO), zone, edge);
    if (offset) return Instant.fromString(text).epochMilliseconds;
    const wallTime = PlainDateTime.fromString(text, getISO);
    return PlainDateTime.toZonedDateTime(wallTime, zone).epochMilliseconds;
  } catch (error) {
    // The text has the form of a date but names none, like the 31st of February.
    throw error instanceof RangeError ? notADate(text) : error;
  }
}

export function spanOfDays({ since, until }: Days, zone: string): TimeSpan {
  return [parseDate(since, zone, 'start'), parseDate(until, zone, 'end')];
}

function ageMs(text: string): number | undefined {
  const [, count, unit = ''] = AGE.exec(text) ?? [];
  const unitMs = AGE_UNITS.get(unit);
  return unitMs && Number(count) * unitMs;
}

/** An age or a time of day names one moment, where a date or a period names many. */
export function isMoment(text: string): boolean {
  return ageMs(text) !== undefined || DATE.exec(text)?.[2] !== undefined;
}

/** Reads a date, a time, a period such as `last-week` or an age such as `7d`, in epoch ms. */
export function parseTime(text: string, clock: Clock, edge: Edge = 'start'): number {
  const age = ageMs(text);
  if (age !== undefined) return clock.now - age;

  const zone = temporalZone(clock);
  const period = namedPeriod(text, clock);
  const day = edge === 'start' ? period?.since : period?.until;
  return parseDate(day ?? text, zone, edge);
}

/** The first and last moments between two dates. Either may be missing. */
export function parseSpan(
  { since, until }: { since?: string; until?: string },
  clock: Clock,
): { from: number; to: number } {
  const from = since ? parseTime(since, clock) : -Infinity;
  const to = until ? parseTime(until, clock, 'end') : Infinity;
  if (from <= to) return { from, to };
  throw new UserError(`--since ${since ?? ''} is later than --until ${until ?? ''}.`, {
    hint: 'Nothing lies between them. Swap the two dates.',
    exitCode: ExitCode.Usage,
  });
}
