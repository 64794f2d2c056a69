import { join } from 'node:path';
import { expect, test } from 'vitest';
import { COMMANDS } from '../../src/cli/tui/commands/list.ts';
import { scrollback } from '../support/cli.ts';
import { writeTree } from '../support/files.ts';
import { testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';
import { startTui } from '../support/tui.ts';

function withConfig(text) {
  return { XDG_CONFIG_HOME: writeTree({ [join('scrollback', 'config.toml')]: text }) };
}

test('no key has two commands', () => {
  const keys = COMMANDS.flatMap((command) => command.keys);
  expect(keys).toEqual([...new Set(keys)]);
});

testWith('tmux')('the list marks an active session, and gives an old one its year', async () => {
  const start = new Date(Date.now() - 60_000).toISOString();
  const source = claudeDir(
    transcript('now', { start }).prompt('Under way'),
    transcript('then', { start: '2021-06-09T12:00:00Z' }).prompt('Long ago'),
  );
  const { after } = startTui(80, { source, height: 24, env: { TZ: 'UTC' } });
  await after([], /\n \d\d-\d\d ● Under way\n 2021-06-09 Long ago[^]*quit {2}active/);
  await after(['?'], /scroll down for more/);
  await after(['End'], /Copy the resume command/);
});

testWith('tmux')('panels are resized by keys and by dragging, within limits', async () => {
  const { after, tmux } = startTui(140);
  const widths = (projects, sessions) => new RegExp(`^[^│]{${projects}}│[^│]{${sessions}}│`);
  await after([], /7 calls/);
  await after(['>', '>'], widths(24, 47));
  await after(['h', ...Array(9).fill('<')], widths(10, 47));
  tmux('send-keys', '-l', '\x1b[<0;11;5M\x1b[<32;31;5M\x1b[<0;31;5m');
  await after([], widths(30, 47));
  await after(['l', ...Array(20).fill('>')], widths(30, 78));
  await after(['z'], /^▸Sessions\n/);
  await after(['='], widths(24, 39));
  tmux('resize-window', '-x', '80', '-y', '24');
  await after([], /^▸Sessions\n/);
  await after(['>'], /one panel fills the screen/);
});

testWith('tmux')('it draws only ASCII where the locale has nothing else', async () => {
  const { after, screen } = startTui(140, { env: { LC_ALL: 'C' } });
  await after([], /> 7 calls - 1 file \+1 -2/);
  expect(screen()).toMatch(/^[ -~\n]+$/);
  for (const row of screen().split('\n').slice(0, 28)) expect(row[64], row).toBe('|');
  await after(['o'], /\+ Grep/);
  expect(screen()).toMatch(/^[ -~\n]+$/);
  await after(['A'], /潮位表/);
});

testWith('tmux')('it takes its colours and switches from the settings', async () => {
  const env = withConfig(`[tui]
    theme = "light"
    line_numbers = true
    mouse = false
    colors = { accent = "#d75f01", bar = 17 }`);
  const { after, tmux } = startTui(140, { env });
  await after([], /▌ {4}1 The March table/);
  const coloured = tmux('capture-pane', '-p', '-e');
  for (const code of ['38;2;215;95;1m', '48;5;17m', '48;5;231m']) expect(coloured).toContain(code);
  expect(tmux('display', '-p', '#{mouse_any_flag}').trim()).toBe('0');
});

test.each([
  ['accent = "orange"', /#rrggbb/],
  ['accent = 256', /0 to 255/],
  ['acent = 4', /acent/],
])('the colour setting %s is refused', async (setting, reason) => {
  const env = withConfig(`[tui.colors]\n${setting}`);
  const { code, stderr } = await scrollback(['list', '--sample'], { env });
  expect(code).toBe(5);
  expect(stderr).toMatch(reason);
});
