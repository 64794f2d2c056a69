import { join } from 'node:path';
import { expect, test } from 'vitest';
import { describeInChromium, fileUrl } from '../support/browser.ts';
import { buildSite, commandOn } from '../support/cli.ts';
import { listTree, writeTree } from '../support/files.ts';
import { expectSameAsCold, PINNED_CLOCK } from '../support/rebuild.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const DAY = 86_400;
const write = (name) => ({ file_path: `/home/dev/project/${name}`, content: 'one\n' });

/** It begins on Friday 12 June, and goes on in the next week. */
function crossing() {
  return transcript('crossing', { start: '2026-06-12T12:00Z' })
    .prompt('Chart the reef')
    .call('Write', write('reef.ts'), 'ok')
    .call('Bash', { command: 'git commit -qm "Add the reef"' }, '')
    .reply('The reef is charted.')
    .wait(4 * DAY)
    .command('/model', { output: 'Set model' })
    .prompt('Mark the <b>buoys</b> too')
    .call('Write', write('buoys.ts'), 'ok')
    .call('Bash', { command: 'git commit -m Buoys' }, '[main a41f9c2] Buoys')
    .call('Bash', { command: 'git commit -q --amend --no-edit' }, '')
    .call('Bash', { command: 'gh pr create' }, 'https://github.com/marlo/tidepool/pull/7')
    .reply("Perfect! Here's what I changed:\n\n- Red buoys\n- Green buoys");
}

