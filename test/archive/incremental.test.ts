import { existsSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { buildSite, commandOn } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { expectSameAsCold, PINNED_CLOCK as env, withWork } from '../support/rebuild.ts';
import { indexRecords, pagesOf, read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

/** What can happen to a session's file. Each takes the session and a random number. */
function changesIn(source, sessions) {
  const save = (session) => writeTree(session.files(), source);
  const overwrite = (session, text) => writeFileSync(join(source, session.path), text);
  return {
    append: (session, n) => save(withWork(session, `new${n}`)),
    truncate: (session, n) => overwrite(session, session.toString().slice(0, -40 - (n % 900))),
    rewrite: (session, n) => overwrite(session, session.toString().replace('Answer', `Edited${n}`)),
    fail(session, n) {
      session.error('Bash', { command: `make ${n}` }, 'Exit code 2\nno rule').interrupt();
      save(session);
    },
    remove: (session) => rmSync(join(source, session.path), { force: true }),
    fork(session, n) {
      const fork = withWork(session.fork(`fork${n}`), `fork${n}`);
      sessions.push(fork);
      save(fork);
    },
    rename: (session, n) => save(session.title(`Title ${n}`, { custom: true })),
  };
}

test.each([1, 2])('after random changes with seed %i, a site equals a cold build', async (seed) => {
  const sessions = ['a', 'b', 'c'].map((name) => withWork(transcript(name), name));
  // Too long to share a shard with what is added later.
  sessions[0].reply('ballast '.repeat(40_000));
  const source = claudeDir(...sessions);
  const site = await buildSite(['--source', source], { env });

  const changes = Object.values(changesIn(source, sessions));
  const eachTwice = [...changes, ...changes];
  const shuffled = fc.shuffledSubarray(eachTwice, { minLength: eachTwice.length });
  const [order] = fc.sample(shuffled, { seed, numRuns: 1 });
  const numbers = fc.sample(fc.noBias(fc.nat(1e6)), { seed, numRuns: order.length });
  for (const [step, change] of order.entries()) {
    const number = numbers[step];
    change(sessions[number % sessions.length], number);
    if (step % 2 === 1) await buildSite(['--source', source], { ...site, env });
    if (step % 4 === 1) await expectSameAsCold(source, site);
  }
});

test('one new message parses one session and writes few files', async () => {
  const sessions = Array.from({ length: 20 }, (_, n) => withWork(transcript(`s${n}`), `s${n}`));
  const source = claudeDir(...sessions);
  const site = await buildSite(['--source', source]);
  const before = pagesOf(site.out);

  writeTree(sessions[3].prompt('A brand new narwhal').files(), source);
  const { receipt } = await buildSite(['--source', source], site);
  const after = pagesOf(site.out);
  const changed = Object.keys(after).filter((path) => after[path] !== before[path]);
  expect(receipt.parsed).toBe(1);
  const sessionPages = changed.filter((path) => path.startsWith('sessions/'));
  expect(sessionPages).toContain(`sessions/${sessions[3].id}/index.html`);
  expect(sessionPages.filter((path) => !path.includes(sessions[3].id))).toEqual([]);
  expect(changed.length).toBeLessThan(20);
  expect(indexRecords(site.out).join()).toContain('narwhal');
});

function cutShortByCrash(path, out) {
  truncateSync(path, 20);
  writeFileSync(join(out, '.scrollback'), '');
}

test.each([
  ['was deleted', (path) => rmSync(path)],
  ['was cut short by a crash', cutShortByCrash],
])('a side script that %s is made again when its session grows', async (_what, damage) => {
  const session = withWork(transcript(), 'walrus');
  const source = claudeDir(session);
  const site = await buildSite(['--source', source], { env });
  const files = pagesOf(site.out);
  const script = Object.keys(files).find(
    (path) => /data-/.test(path) && /walrus/.test(files[path]),
  );
  damage(join(site.out, script), site.out);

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

test('builds that start together all finish, and the archive is sound', async () => {
  const source = claudeDir(withWork(transcript(), 'x'));
  const site = { dataDir: scratch(), out: join(scratch(), 'site') };
  const runs = await Promise.all([1, 2, 3].map(() => buildSite(['--source', source], site)));
  expect(runs.map(({ receipt }) => receipt.captured).sort()).toEqual([0, 0, 1]);
  await commandOn(source, site.dataDir).ok('validate');
  expect(existsSync(join(site.out, 'index.html'))).toBe(true);
});
