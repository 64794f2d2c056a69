import { expect, test } from 'vitest';
import { parseSpan } from '../../src/base/dates.ts';

// It is already Monday 30 March in Oslo, where the clocks went forward the day before.
const clock = { now: Date.parse('2026-03-29T22:30Z'), timeZone: 'Europe/Oslo' };

test.each([
  ['yesterday', '2026-03-28T23:00Z', '2026-03-29T22:00Z'],
  ['this-week', '2026-03-29T22:00Z', '2026-04-05T22:00Z'],
  ['last-week', '2026-03-22T23:00Z', '2026-03-29T22:00Z'],
  ['this-month', '2026-02-28T23:00Z', '2026-03-31T22:00Z'],
  ['last-month', '2026-01-31T23:00Z', '2026-02-28T23:00Z'],
  ['2025-12', '2025-11-30T23:00Z', '2025-12-31T23:00Z'],
  ['2026-W01', '2025-12-28T23:00Z', '2026-01-04T23:00Z'],
])('%s is a date with a start and an end', (name, start, next) => {
  const span = parseSpan({ since: name, until: name }, clock);
  expect(span).toEqual({ from: Date.parse(start), to: Date.parse(next) - 1 });
});

test.each(['2026-13', '2025-W53', '2026-W00', 'last-fortnight'])('%s is no date', (since) => {
  expect(() => parseSpan({ since }, clock)).toThrow(`"${since}" is not a date.`);
});
