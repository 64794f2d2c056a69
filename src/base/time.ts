import { ensure } from './collections.ts';

export const MINUTE_MS = 60_000;
export const QUARTER_HOUR_MS = 15 * MINUTE_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** As Claude Code writes it, on a day that every month has. Formatting a date is slow. */
const USUAL_TIME =
  /^2[01]\d\d-(?:0[1-9]|1[0-2])-(?:0[1-9]|1\d|2[0-8])T(?:[01]\d|2[0-3]):[0-5]\d:[0-5]\d\.\d{3}Z$/;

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

/** An IANA name. Undefined stands for the machine's zone, which `Date` knows without the cost of loading `Intl`. */
export type TimeZone = string | undefined;

export function zoneName(zone: TimeZone): string {
  const name = zone ?? Intl.DateTimeFormat().resolvedOptions().timeZone;
  // Node reports none, or one that it cannot use, when TZ holds a name that it does not know.
  return name && name !== 'Etc/Unknown' ? name : 'UTC';
}

/** Gives a zone's offset from UTC at a moment, in milliseconds. */
function offsetsIn(timeZone: TimeZone): (ms: number) => number {
  if (timeZone === undefined) return (ms) => -new Date(ms).getTimezoneOffset() * MINUTE_MS;
  if (timeZone === 'UTC') return () => 0;
  let format: Intl.DateTimeFormat | undefined;
  return (ms) => {
    format ??= new Intl.DateTimeFormat('en-US', { timeZone, timeZoneName: 'longOffset' });
    const [, sign, hours = 0, minutes = 0] = /([+-])(\d\d):(\d\d)/.exec(format.format(ms)) ?? [];
    return (sign === '-' ? -1 : 1) * (Number(hours) * HOUR_MS + Number(minutes) * MINUTE_MS);
  };
}

/** Stands for a zone in a fingerprint. The machine's is known by its offsets over five years. */
export function zoneKey(zone: TimeZone): string {
  const offsetAt = offsetsIn(undefined);
  return (
    zone ?? Array.from({ length: 60 }, (_, month) => offsetAt(Date.UTC(2025, month, 15))).join()
  );
}

/** Gives the wall-clock time in a zone, as `2026-03-02 09:00`. Its first ten characters are the day. */
export function wallClock(zone: TimeZone): (time: string | number) => string {
  const offsetAt = offsetsIn(zone);
  const offsets = new Map<number, number>();
  const days = new Map<number, string>();
  const twoDigits = (value: number): string => String(Math.floor(value)).padStart(2, '0');
  return (time) => {
    const ms = new Date(time).getTime();
    // Formatting is slow, and a zone's offset changes only on a quarter of an hour.
    const quarter = ms - (ms % QUARTER_HOUR_MS);
    const offset = ensure(offsets, quarter, () => offsetAt(quarter));
    const midnight = Math.floor((ms + offset) / DAY_MS) * DAY_MS;
    const day = ensure(days, midnight, () => new Date(midnight).toISOString().slice(0, 10));
    const minutes = (ms + offset - midnight) / MINUTE_MS;
    return `${day} ${twoDigits(minutes / 60)}:${twoDigits(minutes % 60)}`;
  };
}
