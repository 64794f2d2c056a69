import { expect, test } from 'vitest';
import { commitsIn } from '../../src/agents/shared/tools/commits.ts';
import { commandOn, commandWith } from '../support/cli.ts';
import { scratch } from '../support/files.ts';
import { gitIn } from '../support/git.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const QUIET = "git add -A && git commit -q -F - <<'EOF'\nDon't drift\n\nThe \"body\".\nEOF\n";

test.each([
  [`${QUIET}git log --oneline -2`, "a41f9c2 Don't drift\nb52a0d3 Older", ["a41f9c2 Don't drift"]],
  [`${QUIET}git log -1 --oneline`, "a41f9c2 (HEAD -> main) Don't drift", ["a41f9c2 Don't drift"]],
  [`${QUIET}git rev-parse --short HEAD`, 'a41f9c2\n', ["a41f9c2 Don't drift"]],
  [`${QUIET}npm test`, 'ok', [" Don't drift"]],
  [`${QUIET}git log --oneline -1`, 'nothing to commit, working tree clean\nb52a0d3 Older', []],
  ['git commit -qm Fix; git log -1', 'commit a41f9c2\nAuthor: A\n\n    Fix', ['a41f9c2 Fix']],
  ['git -C "a b" -c x=y commit -qam "Say \\"hi\\"" 2>&1', '', [' Say "hi"']],
  [
    'git commit -q -m "$(cat <<\'EOF\'\nIt\'s "so" (yes)\n\nMore\nEOF\n)"',
    '',
    [' It\'s "so" (yes)'],
  ],
  [
    'git commit -q --message=One && git commit -m Two',
    '[main b52a0d3] Two',
    [' One', 'b52a0d3 Two'],
  ],
  ['git commit -qm "v$V" && git log --oneline -1', 'a41f9c2 v2', ['a41f9c2 v2']],
  ['git cherry-pick c63b1e4', '[main a41f9c2] Picked', ['a41f9c2 Picked']],
  ['echo "git commit -m no"; git log --oneline', 'a41f9c2 no', []],
  ["cat > release.sh <<'EOF'\ngit commit -m no\nEOF", '', []],
  ['git commit --dry-run -m no; git config commit.gpgsign # git commit -m no', '', []],
])('reads the commits of %j', (command, output, expected) => {
  const found = commitsIn(command, output).map(({ hash, subject }) => `${hash} ${subject}`);
  expect(found).toEqual(expected);
});

test('commits are found however they were made, and only when they were', async () => {
  const run = (command) => ({ command });
  const session = transcript('s', { start: '2026-06-15T10:00Z' })
    .prompt('Commit it all')
    .call('Bash', run('git commit -qm Later'), '')
    .call('Bash', run('git log --oneline'), 'a41f9c2 Later')
    .call('Bash', run('git commit -qm Recorded'), '', {
      toolUseResult: { gitOperation: { commit: { sha: 'b52a0d3e', kind: 'committed' } } },
    })
    .error('Bash', run('git commit -m Unpushed && git push'), 'Exit code 1\n[m c63b1e4] Unpushed')
    .error('Bash', run('git commit -qm Failed'), 'Exit code 1')
    .refused('Bash', run('git commit -qm Refused'))
    .wait(3 * 86_400)
    .prompt('And the rest')
    .call('Bash', run('git commit -qm Unknown'), '')
    .reply('Committed.');
  const { json, ok, run: attempt } = commandOn(claudeDir(session, session.fork('fork')));

  expect(await json('commits')).toMatchObject([
    { hash: '', subject: 'Unknown', project: 'project' },
    { hash: 'c63b1e4', subject: 'Unpushed' },
    { hash: 'b52a0d3e', subject: 'Recorded' },
    { hash: 'a41f9c2', subject: 'Later' },
  ]);
  expect(await ok('commits', '--since', '2026-06-17')).toMatch(
    /Project.*\n *unknown .* project .*Unknown\n$/,
  );
  expect((await attempt('commits', 'ddddddd')).stderr).toContain('No session is known');
  expect((await attempt('commits', 'HEAD')).stderr).toContain('inside the repository');
});

test('HEAD is found by its hash, or by its message when the hash was not printed', async () => {
  const cwd = scratch();
  const git = gitIn(cwd);
  git('init', '-q');
  git('commit', '--allow-empty', '-m', 'Loud');
  const hash = git('rev-parse', '--short', 'HEAD').trim();
  git('commit', '--allow-empty', '-m', 'Quiet');
  const session = transcript('s', { cwd })
    .prompt('Commit twice')
    .call('Bash', { command: 'git commit -m Loud' }, `[main ${hash}] Loud`)
    .call('Bash', { command: 'git commit -qm Quiet' }, '');
  const { json } = commandWith(['--source', claudeDir(session), '--data-dir', scratch()], { cwd });
  expect(await json('commits', 'HEAD')).toMatchObject([{ subject: 'Quiet' }]);
  expect(await json('commits', 'HEAD~1')).toMatchObject([{ hash, sessionId: session.id }]);
});
