import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildSite, commandOn } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { gitIn } from '../support/git.ts';
import { expectSameAsCold, PINNED_CLOCK as env, withWork } from '../support/rebuild.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

// What a message in one session leaves as it is for the others.

test('what a fork copied counts once, whichever session grows', async () => {
  const origin = withWork(transcript('origin'), 'kelp');
  const earlyFork = origin.fork('fork');
  withWork(origin, 'reef');
  const fork = withWork(origin.fork('fork'), 'tide');
  const other = transcript('other').prompt('Elsewhere');
  const source = claudeDir(earlyFork, other, withWork(transcript('origin'), 'kelp'));
  const site = await buildSite(['--source', source], { env });
  const callsAfter = async (session) => {
    writeTree(session.files(), source);
    await buildSite(['--source', source], { ...site, env });
    return JSON.parse(read(site.out, 'api/v1/stats.json')).artifacts.toolCalls;
  };

  expect(await callsAfter(fork)).toBe(6);
  expect(await callsAfter(withWork(other, 'sand'))).toBe(8);
  // The fork's second turn turns out to be a copy too, though its own file is the same.
  expect(await callsAfter(origin)).toBe(8);
  await expectSameAsCold(source, site);
});

test('git is asked again after a commit or new redaction, and not after a message', async () => {
  const project = scratch();
  const duringSession = '2026-03-02T09:01:00Z';
  const git = gitIn(project, { GIT_AUTHOR_DATE: duringSession, GIT_COMMITTER_DATE: duringSession });
  const dateRepository = (seconds) => utimesSync(join(project, '.git'), seconds, seconds);
  git('init');
  git('commit', '--allow-empty', '-m', 'For Narwhal');
  dateRepository(1000);
  const session = transcript('s', { cwd: project }).prompt('Commit');
  const source = claudeDir(session, transcript('other').prompt('Elsewhere'));
  const { json, ok, dataDir } = commandOn(source);
  const subjects = async (...flags) => {
    const commits = await json('commits', '--read-projects', ...flags);
    return commits.map(({ subject }) => subject).sort();
  };
  expect(await subjects()).toEqual(['For Narwhal']);

  // With its date put back, this commit shows only if git is asked again.
  git('commit', '--allow-empty', '-m', 'Second');
  dateRepository(1000);
  writeTree(session.reply('Done').files(), source);
  expect(await subjects()).toEqual(['For Narwhal']);
  dateRepository(2000);
  expect(await subjects()).toEqual(['For Narwhal', 'Second']);

  const config = join(writeTree({ 'c.toml': '[redact]\nwords = ["narwhal"]' }), 'c.toml');
  await ok('list', '--config', config);
  const cache = join(dataDir, 'cache');
  const holders = listTree(cache).filter((path) =>
    readFileSync(join(cache, path)).includes('Narwhal'),
  );
  expect(holders).toEqual([]);
  expect((await subjects('--config', config)).join()).not.toContain('Narwhal');
});
