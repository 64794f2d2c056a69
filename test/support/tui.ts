import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { posixCommand } from '../../src/base/shell.ts';
import { CLI } from './cli.ts';
import { scratch } from './files.ts';

/**
 * Runs the terminal browser in a tmux server of the test's own, on the sample unless a source is
 * given. `after` presses some keys, and waits for the screen to match a pattern.
 */
export function startTui(width, { source, dataDir = scratch(), env = {}, height = 30 } = {}) {
  const cwd = scratch();
  const socket = join(scratch(), 's');
  const tmux = (...args) =>
    execFileSync('tmux', ['-u', '-f', '/dev/null', '-S', socket, ...args], {
      encoding: 'utf8',
      env: { ...process.env, TMUX: '', LC_ALL: 'C.UTF-8' },
    });
  const variables = Object.entries({ VISUAL: 'cp -t .', NO_COLOR: '', ...env });
  const tui = posixCommand([
    'env',
    ...variables.map(([name, value]) => `${name}=${value}`),
    ...[process.execPath, CLI, 'tui', '--data-dir', dataDir],
    ...(source ? ['--source', source] : ['--sample']),
  ]);
  // The trap keeps the shell alive through a Ctrl+C, as an interactive one would stay.
  const command = `trap : INT; ${tui}; echo "ended with $?"; sleep 60`;
  tmux('new-session', '-d', '-x', String(width), '-y', String(height), '-c', cwd, command);
  tmux('set', '-g', 'set-clipboard', 'on');
  onTestFinished(() => void tmux('kill-server'));
  const screen = () => tmux('capture-pane', '-p');
  const after = async (keys, pattern) => {
    for (const key of keys) tmux('send-keys', '--', key);
    await expect.poll(screen, { timeout: 30_000 }).toMatch(pattern);
  };
  return { cwd, tmux, screen, after };
}
