import { expect, test } from 'vitest';
import { buildSite, commandOn } from '../support/cli.ts';
import { codexFiles } from '../support/codex-home.ts';
import { writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const corrected = (name, words) =>
  transcript(name, { cwd: '/work/reef' }).prompt('Install').reply('With npm.').prompt(words);

test('the command and the page give the same advice, and follow new sessions', async () => {
  const first = corrected('first', 'No, use <b>pnpm</b>');
  const source = claudeDir(first, first.fork('copy').prompt('Go on'));
  const site = await buildSite(['--source', source, '--index', 'none']);
  expect(read(site.out, 'advice.html')).toContain('No, use &lt;b&gt;pnpm');

  writeTree(corrected('second', 'Always use <b>pnpm</b>').files(), source);
  await buildSite(['--source', source, '--index', 'none'], site);
  const [found] = await commandOn(source, site.dataDir).json('advice');
  expect(found).toMatchObject({
    instructionsFiles: ['CLAUDE.md'],
    advice: [{ kind: 'repeated', count: 2, sessions: 2 }],
  });
  expect(read(site.out, 'advice.html')).toContain('2 times in 2 sessions');
  for (const { url } of found.advice[0].evidence) {
    const [page, anchor] = url.split('#');
    expect(read(site.out, 'advice.html')).toContain(url);
    expect(read(site.out, page)).toContain(`id="${anchor}"`);
  }
});

test("advice names the file that the project's agent reads", async () => {
  const files = ['1', '2'].map((digit) =>
    codexFiles({ id: `0199aaaa-0000-7000-8000-00000000000${digit}`, prompt: 'Always use pnpm' }),
  );
  const found = await commandOn(writeTree(Object.assign({}, ...files))).json('advice');
  expect(found).toMatchObject([{ instructionsFiles: ['AGENTS.md'] }]);
});
