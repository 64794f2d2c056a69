import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandOn, commandWith, startCommand } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const { ok, run, json } = commandWith(['--sample', '--data-dir', scratch()]);
const OFFSETS = 'bb9567a2';

test.each([
  ['list --project sea --since 2026-06-01', /^ +Id +Ended.*\n.*Label the tide chart.*\n$/],
  ['list --model haiku --min-tokens 1k --tool bash --until 2026-06-08', /\n.*every station.*\n$/],
  ['list --errors --branch temporal', /\n.*Try Temporal.*\n$/],
  ['list projects --exclude-project tidepool', /sea-chart +5[^]*buoy-net +4/],
  [`info ${OFFSETS}`, /Changed +src\/zone\.ts, test\/zone\.test\.ts\nCommits +a41f9c2/],
  ['search pg_hba --errors', /Bash failed[^]*no pg_hba\.conf entry/],
  ['search 満潮 --role assistant -c', / 1 +潮位表/],
  ['search ShortFrame -l', /^\S+buoy-net.*\.jsonl\n$/],
  ['search -r M\\d\\s44 -C 1', /: M2 44\.8 cm\n +\d+- S2/],
  ['search --fuzzy baterries', /batteries run out/],
  ['search BERGEN', /Bergen/],
  ['search Bergen --case-sensitive', /Bergen/],
  ['search BERGEN --case-sensitive', /^$/],
  ['stats', /Estimated cost +\$\d[^]*Opus 4\.8/],
  [
    'stats --by week --project buoy-net',
    /^Week from.*\n2026-06-01.*\n2026-05-18.*\n2026-05-11.*\n2026-04-27.*\n$/,
  ],
  ['stats --by window', /2026-06-09 09:00 +\$/],
  ['failures --by cause', /1 +stale/],
  ['failures --cause stale', /Asked +Fix BUOY-17\.\n +Then +A retry worked/],
  [
    'failures --corrections',
    /rewind: Make the sea orange\.\n +Said +Let the scale[^]*No new services[^]*Just estimate it/,
  ],
  ['files -p sea-chart', /chart\/plot\.py +1 +2 +\+4 −1/],
  ['files log zone.ts', /Find out why\.[^]*- +const summer[^]*Backup v2/],
  ['files show zone.ts --at v1', /offset \+ summer/],
  ['files show zone.ts --at 2026-06-09T09:03', /time, offset\) /],
  ['files show zone.ts --at v2 --compare v1', /^\+.*time, offset\) /m],
  [
    `commits a41f9c2${'0'.repeat(33)}`,
    new RegExp(`${OFFSETS} +transcript +Apply summer time once`),
  ],
  ['snapshots --session last', /settings\.json[^]*absent/],
  [`diff ${OFFSETS} last`, /steps in common\n\+ You: Try it with Temporal/],
  ['completions zsh', /#compdef scrollback/],
  ['--help', /Start here:\n +open/],
])('%s', async (line, expected) => {
  expect(await ok(...line.split(' '))).toMatch(expected);
});

test.each([
  ['lsit', 64, /Did you mean list/],
  ['files log', 64, /missing required argument/],
  ['list --since soon', 64, /not a date/],
  ['list -n many', 64, /whole number/],
  ['info zzz', 3, /No session is named/],
  ['info b', 64, /matches \d sessions/],
  ['diff last zzz', 3, /No session is named/],
  ['search -r (', 7, /regular expression/],
  ['files show plot.py', 3, /no backup/],
  ['commits 1234567', 3, /No session is known/],
  ['snapshots nothing', 3, /no such snapshot/],
  ['forget', 64, /Nothing of yours/],
  ['publish --all', 64, /no remote/],
  ['checkpoint --question q --thesis t --ref a:9-1', 64, /not a code reference/],
  ['list --config missing.toml', 5, /missing\.toml cannot be read/],
  ['completions tcsh', 64, /Allowed choices/],
  ['tui', 64, /needs a terminal/],
])('%s exits with %i', async (line, code, message) => {
  expect(await run(...line.split(' '))).toEqual({
    code,
    stdout: '',
    stderr: expect.stringMatching(message),
  });
});

test('a failure comes with its prompt, its cause and what followed', async () => {
  expect(await json('failures', '--tool', 'Edit', '--project', 'tidepool')).toMatchObject([
    {
      cause: 'no-match',
      prompt: expect.stringContaining('March table'),
      remark: expect.stringContaining('applied twice'),
      followUp: { kind: 'retry-worked' },
    },
  ]);
});

test('completion offers commands, options, choices, sessions and projects', async () => {
  const offered = (...words) => commandWith(['complete', '--']).ok(...words);
  expect(await offered('sn')).toMatch(/^snapshots\t/);
  expect(await offered('export', '--format', 'x')).toBe('xml\t\n:4\n');
  expect(await offered('export', '--overw')).toMatch(/^--overwrite\t/);
  expect(await offered('info', '--sample', 'bb')).toMatch(/^bb9567a2\S+\tFix tide/);
  expect(await offered('list', '--sample', '--project', 'sea')).toMatch(/^sea-chart\t/);
});

test.each([
  'list',
  'list --json',
  'info',
  'show --detail all',
  'show --budget 2k',
  'search wipe',
  'failures',
  'export last -f text',
])("a transcript's control sequences never reach the terminal through %s", async (line) => {
  const noisy = 'wipe \x1b]52;c;AAAA\x07\x1b[2J\x9b31m\r\u202e';
  const session = transcript('t', { cwd: `/a/${noisy}` })
    .prompt(noisy)
    .error('Bash', { command: noisy }, noisy);
  const printed = await commandOn(claudeDir(session)).ok(...line.split(' '));
  expect(printed).toContain('wipe');
  for (const control of ['\x1b', '\x07', '\x9b', '\r']) expect(printed).not.toContain(control);
});

test('a file names a session, damage exits with 2, and drift is reported by version', async () => {
  const session = transcript().prompt('Hi', { mood: 'new' }).raw('rubbish').reply('Yo');
  const folder = writeTree({ 'a.jsonl': session.toString() });
  const info = await commandWith(['--data-dir', scratch()]).json('info', join(folder, 'a.jsonl'));
  expect(info.title).toBe('Hi');

  const { code, stdout } = await commandOn(folder).run('validate', '--json');
  expect(code).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({
    damaged: [{ line: 2 }],
    drift: [{ what: 'field mood on user lines', version: '2.1.232' }],
  });
});

test('what --quiet keeps from the terminal still reaches the log file', async () => {
  const log = join(scratch(), 'log');
  const { stderr } = await run('search', 'xylophone', '--quiet', '--log-file', log);
  expect(stderr).toBe('');
  expect(read(log)).toMatch(/info Nothing found/);
});

test('a closed pipe ends it quietly', async () => {
  const args = ['export', '--all', '--sample', '--data-dir', scratch()];
  const { child, closed, printed } = startCommand(args);
  child.stdout.destroy();
  expect(await closed).toBe(0);
  expect(printed()).toBe('');
});

test('watch prints what is new, and nothing old', async () => {
  const session = transcript().prompt('Old words');
  const source = claudeDir(session);
  const watching = startCommand(['watch', '--source', source, '--data-dir', scratch()]);
  await watching.until(/Watching/);
  writeTree(session.call('Bash', { command: 'ls' }, 'a').reply('New words').files(), source);
  await watching.until(/Bash ls \(done\)\n.*Claude New words/);
  expect(watching.printed()).not.toContain('Old words');
});
