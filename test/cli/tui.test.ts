import { rmSync } from 'node:fs';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { expect } from 'vitest';
import { commandOn } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';
import { startTui } from '../support/tui.ts';

testWith('tmux')('three panels fold, search, filter, copy and export', async () => {
  const { cwd, tmux, screen, after } = startTui(140);
  await after([], /Projects.*Sessions.*Try Temporal[^]*▸ 7 calls · 1 file \+1 −2 · 1 failed/);
  // One title is in Japanese, and its wide characters must not push the dividers aside.
  expect(screen()).toContain('潮位表');
  for (const row of screen().split('\n').slice(0, 28)) {
    const [projects, sessions] = row.split('│');
    expect(stringWidth(projects), row).toBe(24);
    expect(stringWidth(sessions), row).toBe(39);
  }
  await after(['j'], /└ Audit the uses/);
  await after(['Enter', 't'], /Clocks in Norway/);
  await after(['t', '/', 'isSummer reading'], /const summer = isSummer/);
  await after(['Enter', 'C'], /Copied/);
  expect(tmux('show-buffer')).toContain('export function toLocal');
  await after(['e'], /Wrote/);
  expect(listTree(cwd)).toEqual([expect.stringMatching(/^bb95.*\.md$/)]);
  await after(
    ['C-p', 'by type', 'Enter', 's', 'g'],
    /Find out why\.\n.*2026-06-09 09:02[^]*\[only user\]/,
  );
  await after(['d', 'soon', 'Enter'], /not a date/);
  await after(['Escape'], /^(?![^]*Since \()/);
  await after(['m', 'haiku', 'Enter'], /3 All projects/);
  await after(['?'], /Copy the resume command/);
});

testWith('tmux')('a session that is read in many steps is shown to its end', async () => {
  const session = transcript('long').prompt('Count the buoys');
  for (let number = 0; number < 15_000; number++) {
    session.call('Bash', { command: `echo ${number}` }, `${number}`);
  }
  const source = claudeDir(session.reply('That was the last.'));
  const { after } = startTui(140, { source });
  await after([], /▸ 15,000 calls/);
  await after(['Enter', 'o', 'End'], /echo 14999[^]*That was the last/);
});

testWith('tmux')('it shows and filters by marks, and offers restore before resume', async () => {
  const reef = transcript('reef').prompt('Chart the reef');
  const source = claudeDir(reef, transcript('buoy').prompt('Count the buoys'));
  const { ok, dataDir } = commandOn(source);
  await ok('capture');
  await ok('mark', reef.id, '--star', '--tag', 'talk', '--title', 'Soundings');
  rmSync(join(source, 'projects'), { recursive: true });
  const { tmux, after } = startTui(140, { source, dataDir });
  await after([], /★ Soundings \[talk\]/);
  await after(['*'], /1 All projects[^]*\[starred\]/);
  await after(['*'], /2 All projects/);
  await after(['#', 'TALK', 'Enter'], /1 All projects[^]*archive only/);
  await after(['R'], /Copied/);
  expect(tmux('show-buffer')).toMatch(
    new RegExp(`scrollback restore ${reef.id} --source .* && cd `),
  );
});

testWith('tmux')('it follows the mouse and a resize, and gives the terminal back', async () => {
  const { tmux, after } = startTui(120);
  await after([], /Label the tide chart/);
  const clickOnThirdProject = '\x1b[<0;4;4M';
  tmux('send-keys', '-l', clickOnThirdProject);
  await after([], /▸Projects.*Label the tide chart[^]*This chart has no labels/);
  tmux('resize-window', '-x', '50', '-y', '20');
  await after(['Tab', 'Tab', 'o', 'End'], /^▸Label the tide chart +turn 3 of 3\n[^]*ax\.margins/);
  await after(['q'], /ended with 0/);
  const terminalState = (name) => tmux('display', '-p', `#{${name}}`).trim();
  expect(terminalState('alternate_on')).toBe('0');
  expect(terminalState('mouse_any_flag')).toBe('0');
  expect(terminalState('cursor_flag')).toBe('1');
});

testWith('tmux')('it goes on when the cache that it has open is emptied', async () => {
  // The older session is too large for SQLite to have kept it in memory.
  const older = transcript('older').prompt('Older').reply('word '.repeat(900_000));
  const newer = transcript('newer', { start: '2026-09-01T00:00:00Z' })
    .prompt('Newer')
    .reply('Seal');
  const source = claudeDir(older, newer);
  const dataDir = scratch();
  const { after } = startTui(140, { source, dataDir });
  await after([], /Seal/);
  // This is what `forget` does to files that it cannot delete.
  const cache = join(dataDir, 'cache');
  writeTree({ 'private.1.db': '', 'private.db': '', 'private.db-wal': '' }, cache);
  await after(['j'], /word word/);
});
