import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sumOf } from '../../src/base/collections.ts';
import { buildSite, commandOn } from '../support/cli.ts';
import { listTree, writeTree } from '../support/files.ts';
import { pagesOf, read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const HOUR = 3600;
/** Every response costs $1. */
const dollar = { model: 'claude-opus-4-8', usage: { input_tokens: 200_000, output_tokens: 0 } };
const total = (groups) => sumOf(groups, ({ costUsd }) => costUsd);
const costsByName = (groups) => groups.map(({ name, costUsd }) => [name, +costUsd.toFixed(6)]);
const helper = { description: 'Look', prompt: 'Look around' };

/** What a turn may hold, and how many responses that takes. */
const TURNS = {
  answer: [1, (session) => session.reply('Done')],
  call: [2, (session) => session.call('Bash', { command: 'ls' }, 'a').reply('Done')],
  silent: [1, (session) => session.thinking('')],
  subagent: [3, (session) => session.subagent(helper, (one) => one.reply('Seen')).reply('Done')],
  compaction: [2, (session) => session.reply('Full').compact('So far').reply('Done')],
  overnight: [
    2,
    (session) =>
      session.call('Bash', { command: 'make' }, 'ok', { seconds: 9 * HOUR }).reply('Made'),
  ],
};

const sessionPlan = fc.record({
  // Oslo's and New York's clocks change in these weeks, and a month ends.
  start: fc.constantFrom('2026-03-28T22:50Z', '2026-03-31T21:55Z', '2026-10-31T22:58Z'),
  project: fc.constantFrom('reef', 'tide'),
  isForked: fc.boolean(),
  turns: fc.array(
    fc.record({ kind: fc.constantFrom(...Object.keys(TURNS)), pause: fc.nat(30 * HOUR) }),
    { minLength: 1, maxLength: 6 },
  ),
});

function sessionsOf({ start, project, isForked, turns }, index) {
  const session = transcript(`session ${index}`, { ...dollar, start, cwd: `/home/dev/${project}` });
  for (const { kind, pause } of turns) TURNS[kind][1](session.prompt(`Do ${kind}`).wait(pause));
  return isForked
    ? [session, session.fork(`fork ${index}`).prompt('Go on').reply('Gone')]
    : session;
}

const plannedCost = ({ turns, isForked }) =>
  sumOf(turns, ({ kind }) => TURNS[kind][0]) + Number(isForked);

test(
  'the total is the same by period, project, session and turn',
  { timeout: 600_000 },
  async () => {
    const plans = fc.array(sessionPlan, { minLength: 2, maxLength: 6 });
    const zones = fc.constantFrom('Europe/Oslo', 'America/New_York', 'Australia/Lord_Howe');
    const property = fc.asyncProperty(plans, zones, async (planned, zone) => {
      const { json } = commandOn(claudeDir(...planned.flatMap(sessionsOf)));
      const stats = (...flags) => json('stats', '--time-zone', zone, '--by', 'turn', ...flags);
      const expectToAddUp = ({ by, turns, costByKind, costUsd }, expected) => {
        const levels = [by.day, by.week, by.month, by.project, by.model, by.session, turns];
        for (const groups of levels) expect(total(groups)).toBeCloseTo(expected, 6);
        expect(costUsd).toBeCloseTo(expected, 6);
        expect(sumOf(Object.values(costByKind), Number)).toBeCloseTo(expected, 6);
        for (const session of by.session) {
          const own = turns.filter(({ sessionId }) => sessionId === session.key);
          expect(total(own)).toBeCloseTo(session.costUsd, 6);
        }
      };

      expectToAddUp(await stats(), sumOf(planned, plannedCost));
      // Without a filter these come from each session's stored totals, and with one from responses.
      const { by } = await json('stats', '--time-zone', zone);
      const day = by.day[Math.floor(by.day.length / 2)];
      expectToAddUp(await stats('--since', day.key, '--until', day.key), day.costUsd);
      const month = by.month.at(-1);
      expectToAddUp(await stats('--since', `${month.key}-01`), month.costUsd);
      const report = await json('report', month.key, '--time-zone', zone);
      expect(report.costUsd).toBeCloseTo(month.costUsd, 6);
      expect(total(report.projects.flatMap(({ sessions }) => sessions))).toBeCloseTo(
        month.costUsd,
        6,
      );
    });
    await fc.assert(property, { numRuns: 3, endOnFailure: true });
  },
);

test('a turn pays for all its subagents, and one without calls shows its cost', async () => {
  const session = transcript('turns', dollar).prompt('Chat').reply('Hello').prompt('Dig');
  session.subagent(helper, (outer) =>
    outer.subagent({ description: 'Inner', prompt: 'Deeper' }, (one) => one.reply('A')).reply('B'),
  );
  session.reply('Dug').compact('So far').reply('Carrying on');
  const source = claudeDir(session);
  const { turns } = await commandOn(source).json('stats');
  expect(costsByName(turns)).toEqual([
    ['Dig', 6],
    ['Chat', 1],
  ]);

  const { out } = await buildSite(['--source', source, '--index', 'none']);
  const [file, anchor] = turns[0].url.split('#');
  const page = read(out, file);
  expect(page).toContain(`id="${anchor}"`);
  expect(page).toContain(' · $5.00');
  expect(page.match(/class="turn-cost">\$1\.00/g)).toHaveLength(2);
});

test('a cache miss is priced at what it added, and a compaction is not one', async () => {
  const cached = (written, fromCache) => ({
    usage: { cache_creation_input_tokens: written, cache_read_input_tokens: fromCache },
  });
  const session = transcript('misses', { model: 'claude-opus-4-8', ...cached(100_000, 0) });
  session.prompt('First').reply('One');
  session.set(cached(0, 100_000)).prompt('Soon').reply('Two');
  session.set(cached(101_000, 0)).wait(HOUR).prompt('After lunch').reply('Three');
  session.set(cached(30_000, 0)).compact('So far').reply('Four');
  const { cacheMisses, costByKind } = await commandOn(claudeDir(session)).json('stats');
  expect(cacheMisses.costliest).toMatchObject([
    { name: 'After lunch', tokens: 100_000, cause: 'pause' },
  ]);
  expect(cacheMisses.extraUsd).toBeCloseTo(0.625 - 0.05, 6);
  expect(costByKind.cacheCreation).toBeCloseTo(0.231 * 6.25, 6);
  expect(costByKind.cacheRead).toBeCloseTo(0.05, 6);
});

test('thinking is estimated only where it happened and was not counted', async () => {
  const session = transcript('thoughts', { usage: { output_tokens: 1000 } });
  // This shows that the model writes four characters to a token.
  session.prompt('Plain').reply('abcd'.repeat(1000));
  session.prompt('Hidden').thinking('').reply('abcd'.repeat(80));
  session.set({ usage: { output_tokens: 1000, output_tokens_details: { thinking_tokens: 70 } } });
  session.prompt('Counted').thinking('').reply('Yes');
  const { json, ok } = commandOn(claudeDir(session));
  const { thinking } = await json('stats');
  expect(thinking.recordedTokens).toBe(70);
  expect(thinking.estimatedTokens).toBe(1000 - 80);
  expect(await ok('stats')).toContain('estimated from the output');
});

test("a month's page has only that month's share, and follows prices without parsing", async () => {
  const session = transcript('long', { ...dollar, start: '2026-05-31T12:00Z' });
  session
    .prompt('In May')
    .reply('One')
    .wait(24 * HOUR);
  session.prompt('In <June>').call('Bash', { command: 'ls' }, 'a').reply('Two');
  const flags = ['--source', claudeDir(session), '--index', 'none'];
  const site = await buildSite(flags);
  expect(listTree(site.out).filter((path) => path.startsWith('costs/'))).toHaveLength(6);
  const june = read(site.out, 'costs/month-2026-06.html');
  expect(june).toContain('<b>$2.00</b>');
  expect(june).toContain('2. In &lt;June&gt;');
  expect(june).not.toContain('1. In May');
  expect(june).toContain('href="../reports/month-2026-06.html"');

  const prices = 'input = 50\noutput = 0\ncache_write_5m = 0\ncache_write_1h = 0\ncache_read = 0';
  const folder = writeTree({ 'config.toml': `[prices.claude-opus-4-8]\n${prices}` });
  const repriced = [...flags, '--config', `${folder}/config.toml`];
  const { receipt } = await buildSite(repriced, site);
  expect(receipt).toMatchObject({ parsed: 0 });
  expect(read(site.out, 'costs/month-2026-06.html')).toContain('<b>$20.00</b>');
  const cold = pagesOf((await buildSite(repriced)).out);
  const withoutHome = (pages) => ({ ...pages, 'index.html': undefined });
  expect(withoutHome(pagesOf(site.out))).toEqual(withoutHome(cold));
});
