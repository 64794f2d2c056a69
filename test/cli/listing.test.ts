import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { commandOn, commandWith } from '../support/cli.ts';
import { codexFiles } from '../support/codex-home.ts';
import { scratch, writeTree } from '../support/files.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const START = '2026-03-02T09:00Z';
const asked = (name, options) =>
  transcript(name, { start: START, ...options })
    .prompt(name)
    .reply('Done');
const titles = (sessions) => sessions.map(({ title }) => title).sort();

/** Gives the command as it runs at some time. All such commands share one cache. */
function commandAtTimes(source) {
  const flags = ['--source', source, '--data-dir', scratch()];
  return (time) =>
    commandWith(flags, { env: { SOURCE_DATE_EPOCH: String(Date.parse(time) / 1000) } });
}

test('a session is active for a few minutes after its last message', async () => {
  const at = commandAtTimes(claudeDir(asked('Fresh'), asked('Old', { start: '2026-01-01' })));
  const soon = at('2026-03-02T09:03Z');
  expect(await soon.json('list')).toMatchObject([{ active: true }, { active: false }]);
  expect(await soon.json('list', 'projects')).toMatchObject([{ active: true }]);
  expect(await soon.json('info')).toMatchObject({ active: true });
  expect(await soon.ok('list')).toMatch(/● active .*Fresh.*\n.*\d\d:\d\d .*Old/);
  expect(await soon.ok('info')).toMatch(/Status +● active/);

  const later = at('2026-03-02T09:10Z');
  expect(await later.json('list')).toMatchObject([{ active: false }, { active: false }]);
  expect(await later.ok('info')).not.toContain('● active');
});

test('only an undated session is active by the time of its file', async () => {
  const undated = asked('Undated');
  for (const line of undated.lines) delete line.timestamp;
  const sessions = await commandOn(claudeDir(undated, asked('Copied'))).json('list');
  expect(titles(sessions.filter(({ active }) => active))).toEqual(['Undated']);
});

test('a session that only the archive holds is not active', async () => {
  const source = claudeDir(asked('Gone'));
  const { ok, json } = commandAtTimes(source)('2026-03-02T09:03Z');
  await ok('capture');
  rmSync(join(source, 'projects'), { recursive: true });
  expect(await json('list')).toMatchObject([{ archivedOnly: true, active: false }]);
});

test('a keyword finds sessions by their title, their words or their tools', async () => {
  const { json, run } = commandOn(
    claudeDir(
      asked('Said').reply('The Buoy has drifted.'),
      asked('Ran').call('Bash', { command: 'ls' }, 'buoy-17.csv'),
      asked('Titled').title('Buoy repairs', { custom: true }),
      asked('Other'),
    ),
  );
  const found = async (...flags) => titles(await json('list', ...flags));
  expect(await found('-k', 'buoy')).toEqual(['Buoy repairs', 'Ran', 'Said']);
  expect(await found('-k', 'drifted buoy')).toEqual(['Said']);
  expect(await found('-k', 'buoy', '--tool', 'Bash')).toEqual(['Ran']);
  expect(await found('-k', 'buoy-\\d+', '--regex')).toEqual(['Ran']);
  expect(await found('-k', 'kraken')).toEqual([]);
  expect(await json('list', 'projects', '-k', 'buoy')).toMatchObject([{ sessions: 3 }]);
  expect(await run('list', '--regex')).toMatchObject({ code: 64 });
});

test.each([
  ['2026-03-02T09:31Z', '30 minutes ago'],
  ['2026-03-03T10:00Z', '1 day ago'],
  ['2028-04-01T00:00Z', '2 years ago'],
  ['2026-03-02T06:30Z', 'in 2 hours'],
])('at %s, relative times say %s', async (now, age) => {
  const { ok } = commandAtTimes(claudeDir(asked('Tides')))(now);
  expect(await ok('list', '--relative-times')).toContain(age);
});

test('the setting gives ages in other commands too, and never in JSON', async () => {
  const session = asked('Tides').error('Bash', { command: 'make' }, 'Exit code 2\nno rule');
  const { ok, json } = commandAtTimes(claudeDir(session))('2026-03-05T12:00Z');
  const config = ['--config', join(writeTree({ 'c.toml': 'relative_times = true' }), 'c.toml')];
  for (const line of [['info'], ['search', 'rule'], ['failures'], ['show', 'last']]) {
    expect(await ok(...config, ...line)).toContain('3 days ago');
  }
  expect(await json(...config, 'list')).toEqual(await json('list'));
});

test('a limit of 0 is no limit in every command', async () => {
  const failed = (name) => asked(name).error('Bash', { command: name }, 'Exit code 2\nno rule');
  const { json } = commandOn(claudeDir(failed('One'), failed('Two')));
  for (const line of [['list'], ['failures'], ['search', 'rule'], ['search', '--loose', 'rule']]) {
    expect(await json(...line, '--limit', '0')).toHaveLength(2);
    expect(await json(...line, '--limit', '1')).toHaveLength(1);
  }
});

test.each([
  ['JST-9', 'UTC+09:00', '2026-03-02 18:00'],
  ['GMT-2', 'UTC+02:00', '2026-03-02 11:00'],
  ['ABC3', 'UTC-03:00', '2026-03-02 06:00'],
])('TZ=%s is shown as %s', async (TZ, name, time) => {
  const flags = ['--source', claudeDir(asked('Tides')), '--data-dir', scratch()];
  const { ok, json } = commandWith(flags, { env: { TZ } });
  expect(await json('stats', '--since', '2026-03-02')).toMatchObject({ timeZone: name });
  expect(await json('config', 'show')).toMatchObject({ time_zone: name });
  expect(await ok('stats', '--by', 'turn')).toContain(time);
  expect(await ok('stats', '--by', 'window')).toContain(time.slice(0, 13));
  expect(await json('build', '--index', 'none')).toMatchObject({ sessions: 1 });
});

