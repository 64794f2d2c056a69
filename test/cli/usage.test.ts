import { expect, test } from 'vitest';
import { buildSite, commandOn, commandWith } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

// $3, on a prompt too short for the rate of long ones.
const usage = { input_tokens: 0, output_tokens: 200_000 };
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
  expect(kept.messages.replies).toBeGreaterThanOrEqual(2102);
  expect(kept.by.day.length).toBeGreaterThan(2);
  expect(kept.windows.length).toBeGreaterThan(10);
  // Any filter makes `stats` count each response.
  expect(rounded(kept)).toEqual(rounded(await stats('--since', '2020-01-01')));
});

test('what has no time goes with its session, in stats, failures and search', async () => {
  const session = transcript('undated', { usage }).prompt('Build it');
  session.error('Bash', { command: 'make' }, 'Exit code 2\nno rule');
  for (const line of session.lines.slice(1)) delete line.timestamp;
  const { json } = commandOn(claudeDir(session));

  const before = ['--since', '2026-03-01'];
  expect(await json('stats', ...before)).toMatchObject({ costUsd: 3 });
  expect(await json('failures', ...before)).toHaveLength(1);
  expect(await json('search', 'rule', ...before)).toHaveLength(1);

  const after = ['--since', '2026-03-03'];
  expect(await json('stats', ...after)).toMatchObject({ costUsd: 0 });
  expect(await json('failures', ...after)).toEqual([]);
  expect(await json('search', 'rule', ...after)).toEqual([]);
});

test('a change of prices reaches totals that were kept', async () => {
  const { json } = commandOn(claudeDir(answeredAt('2026-03-02T09:00Z')));
  const prices = 'input = 0\noutput = 35\ncache_write_5m = 0\ncache_write_1h = 0\ncache_read = 0';
  const folder = writeTree({ 'config.toml': `[prices.claude-sonnet-4-6]\n${prices}` });
  expect(await json('stats')).toMatchObject({ costUsd: 3 });
  expect(await json('stats', '--config', `${folder}/config.toml`)).toMatchObject({ costUsd: 7 });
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
  expect(stats().timeZone).toBe('UTC');
  expect(daysOf(stats())).toEqual(['2026-03-02']);

  await buildSite(flags, { ...site, env: { TZ: 'Asia/Tokyo' } });
  expect(stats().timeZone).toBe('Asia/Tokyo');
  expect(daysOf(stats())).toEqual(['2026-03-03']);
});
