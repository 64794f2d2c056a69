import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { buildSite, commandOn, scrollback } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { conversations, indexRecords, read, sessionFiles } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const hello = () => transcript('hello').prompt('Hello there').reply('Hello.');

/** A page's links and sources within the site. A path is empty for a link to the page itself. */
function localLinks(html) {
  const links = html.matchAll(/ (?:href|src)="(?!https?:)([^"#?]*)[^"#]*(?:#([^"]*))?"/g);
  return Array.from(links, ([, path, fragment]) => ({ path, fragment }));
}

function expectWholeLinks(out, page) {
  const links = localLinks(read(out, page));
  expect(links, page).not.toEqual([]);
  for (const { path, fragment } of links) {
    const target = path ? join(out, dirname(page), path) : join(out, page);
    expect(existsSync(target), `${page} links to ${path}`).toBe(true);
    if (!fragment) continue;
    expect(read(target), `${page} links to ${path}#${fragment}`).toContain(`id="${fragment}"`);
  }
}

test('with no data it builds the sample, says so, and archives nothing', async () => {
  const cwd = scratch();
  const dataDir = scratch();
  const out = join(cwd, 'dist');
  const { code, stdout, stderr } = await scrollback(['build', '--data-dir', dataDir], { cwd });
  expect(code).toBe(0);
  expect(stdout).toBe(`Open ${join(out, 'index.html')}\n`);
  expect(stderr).toMatch(/Sessions +14 in 3 projects[^]*invented sample/);
  expect(existsSync(join(dataDir, 'archive'))).toBe(false);

  const pages = listTree(out).filter((path) => path.endsWith('.html'));
  expect(pages.length).toBeGreaterThan(12);
  for (const page of pages) expectWholeLinks(out, page);
});

test('settings that were captured are no history, so the sample is still built', async () => {
  const env = { CLAUDE_CONFIG_DIR: join(writeTree({ '.claude/settings.json': '{}' }), '.claude') };
  const flags = ['--data-dir', scratch()];
  await scrollback(['capture', ...flags], { env });
  expect(listTree(flags[1]).filter((path) => path.endsWith('.gz'))).toHaveLength(1);
  const { stderr } = await scrollback(['build', '--index', 'none', ...flags], { env });
  expect(stderr).toContain('invented sample');
});

test('it finds the Claude directory, and opens only what is allowed', async () => {
  const source = writeTree({
    ...hello().files(),
    '.credentials.json': 'x',
    'debug/a.jsonl': hello().toString(),
    'shell-snapshots/s.txt': 'Human: hi',
  });
  const { receipt, dataDir, out } = await buildSite(['--index', 'none'], {
    env: { CLAUDE_CONFIG_DIR: source },
  });
  expect(receipt).toMatchObject({ sample: false, sessions: 1, captured: 1, visibility: 'private' });
  expect(read(dataDir, 'archive/journal.jsonl')).not.toMatch(/credentials|debug|shell-snapshots/);
  expect(read(out, 'config.html')).toContain('present, and never opened');
  expect(indexRecords(out)).toEqual([]);
});

test("it refuses a missing source and a folder that is somebody else's", async () => {
  const missing = await scrollback(['build', '--source', 'nowhere']);
  expect(missing.code).toBe(3);
  expect(missing.stderr).toMatch(/nowhere does not exist[^]*Check the path/);

  const out = writeTree({ 'thesis.txt': 'mine' });
  const taken = await commandOn(claudeDir(hello())).run('build', '--out', out);
  expect(taken.code).toBe(64);
  expect(listTree(out)).toEqual(['thesis.txt']);
});

test("a rebuild mends what is missing, and leaves the user's own files", async () => {
  const flags = ['--source', claudeDir(hello())];
  const site = await buildSite(flags);
  const rebuild = async (...more) => {
    const { receipt } = await buildSite([...flags, ...more], site);
    return receipt;
  };
  expect(await rebuild()).toMatchObject({ parsed: 0, written: 0 });

  writeFileSync(join(site.out, 'assets/mine.css'), '');
  rmSync(join(site.out, 'usage.html'));
  expect(await rebuild()).toMatchObject({ written: 1, removed: 0 });
  expect(await rebuild('--force')).toMatchObject({ parsed: 1 });
  expect(existsSync(join(site.out, 'assets/mine.css'))).toBe(true);
});

test('the index takes all output, and a brief one only its ends', async () => {
  const output = `first ${'filler '.repeat(300)}middle ${'filler '.repeat(300)}last`;
  const source = claudeDir(hello().call('Bash', { command: 'make' }, output));
  const brief = await buildSite(['--source', source, '--index', 'brief']);
  expect(indexRecords(brief.out).join()).toMatch(/first.*last/);
  expect(indexRecords(brief.out).join()).not.toContain('middle');

  for (const flags of [[], ['--index', 'default'], ['--index', 'all']]) {
    const whole = await buildSite(['--source', source, ...flags]);
    expect(indexRecords(whole.out).join()).toContain('middle');
  }
});

test('hostile input stays text, stays in its folder, and fits its pages', async () => {
  const deep = `${'['.repeat(20_000)}${']'.repeat(20_000)}`;
  const session = transcript('odd', { id: '../../escape', cwd: '/x/<img src=x>' })
    .prompt(`${'a line of a very long paste\n'.repeat(90_000)}the end of it`)
    .reply(`${'> '.repeat(5000)}deep quote\n\n[x](javascript:alert(1))`)
    .reply(
      '![beacon](https://example.com/b.png)\n\n| a |\n|---|\n| `x|y` | spare cell |\n\n[note]: kept',
    )
    .call('Odd', { value: 'DEEP' }, 'half a pair \ud83d');
  // It is put in as text, since JSON.stringify would run out of stack on it.
  const source = writeTree({ 'odd.jsonl': session.toString().replace('"DEEP"', deep) });
  const { out } = await buildSite(['--source', source]);
  const [{ id }] = conversations(out);
  const html = sessionFiles(out, id, '.html');
  expect(id).toMatch(/^\w{16}$/);
  for (const words of ['the end of it', 'deep quote', 'spare cell', '[note]: kept']) {
    expect(html).toContain(words);
  }
  expect(html.replace(/ title="[^"]*"/g, '')).not.toMatch(/<img|href="javascript/);
  const pages = listTree(join(out, 'sessions', id)).filter((name) => /^(index|page)/.test(name));
  expect(pages.length).toBeGreaterThan(2);
  for (const page of pages) expect(read(out, 'sessions', id, page).length).toBeLessThan(2e6);
});
