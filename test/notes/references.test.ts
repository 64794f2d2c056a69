import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandOn, commandWith } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { claudeDir, transcript } from '../support/transcript.ts';
import { sessionIn, shopWithWorktrees } from '../support/worktrees.ts';

const NOTE = ['checkpoint', '--question', 'Why?', '--thesis', 'Because.'];

test('a reference is read from the worktree and the folder in which it was typed', async () => {
  const { shop, fix } = shopWithWorktrees();
  writeTree({ 'src/a.ts': 'main\n' }, shop);
  writeTree({ 'src/a.ts': 'fixed\n' }, fix);
  const env = { HOME: scratch(), CLAUDE_CONFIG_DIR: claudeDir(sessionIn(shop, 'Sell')) };
  const { ok, json } = commandWith(['--data-dir', scratch()], { env, cwd: join(fix, 'src') });

  await ok(...NOTE, '--ref', './a.ts:1', '--ref', 'src/a.ts:1', '--ref', 'a.ts:1');
  const expected = { file: 'src/a.ts', snippet: 'fixed', stale: false, checked: true };
  expect((await json('notes', 'last')).references).toMatchObject([expected, expected, expected]);
});

test('unchecked code, unknown sessions and empty notes are reported', async () => {
  const notes = { 'notes/lost.md': '---\nsessions: [12e45, feed]\n---\nText', 'notes/no.md': '\n' };
  const { ok, run } = commandOn(claudeDir(transcript('any').prompt('Go')), writeTree(notes));
  await ok(...NOTE, '--ref', 'a.ts:1');
  const { stdout, stderr } = await run('notes', 'why');
  expect(stdout).toContain('Not checked against the present code');
  for (const fault of ['named "12e45"', 'named "feed"', 'the note is empty']) {
    expect(stderr).toContain(fault);
  }
  const empty = await run('checkpoint', '--question', 'Why?', '--thesis', ' ');
  expect(empty).toMatchObject({ code: 64, stderr: expect.stringContaining('thesis is empty') });
});
