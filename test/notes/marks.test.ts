import { cpSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from 'vitest';
import { describeInChromium, fileUrl } from '../support/browser.ts';
import { buildSite, commandOn, scrollback, startCommand } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { PINNED_CLOCK, withWork } from '../support/rebuild.ts';
import { conversations, everything, indexRecords, pagesOf, read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const ODD_TAG = '<img src=x> R&D, 潮位 #1';

/** Two sessions. Claude Code tagged the second twice, and its last tag is the one that counts. */
function history() {
  const reef = withWork(transcript('reef'), 'reef').error('Bash', { command: 'false' }, 'Exit 1');
  const buoy = transcript('buoy').prompt('Count the buoys').reply('Nine.');
  for (const tag of ['outdated', 'harbourwork']) buoy.raw({ type: 'tag', tag, sessionId: buoy.id });
  const source = claudeDir(reef, buoy);
  const cli = commandOn(source);
  const fileOf = ({ id }) => join(cli.dataDir, 'notes/marks', `${id}.yaml`);
  const listed = async (...flags) => (await cli.json('list', ...flags)).map(({ id }) => id);
  return { ...cli, source, reef, buoy, fileOf, listed };
}

test("marks are given, shown, filtered by and undone, the agent's tag too", async () => {
  const { ok, json, listed, reef, buoy } = history();
  const tags = ['--tag', ' Café\x1b[31m\n plans ', '--tag', 'CAFE\u0301 PLANS', '--tag', ODD_TAG];
  expect(await json('mark', reef.id, '--star', '--title', 'null', ...tags)).toMatchObject({
    title: 'null',
    starred: true,
    tags: ['Café plans', ODD_TAG],
  });
  expect(await ok('list')).toMatch(/★ null +Café plans, "<img/);
  expect(await ok('export', '--starred')).toMatch(/^# null\n[^]*Starred:\*\* yes\n.*Café plans/);
  expect(await listed('--tag', 'café plans', '--tag', ODD_TAG)).toEqual([reef.id]);
  expect(await listed('--tag', 'HarbourWork')).toEqual([buoy.id]);
  expect(await listed('--tag', 'harbourwork', '--tag', ODD_TAG)).toEqual([]);

  const undone = await json('mark', reef.id, '--unstar', '--no-title', '--untag', 'café plans');
  expect(undone).toMatchObject({ title: 'Ask reef', starred: false, tags: [ODD_TAG] });
  expect(await json('mark', buoy.id, '--untag', 'harbourwork')).toMatchObject({ tags: [] });
  expect(await listed('--tag', 'harbourwork')).toEqual([]);
});

test.each([
  [['--title', ' \x07 '], '--no-title'],
  [['--tag', ''], 'name of a tag'],
  [['--tag', 'a', '--untag', 'A'], 'same tag'],
  [['--star', '--unstar'], 'cannot be used with'],
  [['--title', 'x', '--no-title'], 'cannot be used with'],
  [['--no-title', '--title', 'x'], 'cannot be used with'],
  [['--star'], 'sample cannot be marked'],
])('mark %j on the sample is refused', async (flags, message) => {
  const dataDir = scratch();
  const result = await scrollback(['mark', 'last', '--sample', '--data-dir', dataDir, ...flags]);
  expect(result).toMatchObject({ code: 64, stderr: expect.stringContaining(message) });
  expect(existsSync(join(dataDir, 'notes'))).toBe(false);
});

test('a hand-edited file keeps its comments, and a faulty one is never overwritten', async () => {
  const { run, json, dataDir, fileOf, reef } = history();
  const byHand = '\uFEFF# For the talk\r\nstarred: yes\r\ntags: [1.10, no]\r\nmine: 007\r\n';
  writeTree({ [`notes/marks/${reef.id}.yaml`]: Buffer.from(byHand, 'utf16le') }, dataDir);
  const marked = await json('mark', reef.id, '--tag', 'a: b');
  expect(marked).toMatchObject({ starred: true, tags: ['1.10', 'no', 'a: b'] });
  expect(read(fileOf(reef))).toMatch(/^# For the talk\n[^]*mine: 007\n$/);

  for (const faulty of ['tags: [open', 'starred: perhaps', '- a list']) {
    writeFileSync(fileOf(reef), faulty);
    const { code, stderr } = await run('mark', reef.id, '--star');
    expect(code).toBe(65);
    expect(stderr).toContain(`${fileOf(reef)}: These marks are not read`);
    expect(read(fileOf(reef))).toBe(faulty);
  }
  expect(await run('list')).toMatchObject({ code: 0, stderr: expect.stringContaining(reef.id) });
});

test('a marked title reaches every page of a rebuilt site, and nothing is parsed', async () => {
  const { ok, source, dataDir, reef } = history();
  const site = await buildSite(['--source', source], { dataDir, env: PINNED_CLOCK });
  await ok('mark', reef.id, '--star', '--title', 'Soundings');
  const { receipt } = await buildSite(['--source', source], { ...site, env: PINNED_CLOCK });
  expect(receipt.parsed).toBe(0);
  expect(read(site.out, 'sessions', reef.id, 'index.html')).toContain('<title>Soundings');

  const copy = scratch();
  for (const folder of ['archive', 'notes']) {
    cpSync(join(dataDir, folder), join(copy, folder), { recursive: true });
  }
  const cold = await buildSite(['--source', source], { dataDir: copy, env: PINNED_CLOCK });
  expect(pagesOf(site.out)).toEqual(pagesOf(cold.out));
  expect(indexRecords(site.out)).toEqual(indexRecords(cold.out));
});

test('marks are redacted, and choose what is public without being in it', async () => {
  const { ok, source, dataDir, reef, buoy } = history();
  const config = join(writeTree({ 'c.toml': 'redact.words = ["acme"]' }), 'c.toml');
  await ok('mark', buoy.id, '--star', '--tag', 'Acme', '--title', 'Soundings for Acme');
  await ok('mark', reef.id, '--tag', 'other');
  const flags = ['--config', config, '--public', '--tag', 'acme'];

  const { out } = await buildSite(['--source', source, ...flags, '--include-notes'], { dataDir });
  const unmarked = { id: buoy.id, title: 'Count the buoys', starred: false, tags: [] };
  expect(conversations(out)).toMatchObject([unmarked]);
  expect(everything(out)).not.toMatch(/Soundings|harbourwork|acme/i);

  const exported = async (...more) =>
    JSON.parse(await ok('export', '--format', 'json', ...flags, ...more)).sessions;
  expect(await exported()).toMatchObject([unmarked]);
  expect(await exported('--include-marks')).toMatchObject([
    {
      title: expect.stringMatching(/^Soundings for ⟦/),
      starred: true,
      tags: [expect.stringMatching(/^⟦/), 'harbourwork'],
    },
  ]);
});

test('serve --watch follows the first mark ever made, and the API filters by it', async () => {
  const { ok, source, dataDir, reef, buoy } = history();
  const flags = ['--source', source, '--data-dir', dataDir, '--index', 'none'];
  const server = startCommand(['serve', '--watch', '--port', '0', '--debounce', '50', ...flags]);
  const [url] = await server.until(/http:\S+/);
  const get = async (path) => (await fetch(url + path)).text();
  const page = () => get(`sessions/${reef.id}/index.html`);
  for (const title of ['Soundings', 'Bearings']) {
    await ok('mark', reef.id, '--star', '--title', title);
    await expect.poll(page, { timeout: 30_000 }).toContain(title);
  }

  const answers = { 'starred=true': reef, 'starred=false': buoy, 'tag=harbourwork': buoy };
  for (const [query, { id }] of Object.entries(answers)) {
    const answer = JSON.parse(await get(`api/v1/conversations?${query}`));
    expect(answer.conversations, query).toMatchObject([{ id }]);
  }
});

test('a session that only the archive has offers restore before resume, in private', async () => {
  const { ok, json, source, dataDir, reef, buoy } = history();
  await ok('capture');
  rmSync(join(source, buoy.path));
  const restore = `scrollback restore ${buoy.id}`;
  const withFlags = `${restore} --source ${source} --data-dir ${dataDir}`;
  expect(await ok('info', buoy.id)).toMatch(new RegExp(`${withFlags}\nResume .*claude --resume`));
  expect(await json('info', buoy.id)).toMatchObject({
    restore: withFlags,
    resume: expect.any(String),
  });
  expect(await json('info', reef.id)).not.toHaveProperty('restore');

  const own = await buildSite(['--source', source], { dataDir });
  const page = read(own.out, 'sessions', buoy.id, 'index.html');
  expect(page).toMatch(new RegExp(`data-copy="${restore}"[^]*Copy resume command`));
  const shared = await buildSite(['--source', source, '--public', '--all'], { dataDir });
  expect(everything(shared.out)).not.toContain(restore);
});

describeInChromium('marks on disk', (open) => {
  test('a tag leads to its list, the address keeps filters, and search finds a title', async () => {
    const { ok, source, dataDir, reef } = history();
    await ok('mark', reef.id, '--star', '--tag', ODD_TAG, '--title', 'Soundings');
    const { out } = await buildSite(['--source', source], { dataDir });
    const { page, problems } = await open(fileUrl(out, `sessions/${reef.id}/index.html`));
    const titles = () => page.locator('#results .title').allTextContents();

    await page.getByRole('link', { name: ODD_TAG }).click();
    await expect.poll(titles).toEqual(['Soundings']);
    expect(await page.textContent('#results .tag')).toBe(ODD_TAG);
    await page.selectOption('[name=tag]', 'harbourwork');
    await expect.poll(titles).toEqual(['Count the buoys']);
    await page.selectOption('[name=tag]', '');
    await page.check('[name=starred]');
    expect(page.url()).toMatch(/\?starred=yes$/);
    await page.reload();
    await expect.poll(titles).toEqual(['Soundings']);

    await page.goto(fileUrl(out, 'search.html?q=soundings'));
    expect(await page.textContent('#results h2')).toContain('Soundings');
    expect(problems).toEqual([]);

    // This comes last, since the page's policy complains of what axe loads.
    await page.goto(fileUrl(out, 'sessions.html'));
    expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
  });
});