test.each([
  ['"/old/reef" = "tides"', /"tides" makes a second project.*write "\/code\/tides"/],
  ['"/old/reef" = "~/code/tides"', /second project.*write "\/code\/tides"/],
  ['"reef" = "/code/tides"', /"reef" joins nothing/],
  ['"/old/reaf" = "/code/tides"', /No session started in "\/old\/reaf"/],
  ['"/old/reef" = "/code/tide"', /No session started in "\/code\/tide"/],
  ['"/old/reef" = "/code/tides"', /^$/],
  ['"/old/" = "/code/tides/"', /^$/],
  ['"/old/reef" = "Sea things"', /^$/],
])('join_projects with %s warns %s', async (entry, warning) => {
  const source = claudeDir(asked('A', { cwd: '/old/reef' }), asked('B', { cwd: '/code/tides' }));
  const config = join(writeTree({ 'c.toml': `[join_projects]\n${entry}` }), 'c.toml');
  const { stderr } = await commandOn(source).run('list', '--config', config);
  expect(stderr).toMatch(warning);
});

test('join_projects is not blamed for a folder that is new, lost or only not shown', async () => {
  const source = writeTree({
    ...asked('A', { cwd: '/old/reef' }).files(),
    ...asked('B', { cwd: '/code/tides' }).files(),
    'history.jsonl': `${JSON.stringify({ display: 'Gone', timestamp: 1, project: '/old/kelp' })}\n`,
  });
  const moved = JSON.stringify(scratch());
  const toml = `[join_projects]\n"/old/reef" = ${moved}\n"/old/kelp" = ${moved}`;
  const config = join(writeTree({ 'c.toml': toml }), 'c.toml');
  const { run } = commandOn(source);
  const built = await run('build', '--project', 'tides', '--index', 'none', '--config', config);
  expect(built.code).toBe(0);
  expect(built.stderr).not.toContain('join_projects');
  expect((await run('list', '--sample', '--config', config)).stderr).not.toContain('join_projects');
});

test('a slash after the project that a folder joins makes no second project', async () => {
  const source = claudeDir(asked('A', { cwd: '/old/reef' }), asked('B', { cwd: '/code/tides' }));
  const config = join(
    writeTree({ 'c.toml': '[join_projects]\n"/old/reef" = "/code/tides/"' }),
    'c.toml',
  );
  const projects = await commandOn(source).json('list', 'projects', '--config', config);
  expect(projects).toMatchObject([{ path: '/code/tides', sessions: 2 }]);
});

test("forgetting an agent keeps the other's sessions and prompts", async () => {
  const id = '019a0000-0000-7000-8000-000000000001';
  const codex = writeTree(codexFiles({ id, prompt: 'From Codex' }));
  const lost = { display: 'Lost', timestamp: Date.parse('2026-01-01'), project: '/work/tides' };
  const claude = writeTree(
    { 'history.jsonl': `${JSON.stringify(lost)}\n` },
    claudeDir(asked('From Claude', { cwd: '/work/tides' })),
  );
  const { ok, json, run } = commandWith([
    ...['--source', codex, '--source', claude],
    ...['--data-dir', scratch()],
  ]);
  await ok('capture');
  expect(await run('forget', '--agent', 'nobody', '--yes')).toMatchObject({ code: 64 });
  expect(await json('forget', '--agent', 'claude-code', '--dry-run')).toMatchObject({ prompts: 1 });
  expect(await json('forget', '--agent', 'codex', '-p', 'tides', '--yes')).toMatchObject({
    sessions: [{ id }],
    prompts: 0,
    files: [],
  });
  expect(titles(await json('list'))).toEqual(['From Claude']);
});

test('efficiency counts what a fork copied for its origin alone', async () => {
  // Each response costs $3.
  const usage = { input_tokens: 0, output_tokens: 200_000 };
  const write = (session, path, content) =>
    session.call('Write', { file_path: path, content }, 'File created successfully');
  const origin = transcript('origin', { start: START, cwd: '/code/tides', usage }).prompt('Begin');
  write(origin, '/code/tides/a.txt', 'one\ntwo\nthree\n').reply('Begun');
  const fork = origin.fork('fork').prompt('Go on');
  write(fork, '/code/tides/b.txt', 'four\n').error('Bash', { command: 'make' }, 'Exit code 2');
  const chat = asked('Chat', { cwd: '/code/reef', usage });
  const { json, ok } = commandOn(claudeDir(origin, fork, chat));

  const { all, by } = (await json('stats')).efficiency;
  expect(all).toMatchObject({ sessions: 3, usdPerSession: 5, usdPerPrompt: 5, callsPerPrompt: 1 });
  expect(by.project).toMatchObject([
    { name: 'reef', usdPerPrompt: 3, usdPer100Lines: null, errorRate: null },
    { name: 'tides', usdPerPrompt: 6, usdPer100Lines: 300, errorRate: 1 / 3 },
  ]);
  expect(by.month).toMatchObject([{ name: '2026-03', sessions: 3 }]);
  const ofFork = (await json('stats', '--session', fork.id)).efficiency.all;
  expect(ofFork).toMatchObject({ usdPerPrompt: 6, usdPer100Lines: 600, callsPerPrompt: 2 });
  expect(await ok('stats', '--by', 'efficiency')).toMatch(/tides +2 +\$6.00 +\$6.00 +\$300.00/);
});
