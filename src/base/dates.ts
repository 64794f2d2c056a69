import { ExitCode, UserError } from './errors.ts';
import { DAY_MS, HOUR_MS, MINUTE_MS, type TimeZone, wallClock } from './time.ts';

const UNITS = new Map(
  Object.entries({
    min: MINUTE_MS,
    h: HOUR_MS,
    d: DAY_MS,
    w: 7 * DAY_MS,
    mo: 30 * DAY_MS,
    y: 365 * DAY_MS,
  }),
);
const DATE = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

export interface Clock {
  now: number;
  timeZone: TimeZone;
}

/** The moment at which a zone's clocks show a time, given as if it were UTC. */
function inZone(wallMs: number, timeZone: TimeZone): number {
  const clock = wallClock(timeZone);
  const offsetAt = (ms: number): number =>
    Date.parse(`${clock(ms).replace(' ', 'T')}Z`) - (ms - (ms % MINUTE_MS));
  return wallMs - offsetAt(wallMs - offsetAt(wallMs));
}

/** Reads a date, a time or an age such as `7d`. A bare day means its start, or with `end` its last moment. */
export function parseTime(
  text: string,
  { now, timeZone }: Clock,
  edge: 'start' | 'end' = 'start',
): number {
  const [, count, unit = ''] = /^(\d{1,5})([a-z]+)$/.exec(text) ?? [];
  const unitMs = UNITS.get(unit);
  if (unitMs) return now - Number(count) * unitMs;

  const daysAgo = ['today', 'yesterday'].indexOf(text);
  const [, day, time, zone] =
    DATE.exec(daysAgo < 0 ? text : wallClock(timeZone)(now - daysAgo * DAY_MS).slice(0, 10)) ?? [];
  const wall = Date.parse(`${day ?? ''}T${time ?? '00:00'}Z`);
  // JavaScript would read the 31st of February as a day in March.
  if (Number.isNaN(wall) || new Date(wall).toISOString().slice(0, 10) !== day) {
    throw new UserError(`"${text}" is not a date.`, {
      hint: 'Write 2026-06-09, 2026-06-09T14:30, today, yesterday, or an age such as 30min, 12h, 7d, 2w, 6mo or 1y.',
      exitCode: ExitCode.Usage,
    });
  }
  if (zone) return Date.parse(`${day}T${time ?? ''}${zone.replace(/(\d\d)(\d\d)$/, '$1:$2')}`);
  return time === undefined && edge === 'end'
    ? inZone(wall + DAY_MS, timeZone) - 1
    : inZone(wall, timeZone);
}
