import { ensure } from './collections.ts';

export const MINUTE_MS = 60_000;
export const QUARTER_HOUR_MS = 15 * MINUTE_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** As Claude Code writes it, on a day that every month has. Formatting a date is slow. */
const USUAL_TIME = /^2[01]\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

/** A recorded time in ISO 8601 and UTC, or undefined when it is no time. */
export function isoTime(recorded: unknown): string | undefined {
  if (typeof recorded !== 'string' && typeof recorded !== 'number') return undefined;
  if (typeof recorded === 'string' && USUAL_TIME.test(recorded)) return recorded;
  const date = new Date(recorded);
  const year = date.getUTCFullYear();
  return year >= 2000 && year < 2200 ? date.toISOString() : undefined;
}

/** Epoch milliseconds, or 0 when there is no time. */
export function epochMs(time: string | undefined): number {
  return time === undefined ? 0 : Date.parse(time);
}

/** The time between two moments, when both are known and in order. */
export function elapsedMs(from: string | undefined, to: string | undefined): number | undefined {
  if (from === undefined || to === undefined || to < from) return undefined;
  return Date.parse(to) - Date.parse(from);
}

/** Gives the wall-clock time in a zone, as `2026-03-02 09:00`. Its first ten characters are the day. */
export function wallClock(timeZone: string): (time: string | number) => string {
  const offsets = new Map<number, number>();
  const days = new Map<number, string>();
  const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  let format: Intl.DateTimeFormat | undefined;
  return (time) => {
    const ms = new Date(time).getTime();
    // Formatting is slow, and a zone's offset changes only on a quarter of an hour.
    const quarter = ms - (ms % QUARTER_HOUR_MS);
    let offset = timeZone === 'UTC' ? 0 : offsets.get(quarter);
    if (offset === undefined) {
      format ??= new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
      const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(format.format(quarter)) ?? [];
      offset = (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
      offsets.set(quarter, offset);
    }
    const midnight = Math.floor((ms + offset) / DAY_MS) * DAY_MS;
    const day = ensure(days, midnight, () => new Date(midnight).toISOString().slice(0, 10));
    const minutes = (ms + offset - midnight) / MINUTE_MS;
    return `${day} ${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`;
  };
}
