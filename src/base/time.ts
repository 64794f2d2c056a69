export const MINUTE_MS = 60_000;
export const QUARTER_HOUR_MS = 15 * MINUTE_MS;
export const HOUR_MS = 60 * MINUTE_MS;
export const DAY_MS = 24 * HOUR_MS;

/** A recorded time in ISO 8601 and UTC, or undefined when it is no time. */
export function isoTime(recorded: unknown): string | undefined {
  if (typeof recorded !== 'string' && typeof recorded !== 'number') return undefined;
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

/** For a day such as `2026-06-09`, or its midnight in UTC. */
export function daysSinceMonday(day: string | number): number {
  return (new Date(day).getUTCDay() + 6) % 7;
}

/**
 * An IANA name such as `Europe/Oslo`, or undefined for the machine's zone. `Date` knows that zone
 * without `Intl`, whose first use adds about a sixth to the time of a quick command.
 */
export type TimeZone = string | undefined;

/** The standard name of a zone. The machine's has none when TZ is in a form such as `JST-9`. */
export function ianaName(timeZone: TimeZone): string | undefined {
  const name = new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
  // TZ=GMT-2 is two hours ahead of UTC, but `Intl` calls it "GMT-02:00".
  const isMadeUp = name === 'Etc/Unknown' || (timeZone === undefined && /[+-]\d\d:/.test(name));
  return name && !isMadeUp ? name : undefined;
}

/** Such as `UTC+09:00`. It is taken on a fixed day, so that a site does not depend on the clock. */
function machineOffsetName(): string {
  const minutesAhead = -new Date(Date.UTC(2025, 0, 15)).getTimezoneOffset();
  if (minutesAhead === 0) return 'UTC';
  const sign = minutesAhead > 0 ? '+' : '-';
  const minutes = Math.abs(minutesAhead);
  return `UTC${sign}${twoDigits(Math.floor(minutes / 60))}:${twoDigits(minutes % 60)}`;
}

/** For people to read. Only the machine's zone can be named by its offset. */
export function zoneName(zone: TimeZone): string {
  return zone ?? ianaName(undefined) ?? machineOffsetName();
}

/** Stands for a zone in a fingerprint. The machine's is known by its offsets over five years. */
export function zoneKey(zone: TimeZone): string {
  if (zone !== undefined) return zone;
  const months = Array.from({ length: 60 }, (_, month) => new Date(Date.UTC(2025, month, 15)));
  return months.map((date) => date.getTimezoneOffset()).join();
}

type WallClock = (time: string | number) => string;

function twoDigits(value: number): string {
  return String(value).padStart(2, '0');
}

function machineClock(time: string | number): string {
  const date = new Date(time);
  const day = [date.getFullYear(), date.getMonth() + 1, date.getDate()].map(twoDigits).join('-');
  const clock = [date.getHours(), date.getMinutes()].map(twoDigits).join(':');
  return `${day} ${clock}`;
}

function namedZoneClock(timeZone: string): WallClock {
  const format = new Intl.DateTimeFormat('en-US', {
    timeZone,
    year: 'numeric',
    month: '2-digit',
    day: '2-digit',
    hour: '2-digit',
    minute: '2-digit',
    hourCycle: 'h23',
  });
  return (time) => {
    const parts = format.formatToParts(new Date(time));
    const part = (name: Intl.DateTimeFormatPartTypes): string =>
      parts.find(({ type }) => type === name)?.value ?? '';
    return `${part('year')}-${part('month')}-${part('day')} ${part('hour')}:${part('minute')}`;
  };
}

/**
 * Gives the wall-clock time in a zone, as `2026-03-02 09:00`. Its first ten characters are the day.
 * It also takes what `zoneName` gives.
 * This only formats, so it does without Temporal, whose polyfill would make `list` a third slower.
 */
export function wallClock(zone: TimeZone): WallClock {
  const isMachines = zone === undefined || /^UTC[+-]/.test(zone);
  return isMachines ? machineClock : namedZoneClock(zone);
}

/** A longer silence means that the user was away. */
const PAUSE_MS = 15 * MINUTE_MS;

/** A start and an end, in epoch milliseconds. */
export type TimeSpan = [number, number];

/** The stretches between some moments, but for the long pauses. */
export function activeSpans(times: readonly number[]): TimeSpan[] {
  const inOrder = times.toSorted((a, b) => a - b);
  const gaps = inOrder.slice(1).map((time, index): TimeSpan => [inOrder[index] ?? time, time]);
  return gaps.filter(([start, end]) => end - start < PAUSE_MS);
}

/** In order, and joined where they touch or overlap. */
export function joinedSpans(spans: readonly TimeSpan[]): TimeSpan[] {
  const joined: TimeSpan[] = [];
  for (const [start, end] of spans.toSorted((a, b) => a[0] - b[0])) {
    const previous = joined.at(-1);
    if (previous && start <= previous[1]) previous[1] = Math.max(previous[1], end);
    else joined.push([start, end]);
  }
  return joined;
}

/** The time that some moments span, less the long pauses between them. */
export function activeMs(times: readonly string[]): number {
  return activeSpans(times.map(epochMs)).reduce((sum, [start, end]) => sum + end - start, 0);
}
