import { mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { transcript } from '../../scripts/sample/builder/transcript.js';
import { packagePaths } from '../../src/base/package-paths.ts';
import { buildSite, commandWith } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import {
  conversations,
  everything,
  indexRecords,
  pagesOf,
  read,
  sessionFiles,
} from '../support/site.ts';

const ENV = { SOURCE_DATE_EPOCH: '1780000000' };
const SMALL_MEMORY = { ...ENV, SCROLLBACK_MAX_MEMORY_MB: '256' };
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join('');
const prompt = (uuid, content) => ({ type: 'user', uuid, message: { content } });

/** The sample, with lines that show nothing added to each session's own file. */
function paddedSample(megabytes) {
  const padding = lines({ type: 'progress', data: 'x'.repeat(megabytes * 1e6) });
  const files = listTree(packagePaths.sample).map((path) => {
    const isSession = /^projects\/[^/]+\/[\da-f-]{36}\.jsonl$/.test(path);
    return [path, (isSession ? padding : '') + read(packagePaths.sample, path)];
  });
  return writeTree(Object.fromEntries(files));
}

test('a site is the same from one thread, from several, and with its sessions kept out of memory', async () => {
  const [flags, dataDir] = [['--source', paddedSample(9)], scratch()];
  const alone = await buildSite([...flags, '--jobs', '1'], { env: ENV, dataDir });
  const shared = await buildSite([...flags, '--jobs', '3', '--force'], { env: ENV, dataDir });
  const spilled = await buildSite(flags, { env: SMALL_MEMORY, dataDir });

  expect(alone.receipt.sessions).toBeGreaterThan(9);
  for (const { out, receipt } of [shared, spilled]) {
    expect(receipt).toMatchObject({
      parsed: alone.receipt.parsed,
      written: receipt.files,
      notices: [],
    });
    expect(pagesOf(out)).toEqual(pagesOf(alone.out));
    expect(indexRecords(out)).toEqual(indexRecords(alone.out));
  }
  expect(
    readdirSync(join(dataDir, 'cache')).filter((name) => name.startsWith('spillFile')),
  ).toEqual([]);
});

test('a secret is removed from every copy in a session that is kept out of memory', async () => {
  const secret = ['Zq8', 'vLm4', 'Tt92xw'].join('');
  const session = transcript('bulky', { cwd: '/srv/app' });
  session
    .prompt(`Try ${secret}`)
    .call('Bash', { command: `echo ${secret}` }, `DB_PASSWORD=${secret}`);
  session.reply(`It is ${secret}.`).line('progress', { data: 'x'.repeat(9e6) });
  for (const flags of [[], ['--public', '--all']]) {
    const { out } = await buildSite(['--source', writeTree(session.files()), ...flags], {
      env: SMALL_MEMORY,
    });
    expect(everything(out)).toContain('redacted: password');
    expect(everything(out)).not.toContain(secret);
  }
});

test('a file that another thread cannot write fails the build in words, and the next build mends it', async () => {
  const [flags, dataDir] = [['--source', paddedSample(3), '--jobs', '2'], scratch()];
  const { out } = await buildSite(flags, { env: ENV, dataDir });
  const whole = pagesOf(out);
  const pages = conversations(out).map(({ url }) => join(out, url));
  for (const page of pages) {
    rmSync(page);
    mkdirSync(page);
  }
  const { code, stderr } = await commandWith(['--data-dir', dataDir]).run(
    'build',
    '--out',
    out,
    ...flags,
  );
  expect(code).not.toBe(0);
  expect(stderr).toContain('index.html');
  expect(stderr).not.toContain('fault in Scrollback');

  for (const page of pages) rmSync(page, { recursive: true });
  await buildSite(flags, { env: ENV, dataDir, out });
  expect(pagesOf(out)).toEqual(whole);
});

test('past the limit of records, a notice says where the session stops, and other sessions are whole', async () => {
  const endless =
    lines(prompt('a', 'The start')) +
    lines({ type: 'progress' }).repeat(256_000) +
    lines(prompt('b', 'The end'));
  const source = writeTree({
    'endless.jsonl': endless,
    'other.jsonl': lines(prompt('c', 'Another session')),
  });
  const { out, dataDir, receipt } = await buildSite(['--source', source], { env: SMALL_MEMORY });
  expect(receipt.notices).toMatchObject([
    { line: 256_001, message: expect.stringContaining('max_memory_mb') },
  ]);
  expect(
    conversations(out)
      .map(({ title }) => title)
      .sort(),
  ).toEqual(['Another session', 'The start']);

  await buildSite(['--source', source], { env: ENV, dataDir, out });
  expect(everything(out)).toContain('The end');
});

test('an enormous output shows its ends on the page, and is whole in an export', async () => {
  const half = `${'tide '.repeat(20)}\n`.repeat(90_000);
  const session = transcript('enormous', { cwd: '/srv/app' });
  session
    .prompt('Print it')
    .call('Bash', { command: 'cat log' }, `FIRST\n${half}MIDDLE\n${half}LAST`);
  const source = writeTree(session.files());
  const { out, dataDir } = await buildSite(['--source', source]);
  const shown = sessionFiles(out, conversations(out)[0].id, '.js');
  expect(
    ['FIRST', 'MIDDLE', 'LAST', 'characters left out'].map((word) => shown.includes(word)),
  ).toEqual([true, false, true, true]);
  const exported = await commandWith(['--source', source, '--data-dir', dataDir]).ok(
    'export',
    'last',
  );
  expect(exported.includes('MIDDLE')).toBe(true);
});
