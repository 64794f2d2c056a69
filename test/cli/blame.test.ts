import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, test } from 'vitest';
import { buildSite, commandOn, scrollback } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const KEY = ['ghp', 'Zx81Qm4Lr7Tb2Vn9Kc5Hd3Wf6Js0Ya8Ue1Pg'].join('_');
const TIDE = 'function tide() {\n  return height;\n}\n';
const MOON = '\nfunction moon() {\n  return phase;\n}\n';
const LEDGER = 'first unshared line\nrate = 1\n';
let project, source, command;

beforeAll(() => {
  project = scratch();
  const write = (name, content, toolUseResult = { type: 'create' }) => [
    'Write',
    { file_path: join(project, name), content },
    'Done',
    { toolUseResult },
  ];
  const edit = (name, from, to, toolUseResult = {}) => [
    'Edit',
    { file_path: join(project, name), old_string: from, new_string: to },
    'Done',
    { toolUseResult },
  ];
  const session = transcript('tides', { cwd: project })
    .prompt('Work out the tide')
    .reply('Starting with the height.')
    .call(...write('tide.js', TIDE))
    .call(...write('key.js', `const token = '${KEY}';\nconnect(token);\n`))
    .prompt('Try a guess')
    .call(...edit('tide.js', 'height', 'guessed'))
    .rewind()
    .prompt('Add the moon')
    .reply('Shall I?')
    .prompt('yes')
    .error('Edit', edit('tide.js', 'nothing', '// typed by hand')[1], 'String to replace not found')
    .reply('The phase goes last.')
    .call(...edit('tide.js', '}\n', `}\n${MOON}`, { originalFile: TIDE }))
    .call(...write('tide.js', 'staged\n', { staged: true }))
    .call(...edit('ledger.txt', 'rate = 1', 'rate = 2', { originalFile: LEDGER }))
    .call('Read', { file_path: join(project, 'whole.txt') }, '1\tread whole\n2\t', {
      toolUseResult: { file: { startLine: 1, numLines: 2, totalLines: 2 } },
    })
    .call('Read', { file_path: join(project, 'part.txt') }, '1\tread in part', {
      toolUseResult: { file: { startLine: 1, numLines: 1, totalLines: 9 } },
    })
    .prompt('Fix each finding of the review')
    .refused('Bash', { command: 'git add .' })
    .prompt('leave that folder out')
    .subagent({ description: 'Review', prompt: 'A brief', background: true }, (agent) =>
      agent.call(...write('review.md', 'All is well\n')).reply('Done.'),
    )
    .reply('Left out.')
    .agentFinished('Review')
    .reply('Now the second finding.')
    .call(...write('finding.js', 'secondFinding();\n'));
  source = claudeDir(session);
  command = commandOn(source);
  const present = `// typed by hand\n${TIDE}${MOON}`.replaceAll('\n', '\r\n');
  writeTree(
    { 'tide.js': present, 'key.js': `const token = '${KEY}';\nconnect(token);\n` },
    project,
  );
});

const blamed = async (target) => (await command.json('blame', target)).lines;

test('places the lines of a file on disk, past failed, staged and rewound changes', async () => {
  const lines = await blamed(join(project, 'tide.js'));
  expect(lines.map(({ origin }) => origin?.prompt)).toEqual([
    undefined,
    ...Array(3).fill('Work out the tide'),
    ...Array(4).fill('Add the moon'),
  ]);
  expect(lines[7].origin).toMatchObject({ latestPrompt: 'yes', remark: 'The phase goes last.' });
  expect(await command.ok('blame', 'tide.js:1-2')).toMatch(
    /^unknown\n1 │ \/\/ typed by hand\n\n\w{8} turn 1 .*\n +Prompt +Work out the tide\n +Remark +Starting/,
  );
  expect((await command.run('blame', 'tide.js:9')).stderr).toContain('has 8 lines');
});

