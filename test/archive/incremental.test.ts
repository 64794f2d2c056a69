import {
  cpSync,
  existsSync,
  readFileSync,
  rmSync,
  truncateSync,
  watch,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildSite, commandOn, startCommand } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { indexRecords, pagesOf, read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const env = { SOURCE_DATE_EPOCH: '1772500000' };
const worked = (session, words) =>
  session
    .prompt(`Ask ${words}`)
    .call('Write', { file_path: '/home/dev/project/a.txt', content: words }, 'ok')
    .call('Bash', { command: 'cat log' }, `${words}\n`.repeat(200))
    .reply(`Answer ${words}`);

async function expectSameAsCold(source, site) {
  const dataDir = scratch();
  cpSync(join(site.dataDir, 'archive'), join(dataDir, 'archive'), { recursive: true });
  const cold = await buildSite(['--source', source, '--no-capture'], { dataDir, env });
  expect(pagesOf(site.out)).toEqual(pagesOf(cold.out));
  expect(indexRecords(site.out)).toEqual(indexRecords(cold.out));
}

test.each([1, 2])(
  'after random changes with seed %i, the site equals a cold build',
  async (seed) => {
    const sessions = ['a', 'b', 'c'].map((name) => worked(transcript(name), name));
    // Too long to share a shard with what is added later.
    sessions[0].reply('ballast '.repeat(40_000));
    const source = claudeDir(...sessions);
    const save = (session) => writeTree(session.files(), source);
    const changes = {
      append: (session, n) => save(worked(session, `new${n}`)),
      truncate: (session, n) =>
        writeFileSync(join(source, session.path), session.toString().slice(0, -40 - (n % 900))),
      rewrite: (session, n) =>
        writeFileSync(
          join(source, session.path),
          session.toString().replace('Answer', `Edited${n}`),
        ),
      fail: (session, n) =>
        save(session.error('Bash', { command: `make ${n}` }, 'Exit code 2\nno rule').interrupt()),
      remove: (session) => rmSync(join(source, session.path), { force: true }),
      fork: (session, n) =>
        save(sessions[sessions.push(worked(session.fork(`fork${n}`), `fork${n}`)) - 1]),
      rename: (session, n) => save(session.title(`Title ${n}`, { custom: true })),
    };
    const site = await buildSite(['--source', source], { env });
    const kinds = Object.keys(changes);
    const [order] = fc.sample(fc.shuffledSubarray([...kinds, ...kinds], { minLength: 14 }), {
      seed,
      numRuns: 1,
    });
    const numbers = fc.sample(fc.noBias(fc.nat(1e6)), { seed, numRuns: order.length });
    for (const [step, kind] of order.entries()) {
      changes[kind](sessions[numbers[step] % sessions.length], numbers[step]);
      if (step % 2 === 1) await buildSite(['--source', source], { ...site, env });
      if (step % 4 === 1) await expectSameAsCold(source, site);
    }
  },
);

test('one new message parses one session and writes few files', async () => {
  const sessions = Array.from({ length: 20 }, (_, n) => worked(transcript(`s${n}`), `s${n}`));
  const source = claudeDir(...sessions);
  const site = await buildSite(['--source', source]);
  const before = pagesOf(site.out);
  writeTree(sessions[3].prompt('A brand new narwhal').files(), source);
  expect((await buildSite(['--source', source], site)).receipt.parsed).toBe(1);
  expect(
    Object.entries(pagesOf(site.out)).filter(([path, text]) => before[path] !== text).length,
  ).toBeLessThan(15);
  expect(indexRecords(site.out).join()).toContain('narwhal');
});

test.each([
  ['was deleted', (path) => rmSync(path)],
  [
    'was cut short by a crash',
    (path, out) => [truncateSync(path, 20), writeFileSync(join(out, '.scrollback'), '')],
  ],
])('a side script that %s is made again when its session grows', async (_what, damage) => {
  const session = worked(transcript(), 'walrus');
  const source = claudeDir(session);
  const site = await buildSite(['--source', source], { env });
  const [path] = Object.entries(pagesOf(site.out)).find(
    ([name, text]) => /data-/.test(name) && /walrus/.test(text),
  );
  damage(join(site.out, path), site.out);
  writeTree(session.prompt('More').files(), source);
  await buildSite(['--source', source], { ...site, env });
  await expectSameAsCold(source, site);
});

test('a new title reaches the list of failures', async () => {
  const session = transcript().prompt('Build it').error('Bash', { command: 'make' }, 'Exit code 2');
  const source = claudeDir(session);
  const site = await buildSite(['--source', source]);
  writeTree(session.title('Renamed', { custom: true }).files(), source);
  await buildSite(['--source', source], site);
  expect(read(site.out, 'data/failures.js')).toContain('"sessionTitle":"Renamed"');
});

test('killed at many points, the next run ends with a whole archive and a right site', async () => {
  const sessions = Array.from({ length: 12 }, (_, n) => worked(transcript(`s${n}`), `s${n}`));
  const source = claudeDir(...sessions);
  const site = await buildSite(['--source', source], { env });
  const flags = ['--source', source, '--data-dir', site.dataDir];
  // Each run dies after so many changes to one of the folders that it writes.
  const points = [
    ['archive', 1],
    ['archive', 6],
    ['cache', 3],
    ['cache', 30],
    ['out', 1],
    ['out', 4],
    ['sites', 1],
  ];
  for (const [round, [name, count]] of points.entries()) {
    for (const session of sessions) writeTree(session.prompt(`Round ${round}`).files(), source);
    const { child, closed } = startCommand(
      name === 'archive' ? ['capture', ...flags] : ['build', ...flags, '--out', site.out],
    );
    let changes = 0;
    const watcher = watch(
      name === 'out' ? site.out : join(site.dataDir, name),
      () => ++changes === count && child.kill('SIGKILL'),
    );
    await closed;
    watcher.close();

    await buildSite(['--source', source], { ...site, env });
    const lines = read(site.dataDir, 'archive/journal.jsonl')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    for (const { path, generations } of new Map(lines.map((line) => [line.path, line])).values()) {
      expect(
        generations.map(({ blob }) =>
          gunzipSync(readFileSync(join(site.dataDir, 'archive', blob))).toString(),
        ),
      ).toEqual([read(path)]);
    }
    await expectSameAsCold(source, site);
  }
}, 400_000);

test('builds that start together both finish, and the archive is sound', async () => {
  const source = claudeDir(worked(transcript(), 'x'));
  const site = { dataDir: scratch(), out: join(scratch(), 'site') };
  const runs = await Promise.all([1, 2, 3].map(() => buildSite(['--source', source], site)));
  expect(runs.map(({ receipt }) => receipt.captured).sort()).toEqual([0, 0, 1]);
  await commandOn(source, site.dataDir).ok('validate');
  expect(existsSync(join(site.out, 'index.html'))).toBe(true);
});
