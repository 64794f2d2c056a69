import { afterEach, expect, test, vi } from 'vitest';
import { parseTime } from '../../src/base/dates.ts';
import { wallClock } from '../../src/base/time.ts';

const utc = (text) => Date.parse(`${text}Z`);

/** The first moment that some text stands for, and the first after it. */
function spanOf(text, timeZone, now = '2026-01-01T00:00') {
  const clock = { now: utc(now), timeZone };
  const edges = [parseTime(text, clock), parseTime(text, clock, 'end') + 1];
  return edges.map((time) => new Date(time).toISOString().replace(':00.000Z', ''));
}

afterEach(() => vi.unstubAllEnvs());

test.each([
  ['23 hours', 'Europe/Oslo', '2026-03-29', '2026-03-28T23:00', '2026-03-29T22:00'],
  ['25 hours', 'Europe/Oslo', '2026-10-25', '2026-10-24T22:00', '2026-10-25T23:00'],
  ['no midnight', 'America/Sao_Paulo', '2018-11-04', '2018-11-04T03:00', '2018-11-05T02:00'],
  ['no next midnight', 'America/Sao_Paulo', '2018-11-03', '2018-11-03T03:00', '2018-11-04T03:00'],
  ['two midnights', 'America/Havana', '2026-11-01', '2026-11-01T04:00', '2026-11-02T05:00'],
  ['a half-hour offset', 'Asia/Kolkata', '2026-06-09', '2026-06-08T18:30', '2026-06-09T18:30'],
  ['an old name for its zone', 'PST', '2026-06-09', '2026-06-09T07:00', '2026-06-10T07:00'],
  ['23.5 hours', 'Australia/Lord_Howe', '2026-10-04', '2026-10-03T13:30', '2026-10-04T13:00'],
])('a day with %s has its true start and end', (_case, zone, day, start, end) => {
  expect(spanOf(day, zone)).toEqual([start, end]);
});

test.each([
  ['just after a short day', 'Europe/Oslo', '2026-03-29T22:30', '2026-03-30', '2026-03-29'],
  ['at the end of a long day', 'Europe/Oslo', '2026-10-25T22:30', '2026-10-25', '2026-10-24'],
  ['after a lost midnight', 'America/Sao_Paulo', '2018-11-05T02:30', '2018-11-05', '2018-11-04'],
  ['ahead of UTC', 'Asia/Kolkata', '2026-06-08T18:30', '2026-06-09', '2026-06-08'],
])('today and yesterday are calendar days %s', (_case, zone, now, today, yesterday) => {
  expect(spanOf('today', zone, now)).toEqual(spanOf(today, zone));
  expect(spanOf('yesterday', zone, now)).toEqual(spanOf(yesterday, zone));
});

test.each([
  ['2026-06-09T14:30', '2026-06-09T12:30'],
  ['2026-06-09 14:30:15.5', '2026-06-09T12:30:15.500'],
  ['2026-06-09T14:30Z', '2026-06-09T14:30'],
  ['2026-06-09 14:30+0530', '2026-06-09T09:00'],
  ['2026-06-09T14:30-03:00', '2026-06-09T17:30'],
  // The clocks skip this time, and show the next one twice.
  ['2026-03-29T02:30', '2026-03-29T01:30'],
  ['2026-10-25T02:30', '2026-10-25T00:30'],
  // The clocks changed two days before `now`.
  ['3d', '2026-03-28T12:00'],
])('%s in Oslo is %s in UTC', (text, expected) => {
  const clock = { now: utc('2026-03-31T12:00'), timeZone: 'Europe/Oslo' };
  expect(parseTime(text, clock, 'end')).toBe(utc(expected));
});

test.each(['2026-02-31', '2026-06-09T25:00', '2026-06-09T14:30+99:00', '20260609', '7x', ''])(
  '"%s" is not a date',
  (text) => {
    expect(() => spanOf(text, 'UTC')).toThrow('is not a date');
  },
);

test.each(['Asia/Tokyo', 'JST-9'])("the machine's zone is used when TZ is %s", (zone) => {
  vi.stubEnv('TZ', zone);
  expect(spanOf('2026-06-09', undefined)).toEqual(['2026-06-08T15:00', '2026-06-09T15:00']);
  expect(wallClock(undefined)('2026-06-08T15:05:00Z')).toBe('2026-06-09 00:05');
});

test.each([
  ['Europe/Oslo', '2026-03-29T00:59', '2026-03-29 01:59'],
  ['Europe/Oslo', '2026-03-29T01:00', '2026-03-29 03:00'],
  ['Asia/Kathmandu', '2026-06-08T18:15', '2026-06-09 00:00'],
])('the clocks in %s at %s UTC show %s', (zone, time, shown) => {
  expect(wallClock(zone)(utc(time))).toBe(shown);
});
