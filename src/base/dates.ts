// Every command that takes `--since` loads this file. It uses the polyfill's functions, because
// they add less than a third as much to the bundle as its classes do.
import { getISO } from 'temporal-polyfill/fns/Calendar';
import * as Instant from 'temporal-polyfill/fns/Instant';
import * as PlainDate from 'temporal-polyfill/fns/PlainDate';
import * as PlainDateTime from 'temporal-polyfill/fns/PlainDateTime';
import * as ZonedDateTime from 'temporal-polyfill/fns/ZonedDateTime';
import { ExitCode, UserError } from './errors.ts';
import { DAY_MS, HOUR_MS, ianaName, MINUTE_MS, type TimeZone } from './time.ts';

export interface Clock {
  now: number;
  timeZone: TimeZone;
}

/** Whether a whole day stands for its first moment or for its last. */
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
const DAYS_AGO = new Map([
  ['today', 0],
  ['yesterday', 1],
]);

const AGE = /^(\d{1,5})([a-z]+)$/;
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

function notADate(text: string): UserError {
  return new UserError(`"${text}" is not a date.`, {
    hint:
      'Write 2026-06-09, 2026-06-09T14:30, today, yesterday, ' +
      'or an age such as 30min, 12h, 7d, 2w, 6mo or 1y.',
    exitCode: ExitCode.Usage,
  });
}

/** The machine's offset from UTC, as `+0900`, which Temporal takes in place of a zone's name. */
function machineOffset(now: number): string {
  return /[+-]\d{4}/.exec(new Date(now).toTimeString())?.[0] ?? 'UTC';
}

/** A day may have 23 or 25 hours, and where the clocks skip midnight it starts at 01:00. */
function edgeOfDay(day: PlainDate.Record, zone: string, edge: Edge): number {
  if (edge === 'start') return PlainDate.toZonedDateTime(day, zone).epochMilliseconds;
  const nextDay = PlainDate.addDays(day, 1);
  return edgeOfDay(nextDay, zone, 'start') - 1;
}

function dayAt(time: number, zone: string): PlainDate.Record {
  const instant = Instant.fromEpochMilliseconds(time);
  return ZonedDateTime.toPlainDate(Instant.toZonedDateTimeISO(instant, zone));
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

/** Reads a date, a time, `today`, `yesterday` or an age such as `7d`, as epoch milliseconds. */
export function parseTime(text: string, { now, timeZone }: Clock, edge: Edge = 'start'): number {
  const [, count, unit = ''] = AGE.exec(text) ?? [];
  const unitMs = AGE_UNITS.get(unit);
  if (unitMs) return now - Number(count) * unitMs;

  const zone = ianaName(timeZone) ?? machineOffset(now);
  const daysAgo = DAYS_AGO.get(text);
  if (daysAgo === undefined) return parseDate(text, zone, edge);
  const day = PlainDate.subtractDays(dayAt(now, zone), daysAgo);
  return edgeOfDay(day, zone, edge);
}
