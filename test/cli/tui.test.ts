import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import stringWidth from 'string-width';
import { expect, onTestFinished } from 'vitest';
import { CLI } from '../support/cli.ts';
import { listTree, scratch } from '../support/files.ts';
import { testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

/** Runs the terminal browser on the sample, in a tmux server of the test's own. */
function startTui(width, input = '--sample') {
  const cwd = scratch();
  const env = { ...process.env, TMUX: '', LC_ALL: 'C.UTF-8', VISUAL: 'cp -t .' };
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', join(cwd, 's'), ...args], {
      encoding: 'utf8',
      env,
    });
  const command = `"${process.execPath}" "${CLI}" tui ${input} --data-dir "${scratch()}"; echo "ended with $?"; sleep 60`;
  tmux(
    'new-session',
    '-d',
    '-x',
    String(width),
    '-y',
    '30',
    '-c',
    cwd,
    command,
    ';',
    'set',
    '-g',
    'set-clipboard',
    'on',
  );
  onTestFinished(() => void tmux('kill-server'));
  const screen = () => tmux('capture-pane', '-p');
  const after = async (keys, pattern) => {
    for (const key of keys) tmux('send-keys', key);
    await expect.poll(screen, { timeout: 30_000 }).toMatch(pattern);
  };
  return { cwd, tmux, screen, after };
}

testWith('tmux')('three panels fold, search, filter, copy and export', async () => {
  const { cwd, tmux, screen, after } = startTui(140);
  await after([], /Projects.*Sessions.*Try Temporal[^]*▸ 7 calls · 1 file \+1 −2 · 1 failed/);
  expect(
    new Set(
      screen()
        .split('\n')
        .slice(0, 28)
        .map((row) => stringWidth(row.slice(0, row.indexOf('│', row.indexOf('│') + 1)))),
    ),
  ).toHaveLength(1);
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
  await after(['m', 'haiku', 'Enter'], /3 All projects/);
  await after(['?'], /Copy the resume command/);
});

testWith('tmux')('a session that is read in many steps is shown to its end', async () => {
  const session = transcript('long').prompt('Count the buoys');
  for (let number = 0; number < 15_000; number++)
    session.call('Bash', { command: `echo ${number}` }, `${number}`);
  const { after } = startTui(140, `--source "${claudeDir(session.reply('That was the last.'))}"`);
  await after([], /▸ 15,000 calls/);
  await after(['Enter', 'o', 'End'], /echo 14999[^]*That was the last/);
});

testWith('tmux')('it follows the mouse and a resize, and gives the terminal back', async () => {
  const { tmux, after } = startTui(120);
  await after([], /Label the tide chart/);
  tmux('send-keys', '-l', '\x1b[<0;4;4M');
  await after([], /▸Projects.*Label the tide chart[^]*This chart has no labels/);
  tmux('resize-window', '-x', '50', '-y', '20');
  await after(['Tab', 'Tab', 'o', 'End'], /^▸Label the tide chart *\n[^]*ax\.margins/);
  await after(['q'], /ended with 0/);
  expect(tmux('display', '-p', '#{alternate_on}#{mouse_any_flag}#{cursor_flag}').trim()).toBe(
    '001',
  );
});
