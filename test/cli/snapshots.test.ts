import { renameSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandOn } from '../support/cli.ts';
import { writeTree } from '../support/files.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

function writeAt(folder, name, text, time) {
  writeTree({ [name]: text }, folder);
  utimesSync(join(folder, name), new Date(time), new Date(time));
}

test('an old file that is moved back is not in force for the sessions before that', async () => {
  const during = transcript('during', { start: '2020-03-01T00:00Z' }).prompt('Go');
  const source = claudeDir(during);
  const { json } = commandOn(source);
  writeAt(source, 'aside', 'First', '2020-01-01');
  writeAt(source, 'CLAUDE.md', 'Second', '2020-02-01');
  await json('capture');

  renameSync(join(source, 'aside'), join(source, 'CLAUDE.md'));
  const start = new Date(Date.now() + 1000).toISOString();
  const after = transcript('after', { start }).prompt('Go on');
  writeTree(after.files(), source);
  await json('capture');
  expect((await json('snapshots', 'CLAUDE.md', '--session', during.id)).text).toBe('Second');
  expect((await json('snapshots', 'CLAUDE.md', '--session', after.id)).text).toBe('First');
});

test('a snapshot that differs only in a masked value says so', async () => {
  const source = claudeDir(transcript('any').prompt('Go'));
  const { json, run } = commandOn(source);
  for (const value of ['one', 'other']) {
    writeTree({ 'settings.json': JSON.stringify({ env: { HARBOUR: value } }) }, source);
    await json('capture');
  }
  const { stderr } = await run('snapshots', 'settings.json', '--diff');
  expect(stderr).toContain('Only a masked value changed');
});
