import { execFileSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { tideCurve } from '../../scripts/sample/picture.js';
import { describeInChromium, fileUrl, serveFolder } from '../support/browser.ts';
import { buildSite, commandOn } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { everything, read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const listing = Array.from({ length: 50 }, (_, n) => `${n + 1}\tline${n + 1}end`).join('\n');
const chosen = transcript('chosen', { cwd: '/home/marisol/tides' })
  .prompt([
    { type: 'text', text: 'Mail marisol@corp.example about the barnacles at 10.1.2.3' },
    tideCurve(),
  ])
  .thinking('a private musing')
  .call('Read', { file_path: '/home/marisol/tides/a.txt' }, listing)
  .call(
    'Bash',
    { command: 'ls -l ~/.claude/projects/-home-marisol-tides' },
    `owner marisol\n${'x '.repeat(6000)}bigtail`,
  )
  .raw({ type: 'novel', note: 'unknownstuff' })
  .reply('See file:///home/marisol/tides/a.txt')
  .prompt('Second turn')
  .reply('Second answer');
const other = transcript('other', { cwd: '/home/marisol/secretproject' })
  .prompt('The unchosen kraken')
  .reply('Yes.');
const source = () =>
  writeTree({ ...chosen.files(), ...other.files(), 'CLAUDE.md': 'private instructions' });
const git = (cwd, ...args) =>
  execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
    cwd,
    encoding: 'utf8',
    stdio: 'pipe',
  });

test('a public site has only what was chosen, masked and shortened', async () => {
  const { out, receipt } = await buildSite([
    '--source',
    source(),
    '--public',
    '--project',
    'tides',
    '--no-thinking',
  ]);
  const all = everything(out);
  expect(
    all.match(
      /marisol|corp\.example|kraken|secretproject|private (musing|instructions)|unknownstuff|line21end|bigtail|\.png/gi,
    ),
  ).toBeNull();
  expect(all).toMatch(/line20end/);
  expect(read(out, 'index.html')).toContain('noindex');
  expect(JSON.parse(read(out, 'api/v1/stats.json')).conversations.total).toBe(1);
  expect(receipt.audit.removed.map(({ kind }) => kind).sort()).toEqual([
    'email',
    'home-directory',
    'user-name',
  ]);
  expect(receipt.audit.warnings).toMatchObject([{ kind: 'ip-address', count: 1 }]);
});

test('tool output can be left out, and images let in', async () => {
  const { out } = await buildSite([
    '--source',
    source(),
    '--public',
    '--all',
    '--no-tool-output',
    '--include-images',
  ]);
  expect(everything(out)).not.toContain('line1end');
  expect(listTree(out).filter((path) => path.endsWith('.png'))).toHaveLength(1);
});

test('it refuses no choice, a loose name, no redaction and a private folder', async () => {
  const { run, ok } = commandOn(source());
  const out = scratch();
  await ok('build', '--out', out, '--index', 'none');
  const attempts = [[], ['--project', 'tide'], ['--all', '--no-redact'], ['--all', '--out', out]];
  const codes = [];
  for (const flags of attempts) codes.push((await run('build', '--public', ...flags)).code);
  expect(codes).toEqual([64, 3, 64, 64]);
});

const splitSecret = `ghp\\_${'aB3'.repeat(12)}`;

test.each([
  ['the build', transcript().prompt('Key?').reply(splitSecret)],
  [
    'the browser',
    transcript()
      .prompt('Key?')
      .call(
        'WebFetch',
        { url: 'https://a.example', prompt: 'Find it' },
        `${'tide '.repeat(99)}${splitSecret}`,
      ),
  ],
])(
  'a secret that only %s puts together fails the last scan, and leaves nothing',
  async (_renderer, session) => {
    const out = join(scratch(), 'site');
    const { run } = commandOn(claudeDir(session));
    const { code, stderr } = await run('build', '--public', '--all', '--out', out);
    expect([code, existsSync(out), stderr]).toEqual([
      65,
      false,
      expect.stringMatching(/github-token in sessions(?![^]*aB3)/),
    ]);
  },
);

test('publish asks first, and refuses a branch that it did not make', async () => {
  const [remote, work] = [scratch(), writeTree({ 'index.html': 'mine' })];
  const { run } = commandOn(source());
  const publish = (...flags) =>
    run('publish', '--all', '--index', 'none', '--remote', remote, ...flags);
  git(remote, 'init', '--bare');
  expect([
    (await publish()).code,
    (await publish('--dry-run')).code,
    git(remote, 'branch'),
  ]).toEqual([64, 0, '']);
  for (const args of [
    ['init'],
    ['add', '.'],
    ['commit', '-m', 'mine'],
    ['push', remote, 'HEAD:refs/heads/gh-pages'],
  ])
    git(work, ...args);
  expect([(await publish('--yes')).code, git(remote, 'log', '--format=%s', 'gh-pages')]).toEqual([
    64,
    'mine\n',
  ]);
});

describeInChromium('sharing', (open) => {
  test('a published site can be searched under a sub-path, and keeps nothing that was withdrawn', async () => {
    const [remote, first, second] = [scratch(), scratch(), scratch()];
    const { ok } = commandOn(source());
    git(remote, 'init', '--bare');
    await ok('publish', '--all', '--yes', '--remote', remote);
    git(first, 'clone', '-b', 'gh-pages', remote, '.');
    writeFileSync(join(first, 'CNAME'), 'tides.example\n');
    for (const args of [['add', '.'], ['commit', '-m', 'domain'], ['push']]) git(first, ...args);
    await ok('publish', '--project', 'tides', '--yes', '--remote', remote);
    git(second, 'clone', '-b', 'gh-pages', remote, '.');

    expect([
      git(second, 'rev-list', '--count', 'HEAD'),
      read(second, 'CNAME').trim(),
      read(second, '.nojekyll'),
    ]).toEqual(['1\n', 'tides.example', '']);
    expect(everything(second)).not.toMatch(/kraken|secretproject/);
    const { page, problems } = await open(`${await serveFolder(second)}search.html?q=barnacles`);
    await page.click('#results a');
    await page.waitForSelector('.targeted mark');
    expect(problems).toEqual([]);
  });

  test('some turns make one file that works on its own', async () => {
    const folder = scratch();
    await commandOn(source()).ok(
      'export',
      chosen.id,
      '--turns',
      '2',
      '--public',
      '-o',
      join(folder, 'turn.html'),
    );
    expect(read(folder, 'turn.html')).not.toMatch(/barnacles|marisol| src="| href="(?!#)/);
    const { page, problems } = await open(fileUrl(folder, 'turn.html'));
    await page.click('button[data-depth="prompts"]');
    expect([await page.isVisible('.prompt'), await page.isVisible('.reply'), problems]).toEqual([
      true,
      false,
      [],
    ]);
  });
});
