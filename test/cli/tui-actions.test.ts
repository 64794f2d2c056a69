import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { commandOn } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';
import { startTui } from '../support/tui.ts';

const test = testWith('tmux');

/** Stands in for Claude Code. It notes how it was called, and waits for a line. */
function agentIn(folder) {
  const script = [
    '#!/bin/sh',
    `printf '%s\\n' "$(pwd -P)" "$@" > '${folder}/called'`,
    'echo "The agent is listening"',
    'read -r answer',
    'exit "$answer"',
  ];
  writeFileSync(join(folder, 'claude'), script.join('\n'), { mode: 0o755 });
  return folder;
}

test('selected sessions are exported, and a second export asks what to do', async () => {
  const sessions = ['reef', 'buoys', 'tides'].map((name, index) =>
    transcript(name, { start: `2026-03-0${3 - index}T09:00:00Z` }).prompt(`About ${name}`),
  );
  const [reef, , tides] = sessions.map(({ id }) => id);
  const { after, cwd } = startTui(80, { source: claudeDir(...sessions), height: 24 });
  const textOf = (name) => readFileSync(join(cwd, name), 'utf8');
  await after([], /About tides/);
  await after(['x', 'j', 'j', 'x'], /✓.*reef\n .*buoys\n✓.*tides[^]*\[2 selected\]/);
  await after(['e'], /Wrote 2 files/);
  expect(listTree(cwd)).toEqual([`${reef}.md`, `${tides}.md`].sort());

  writeTree({ [`${tides}.md`]: 'My own words' }, cwd);
  await after(['X', 'e'], /Keep both\n Replace\n.*\.md exists already/);
  await after(['Enter'], /Wrote/);
  expect(textOf(`${tides}.md`)).toBe('My own words');
  expect(textOf(`${tides}-2.md`)).toContain('About tides');
  await after(['e'], /exists already/);
  await after(['Down', 'Enter'], /Wrote/);
  expect(textOf(`${tides}.md`)).toContain('About tides');

  await after(['X', 'C-e', 'xml', 'Enter'], /Wrote 3 files/);
  expect(listTree(cwd).filter((name) => name.endsWith('.xml'))).toHaveLength(3);
});

test("it lends the terminal to the agent, in the session's folder and with no shell", async () => {
  const folder = join(scratch(), "it's $(touch oops); `x` & more");
  mkdirSync(folder);
  // This one must not be taken for the agent, although "." comes first on the PATH.
  writeFileSync(join(folder, 'claude'), '#!/bin/sh\nexit 9', { mode: 0o755 });
  const bin = agentIn(scratch());
  const session = transcript('reef', { cwd: folder }).prompt('Chart the reef').reply('Charted.');
  const source = claudeDir(session);
  const { after, cwd } = startTui(140, {
    source,
    env: { PATH: `.:${bin}`, CLAUDE_CONFIG_DIR: source },
  });
  await after([], /Charted/);
  await after(['C-r'], /Run claude --resume/);
  expect(existsSync(join(bin, 'called'))).toBe(false);

  await after(['Enter'], /The agent is listening/);
  expect(readFileSync(join(bin, 'called'), 'utf8')).toBe(`${folder}\n--resume\n${session.id}\n`);
  writeTree(session.prompt('And the bay').reply('That too.').files(), source);
  await after(['0', 'Enter'], /That too[^]*Back from claude/);
  expect([...listTree(cwd), ...listTree(folder)]).toEqual(['claude']);

  // Ctrl+C ends the agent, and not the browser.
  await after(['C-r', 'Enter'], /listening[^]*listening/);
  await after(['C-c'], /claude did not end well/);
  rmSync(join(bin, 'claude'));
  await after(['C-r'], /claude is not on the PATH/);
  rmSync(folder, { recursive: true });
  await after(['C-r'], /folder is not on this machine/);
  await after(['q'], /ended with 0/);
});

test('a session that is only in the archive is restored before it is resumed', async () => {
  const session = transcript('reef', { cwd: scratch() }).prompt('Chart the reef');
  const source = claudeDir(session);
  const { ok, dataDir } = commandOn(source);
  await ok('capture');
  rmSync(join(source, 'projects'), { recursive: true });
  const env = { PATH: agentIn(scratch()), CLAUDE_CONFIG_DIR: source };
  const { after } = startTui(140, { source, dataDir, env });
  await after([], /archive only/);
  await after(['C-r'], /Restore the session and run/);
  await after(['Enter'], /The agent is listening/);
  expect(readFileSync(join(source, session.path), 'utf8')).toBe(session.toString());
  await after(['0', 'Enter'], /Back from claude/);
});

test("a session of another source is put in the agent's own folder, and only once", async () => {
  const session = transcript('reef', { cwd: scratch() }).prompt('Chart the reef').reply('Charted.');
  const home = scratch();
  const env = { PATH: agentIn(scratch()), CLAUDE_CONFIG_DIR: home };
  const { after } = startTui(140, { source: claudeDir(session), env });
  await after([], /Charted/);
  await after(['C-r'], /Restore the session and run/);
  await after(['Enter'], /The agent is listening/);
  expect(readFileSync(join(home, session.path), 'utf8')).toBe(session.toString());
  await after(['0', 'Enter'], /Back from claude/);
  await after(['C-r'], /Run claude --resume/);
});