test('neither prints a secret nor places its line', async () => {
  const [secret, other] = await blamed('key.js');
  expect(secret).toMatchObject({ text: expect.stringContaining('⟦redacted:'), origin: null });
  expect(JSON.stringify(secret)).not.toContain(KEY);
  expect(other).toMatchObject({ text: 'connect(token);', origin: { turn: 1 } });
});

test("gives the job that an aside broke into, and never a subagent's brief", async () => {
  expect((await blamed('finding.js'))[0].origin).toMatchObject({
    prompt: 'Fix each finding of the review',
    latestPrompt: 'leave that folder out',
    remark: 'Now the second finding.',
  });
  expect((await blamed('review.md'))[0].origin.prompt).toBe('leave that folder out');
});

test('whole contents are versions, and so is what edits make of them', async () => {
  const { versions } = await command.json('files', 'log', 'ledger.txt');
  expect(versions.map((version) => version.source)).toEqual(['transcript', 'derived']);
  expect(await command.ok('files', 'show', 'ledger.txt', '--at', 'v1')).toBe(LEDGER);
  expect(await command.ok('files', 'show', 'tide.js')).toBe(TIDE + MOON);
  expect(await command.ok('files', 'show', 'whole.txt')).toBe('read whole\n');
  expect((await command.run('files', 'show', 'part.txt')).code).toBe(3);
});

test('a recovered file comes with a warning if it has marks, and replaces nothing', async () => {
  expect((await command.run('files', 'show', 'key.js')).stderr).toContain('--no-redact');
  const output = join(scratch(), 'key.js');
  const { stderr } = await command.run('files', 'show', 'key.js', '--no-redact', '-o', output);
  expect(stderr).not.toContain('--no-redact');
  expect(readFileSync(output, 'utf8')).toContain(KEY);
  expect((await command.run('files', 'show', 'tide.js', '-o', output)).stderr).toContain('exists');
});

test('only a private site has whole contents', async () => {
  const textOf = async (...flags) => {
    const { out } = await buildSite(['--source', source, '--index', 'none', ...flags]);
    return listTree(out)
      .filter((path) => !path.startsWith('assets/'))
      .map((path) => read(out, path))
      .join('\n');
  };
  const own = await textOf();
  expect(own).toContain('first unshared line');
  expect(own).toContain('7 of 7 lines placed');
  const shared = await textOf('--public', '--all');
  expect(shared).toContain('secondFinding');
  expect(shared).not.toMatch(/first unshared line|id="blame"|id="versions"/);
});

test('a namesake in another folder gets no history unless its project is named', async () => {
  const elsewhere = writeTree({ 'tide.js': TIDE });
  const run = (...flags) =>
    scrollback(['blame', 'tide.js:1:5', '--source', source, ...flags], { cwd: elsewhere });
  expect((await run()).stderr).toContain('No session changed "tide.js" in this folder');
  expect((await run('--project', project)).stdout).toContain('Work out the tide');
});

test('a checkout has its own history first, and then what was merged into it', async () => {
  const root = scratch();
  const writing = (name, cwd, start, content) =>
    transcript(name, { cwd, start })
      .prompt(`In ${name}`)
      .call('Write', { file_path: join(cwd, 'conf.js'), content }, 'Done', {
        toolUseResult: { type: 'update', originalFile: 'const retries = 1;\n' },
      });
  const own = 'const retries = 5;\n';
  const both = `${own}const onlyInWorktree = true;\n`;
  const { json, ok, run } = commandOn(
    claudeDir(
      writing('main', root, '2026-06-01T12:00Z', own),
      writing('worktree', join(root, '.claude/worktrees/w'), '2026-06-02T12:00Z', both),
    ),
  );
  const path = join(writeTree({ 'conf.js': both }, root), 'conf.js');
  const { lines } = await json('blame', path);
  expect(lines.map(({ origin }) => origin.prompt)).toEqual(['In main', 'In worktree']);
  expect(await ok('files', 'show', path)).toBe(own);
  expect((await run('files', 'show', 'conf.js')).stderr).toContain('from the worktree');
});