test('a report holds its own period, counts a fork once, and costs what stats says', async () => {
  const origin = crossing();
  const fork = origin.fork('fork').wait(DAY).prompt('Try square buoys').reply('They sink.');
  const { json, ok } = commandOn(claudeDir(origin, fork));

  const week = await json('report', '2026-W25');
  const [project] = week.projects;
  const requests = project.sessions.flatMap((session) => session.requests);
  expect(requests.map(({ asked, outcome }) => [asked, outcome.text])).toEqual([
    ['Mark the <b>buoys</b> too', 'Red buoys; Green buoys'],
    ['Try square buoys', 'They sink.'],
  ]);
  expect(project).toMatchObject({
    commits: [{ subject: 'Buoys', hash: '' }],
    pullRequests: [{ name: 'marlo/tidepool#7' }],
    files: [{ path: 'buoys.ts', added: 1 }],
  });
  expect(JSON.stringify(week)).not.toMatch(/reef/);

  const stats = await json('stats', '--since', '2026-W25', '--until', '2026-W25');
  expect(week.costUsd).toBeGreaterThan(0);
  expect(week.costUsd).toBeCloseTo(stats.costUsd, 9);
  const before = await json('report', '--until', '2026-06-14');
  const month = await json('report', '2026-06');
  expect(before.costUsd + week.costUsd).toBeCloseTo(month.costUsd, 9);
  expect(Math.abs(before.activeSeconds + week.activeSeconds - month.activeSeconds)).toBeLessThan(2);

  const alone = await json('report', '2026-06', '--session', fork.id);
  expect(alone.projects).toMatchObject([{ commits: [], files: [], pullRequests: [] }]);

  const markdown = await ok('report', '2026-W25', '--links', 'https://example.com/log');
  expect(markdown).toMatch(/^# 15 to 21 June 2026\n\n## project\n/);
  expect(markdown).toContain('Mark the \\<b\\>buoys\\</b\\> too');
  expect(markdown).toContain(`(https://example.com/log/${requests[0].url})`);
});

test('a turn that runs past midnight is asked on one day and answered on the next', async () => {
  const session = transcript('late', { start: '2026-06-14T23:55Z' })
    .prompt('Run the long survey')
    .wait(600)
    .reply('The survey found two wrecks.');
  const { ok } = commandOn(claudeDir(session));
  const sunday = await ok('report', '2026-06-14', '--time-zone', 'UTC');
  const monday = await ok('report', '2026-06-15', '--time-zone', 'UTC');
  expect(sunday).toMatch(/long survey.*5 min/);
  expect(sunday).not.toContain('wrecks');
  expect(monday).toContain('Continued from before → The survey found two wrecks.');
  expect(monday).toContain('Run the long survey (continued)');
});

test('an outcome is the answer to its request, whatever broke in or came after', async () => {
  const summary = `The wrecks are charted. ${'Each has a buoy. '.repeat(30)}`;
  const session = transcript('busy', { start: '2026-06-15T12:00Z' })
    .prompt('Chart every wreck')
    .refused('Bash', { command: 'git add .' })
    .prompt('leave that folder out')
    .subagent({ description: 'Tests', prompt: 'Test', background: true }, (one) =>
      one.reply('Fine'),
    )
    .reply(summary)
    .call(
      'Bash',
      { command: 'gh pr create --title "Chart wrecks"' },
      'https://github.com/a/b/pull/7',
    )
    .reply('Shall I go on?')
    .agentFinished('Tests')
    .reply('That is only the notification for the tests, which had already passed earlier on.')
    .prompt('Now ship the charts')
    .error(
      'Bash',
      { command: 'git commit -qm Ship && git push' },
      'error: failed to push some refs',
    )
    .error('Bash', { command: 'make && git commit -qm Never && git push' }, 'make: no rule')
    .reply('The push was rejected, for this reason:\n\n```\nbehind\n```\n\nPull first.');
  const { json, ok } = commandOn(claudeDir(session));
  const [project] = (await json('report', '2026')).projects;
  expect(project.sessions[0].requests.map(({ asked, outcome }) => [asked, outcome?.text])).toEqual([
    ['Chart every wreck', expect.stringMatching(/^The wrecks are charted/)],
    ['leave that folder out', undefined],
    ['Now ship the charts', expect.stringMatching(/^The push was rejected/)],
  ]);
  expect(project.commits).toMatchObject([{ subject: 'Ship' }]);
  expect(await ok('report', '2026-06-15T00:00Z')).toContain('pull/7) Chart wrecks');
  expect(await ok('report', 'last', 'week')).toBe(await ok('report', 'last-week'));

  const { turns } = await json('stats', '--by', 'turn');
  expect(turns.map(({ number }) => number).sort()).toEqual([1, 2, 3]);
});

test('dates that cannot be met are errors, and an empty period says so', async () => {
  const { run, ok } = commandOn(claudeDir(crossing()));
  for (const command of ['report', 'list']) {
    const { code, stderr } = await run(command, '--since', '2026-07', '--until', '2026-06');
    expect(code).toBe(64);
    expect(stderr).toContain('--since 2026-07 is later than --until 2026-06.');
  }
  expect((await run('report', '2026-06', '--since', '7d')).stderr).toContain('cannot be combined');
  expect(await ok('report', '2026-01')).toContain('No session was active');
});

test('reports follow their sessions from one build to the next', async () => {
  const session = crossing();
  const source = claudeDir(session);
  const site = await buildSite(['--source', source], { env: PINNED_CLOCK });
  writeTree(
    session
      .wait(20 * DAY)
      .prompt('Sound the bay')
      .reply('It is deep.')
      .files(),
    source,
  );
  await buildSite(['--source', source], { ...site, env: PINNED_CLOCK });
  expect(listTree(join(site.out, 'reports')).sort()).toEqual([
    'month-2026-06.html',
    'month-2026-07.html',
    'week-2026-06-08.html',
    'week-2026-06-15.html',
    'week-2026-07-06.html',
  ]);
  await expectSameAsCold(source, site);
});

describeInChromium('a report page', (open) => {
  test('is reached from the header, copies its Markdown and leads to turns', async () => {
    const source = claudeDir(crossing());
    const { out } = await buildSite(['--source', source, '--index', 'none']);
    const { page } = await open(fileUrl(out, 'index.html'), {
      viewport: { width: 1360, height: 900 },
      permissions: ['clipboard-read', 'clipboard-write'],
    });
    await page.getByRole('link', { name: 'Reports', exact: true }).click();
    await page.getByRole('link', { name: '8 to 14 June 2026' }).click();
    await page.getByRole('link', { name: 'Next week' }).click();
    await page.getByRole('button', { name: 'Copy as Markdown' }).click();
    await page.getByRole('button', { name: 'Copied' }).waitFor();
    const printed = await commandOn(source).ok('report', '2026-W25');
    expect(await page.evaluate('navigator.clipboard.readText()')).toBe(printed.trimEnd());

    const costs = page.getByRole('link', { name: 'Where the money went' });
    expect(await costs.getAttribute('href')).toBe('../costs/week-2026-06-15.html');
    await page.getByRole('link', { name: 'Mark the <b>buoys</b> too' }).last().click();
    await page.waitForURL(/sessions\/.*#./);
  });
});
