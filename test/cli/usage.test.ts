import { expect, test } from 'vitest';
import { buildSite, commandOn, commandWith } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { indexRecords, read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const usage = { input_tokens: 1_000_000, output_tokens: 0 };
const answeredAt = (start) => transcript(start, { start, usage }).prompt('Ask').reply('Answer');
const daysOf = ({ by }) => by.day.map(({ key }) => key);
const rounded = (value) =>
  JSON.parse(JSON.stringify(value), (_key, one) =>
    typeof one === 'number' ? Number(one.toFixed(6)) : one,
  );

test('totals that were kept for each session equal those counted by the request', async () => {
  // More responses than the cache stores in one piece, over several days and windows.
  const long = transcript('long', { start: '2026-03-02T17:50Z' });
  for (let n = 0; n < 2100; n++) long.wait(97).prompt(`Ask ${n}`).reply(`Answer ${n}`);
  const origin = transcript('origin', { start: '2026-03-02T18:10Z' })
    .prompt('Begin')
    .reply('Begun');
  const { json } = commandOn(
    claudeDir(long, origin, origin.fork('fork').prompt('Go on').reply('Gone on')),
  );
  const stats = (...flags) => json('stats', '--time-zone', 'Asia/Kathmandu', ...flags);

  const kept = await stats();
  expect([kept.messages.replies >= 2102, kept.by.day.length > 2, kept.windows.length > 10]).toEqual(
    [true, true, true],
  );
  expect(rounded(kept)).toEqual(rounded(await stats('--since', '2020-01-01')));
});

test('what has no time of its own goes with its session, in stats, failures and search', async () => {
  const session = transcript('undated', { usage }).prompt('Build it');
  session.error('Bash', { command: 'make' }, 'Exit code 2\nno rule');
  for (const line of session.lines.slice(1)) delete line.timestamp;
  const { json } = commandOn(claudeDir(session));
  const found = async (...dates) => [
    (await json('stats', ...dates)).costUsd,
    (await json('failures', ...dates)).length,
  ];
  expect([await found('--since', '2026-03-01'), await found('--since', '2026-03-03')]).toEqual([
    [3, 1],
    [0, 0],
  ]);
  expect(await json('search', 'rule', '--since', '2026-03-01')).toHaveLength(1);
});

test('a change of prices reaches totals that were kept', async () => {
  const { json } = commandOn(claudeDir(answeredAt('2026-03-02T09:00Z')));
  const prices = 'input = 7\noutput = 0\ncache_write_5m = 0\ncache_write_1h = 0\ncache_read = 0';
  const config = `${writeTree({ 'config.toml': `[prices.claude-sonnet-4-6]\n${prices}` })}/config.toml`;
  expect([
    (await json('stats')).costUsd,
    (await json('stats', '--config', config)).costUsd,
  ]).toEqual([3, 7]);
});

test.each([
  ['Asia/Kathmandu', ['2026-01-11', '2026-07-11']],
  ['America/New_York', ['2026-01-10', '2026-07-11']],
])(
  "days are counted alike when %s is named and when it is the machine's zone",
  async (zone, days) => {
    const source = claudeDir(answeredAt('2026-01-11T04:30Z'), answeredAt('2026-07-11T04:30Z'));
    const flags = ['--source', source, '--data-dir', scratch()];
    expect(daysOf(await commandWith(flags).json('stats', '--time-zone', zone))).toEqual(days);
    expect(daysOf(await commandWith(flags, { env: { TZ: zone } }).json('stats'))).toEqual(days);
  },
);

test("a site follows the machine's zone, and takes an unknown one for UTC", async () => {
  const flags = ['--source', claudeDir(answeredAt('2026-03-02T23:00Z'))];
  const site = await buildSite(flags, { env: { TZ: 'Nowhere/Known' } });
  const stats = () => JSON.parse(read(site.out, 'api/v1/stats.json'));
  expect([stats().timeZone, daysOf(stats())]).toEqual(['UTC', ['2026-03-02']]);

  await buildSite(flags, { ...site, env: { TZ: 'Asia/Tokyo' } });
  expect([stats().timeZone, daysOf(stats())]).toEqual(['Asia/Tokyo', ['2026-03-03']]);
  expect(indexRecords(site.out).join()).toContain('"day":"2026-03-03"');
});
