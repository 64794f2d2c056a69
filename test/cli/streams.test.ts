import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { CLI, commandOn, commandWith, startCommand } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { onPosix, testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const lastError = (text) => JSON.parse(text.trimEnd().split('\n').at(-1)).error;
const worked = (name) =>
  transcript(name).prompt(`Ask ${name}`).call('Bash', { command: 'ls' }, 'a.txt').reply('One');

/** Runs the command on a terminal, in a tmux server of the test's own. Gives its screen. */
function onTerminal(words, variables = '') {
  const cwd = scratch();
  const env = { ...process.env, TMUX: '', LC_ALL: 'C.UTF-8' };
  const options = ['-u', '-f', '/dev/null', '-S', join(cwd, 's')];
  const tmux = (...args) => execFileSync('tmux', [...options, ...args], { encoding: 'utf8', env });
  const program = `"${process.execPath}" "${CLI}" --data-dir "${scratch()}"`;
  const command = `${variables} ${program} ${words}; echo "ended with $?"; sleep 60`;
  tmux('new-session', '-d', '-x', '140', '-y', '30', '-c', cwd, command);
  onTestFinished(() => void tmux('kill-server'));
  const shows = (pattern) =>
    expect.poll(() => tmux('capture-pane', '-p'), { timeout: 30_000 }).toMatch(pattern);
  return { cwd, shows };
}

test.each([
  [['lst'], 'usage', 64, { message: "unknown command 'lst'", hint: 'Did you mean list?' }],
  [[], 'usage', 64, { message: 'No known command was named.' }],
  [['list', '--nope'], 'usage', 64, { message: "unknown option '--nope'" }],
  [['--jobs', 'x', 'list'], 'usage', 64, {}],
  [['files', 'log'], 'usage', 64, { message: "missing required argument 'path'" }],
  [['list', '--since', 'soon'], 'usage', 64, { message: '"soon" is not a date.' }],
  [['info', 'zzz'], 'not-found', 3, { message: 'No session is named "zzz".' }],
  [['search', '--regex', '('], 'search', 7, {}],
  [['list', '--time-zone'], 'usage', 64, {}],
  [['stats', '--time-zone', 'Mars'], 'config', 5, {}],
])('%j fails in JSON', async (words, kind, exitCode, fields) => {
  const { run } = commandOn(claudeDir(worked('one')));
  const { code, stdout, stderr } = await run(...words, '--json');
  expect({ code, stdout }).toEqual({ code: exitCode, stdout: '' });
  expect(JSON.parse(stderr).error).toMatchObject({ kind, exitCode, ...fields });
});

test('an error follows the data and warnings, and leaves them whole', async () => {
  const [[path, text]] = Object.entries(worked('one').files());
  const { run } = commandOn(writeTree({ [path]: `${text}{broken\n${text}` }));
  const { stdout, stderr } = await run('validate', '--json');
  expect(JSON.parse(stdout).damaged).toHaveLength(1);
  expect(lastError(stderr)).toMatchObject({ kind: 'parse', exitCode: 2 });
});

test('"--json" as a word to search for asks for no JSON', async () => {
  const { run } = commandOn(claudeDir(worked('one')));
  const { stderr } = await run('search', '--since', 'soon', '--', '--json');
  expect(stderr).toMatch(/^error: "soon"/);
});

onPosix('an interruption is reported in JSON', async () => {
  const flags = ['--source', claudeDir(worked('one')), '--data-dir', scratch()];
  const { child, closed, until, printed } = startCommand([...flags, 'watch', '--json']);
  await until(/Watching/);
  child.kill('SIGINT');
  expect(await closed).toBe(130);
  expect(lastError(printed())).toMatchObject({ kind: 'interrupted' });
});

test('the help begins with five commands, and is what no command gives in a pipe', async () => {
  const { ok, run } = commandWith(['--sample']);
  const help = await ok('--help');
  const [, , first] = help.split('\n\n');
  const names = first.match(/(?<=^ {2})\w+/gm);
  expect(names).toEqual(['open', 'setup', 'status', 'list', 'search']);
  expect(await run()).toEqual({ code: 64, stdout: '', stderr: help });
});

testWith('tmux')(
  'on a terminal, no command opens the browser, and a wrong one does not',
  async () => {
    await onTerminal('--sample').shows(/Projects.*Sessions.*Try Temporal/);
    await onTerminal('--sample lst').shows(/Did you mean list[^]*ended with 64/);
    await onTerminal('--sample --version').shows(/^[\d.]+\nended with 0/);
    await onTerminal('--sample < /dev/null').shows(/ended with 64/);
  },
);

testWith('tmux')('an export is paged on a terminal', async () => {
  const pager = `SCROLLBACK_PAGER='cat > paged'`;
  const paged = onTerminal('--sample export last', pager);
  await paged.shows(/^ended with 0/);
  expect(readFileSync(join(paged.cwd, 'paged'), 'utf8')).toMatch(/^# Try Temporal/);

  const unpaged = onTerminal('--sample export last --no-pager', pager);
  await unpaged.shows(/ended with 0/);
  expect(existsSync(join(unpaged.cwd, 'paged'))).toBe(false);
});

test('an export under --json prints JSON, whatever its format', async () => {
  const { ok, json, run } = commandOn(claudeDir(worked('one')));
  const asJson = JSON.parse(await ok('export', 'last', '--format', 'json'));
  expect(Object.keys(await json('export', 'last'))).toEqual(Object.keys(asJson));
  expect(await json('export', 'last', '--format', 'markdown')).toEqual({
    format: 'markdown',
    text: await ok('export', 'last'),
  });
  expect(await run('export', 'last', '--format', 'sqlite', '--json')).toMatchObject({ code: 64 });
  const { files } = await json('export', 'last', '--output', `${scratch()}/`);
  expect(files).toEqual([expect.stringMatching(/\.md$/)]);
});

test.each(['markdown', 'text', 'html'])('%s counts the calls that it hides', async (format) => {
  const { ok } = commandOn(claudeDir(worked('one').prompt('More').reply('No more')));
  for (const turns of [[], ['--turns', '1']]) {
    const text = await ok('export', 'last', '--format', format, '--no-tools', ...turns);
    expect(text).not.toMatch(/\b0 calls/);
    if (format !== 'html') expect(text).toContain('1 call,');
  }
});

test('an export says which filters leave out a session that was named', async () => {
  const calm = worked('calm');
  const failed = worked('failed').error('Bash', { command: 'make' }, 'Exit code 2');
  const { run } = commandOn(claudeDir(calm, failed));
  const said = `The session ${calm.id.slice(0, 8)} is left out by`;
  for (const audience of [[], ['--public']]) {
    const narrow = ['--errors', '--tool', 'Bash', '--min-tokens', '9M', ...audience];
    const none = await run('export', calm.id, ...narrow);
    expect(none.code).toBe(3);
    expect(none.stderr).toContain(`${said} --errors and --min-tokens.`);
  }
  const some = await run('export', failed.id, '--session', calm.id, '--errors');
  expect(some).toMatchObject({ code: 0, stderr: `warning: ${said} --errors.\n` });
});
