import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import markdownIt from 'markdown-it';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { commandOn } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { testWith } from '../support/tools.ts';
import { transcript } from '../support/transcript.ts';

const AWKWARD = '=1+1, "quoted" &nbsp; ]]> <script>x</script>\nsecond line';
const session = transcript('awkward')
  .prompt(AWKWARD)
  .thinking('A thought')
  .call('Bash', { command: 'cat a.md' }, '```\nfenced heron\n```\0')
  .subagent({ description: 'Helper', prompt: 'Help' }, (agent) => agent.reply('From the subagent'))
  .reply('An open fence:\n```js\nlet a')
  .prompt('The last prompt');
// Its spacing and damage are there to show that a lossless export changes no byte.
const original = `${session.toString().replace('{', '{ ')}not json\r\n{"unfinished`;
const { ok, run, json } = commandOn(
  writeTree({
    ...session.files(),
    [session.path]: original,
    ...transcript('b', { start: '2026-01-01T00:00Z' }).prompt('Other').files(),
  }),
);

async function exported(name, ...flags) {
  const path = join(scratch(), name);
  await ok('export', session.id, '-o', path, ...flags);
  return path;
}

function outputOf(program, ...args) {
  return execFileSync(program, args, { encoding: 'utf8' }).replaceAll('\r\n', '\n').trim();
}

test('Markdown keeps tags as text, and its fences survive fences', async () => {
  const html = markdownIt({ html: true }).render(read(await exported('a.md')));
  expect(html).not.toContain('<script>');
  expect(html).toMatch(
    /Contents[^]*<code>```\nfenced heron\n```\n<\/code>[^]*<p>The last prompt<\/p>/,
  );
});

test('the head of a document counts in the singular and the plural', async () => {
  expect(read(await exported('a.txt'))).toContain('2 prompts, 2 calls, 0 errors, 1 subagent\n');
});

test('JSON follows its published schema', async () => {
  const published = read(import.meta.dirname, '../../docs/export.schema.json');
  const schema = z.fromJSONSchema(JSON.parse(published));
  for (const flags of [['--detailed'], ['--no-metadata', '--compact']]) {
    const { sessions } = schema.parse(await json('export', '--all', '-f', 'json', ...flags));
    expect(sessions[0].entries[0].text).toBe(AWKWARD);
  }
});

testWith('xmllint')('xmllint reads the XML', async () => {
  const firstPrompt = 'string(//entry[@role="user"]/text)';
  expect(outputOf('xmllint', '--xpath', firstPrompt, await exported('a.xml'))).toBe(AWKWARD);
});

testWith('python3')('Python reads the CSV, in which no cell is a formula', async () => {
  const script =
    'import csv,sys; print(next(csv.DictReader(open(sys.argv[1], newline="")))["text"])';
  expect(outputOf('python3', '-c', script, await exported('a.csv'))).toBe(`'${AWKWARD}`);
});

testWith('python3')('Python reads the JSONL', async () => {
  const script =
    'import json,sys; print([json.loads(line) for line in open(sys.argv[1])][1]["text"])';
  expect(outputOf('python3', '-c', script, await exported('a.jsonl'))).toBe(AWKWARD);
});

testWith('sqlite3')('sqlite3 reads the database, its keys hold, and its index finds', async () => {
  const database = await exported('a.db');
  const query = (sql) => outputOf('sqlite3', database, sql);
  const hits = "SELECT rowid FROM tools_fts('heron')";
  expect(query('PRAGMA integrity_check')).toBe('ok');
  expect(query('PRAGMA foreign_key_check')).toBe('');
  expect(query(`SELECT name FROM tools WHERE rowid IN (${hits})`)).toBe('Bash');
  expect(query('SELECT count(*) FROM usage')).toBe('4');
});

test.each([
  ['--no-thinking', /A thought/],
  ['--no-tools', /heron/],
  ['--no-subagents', /Subagent: Helper/],
  ['--no-metadata', /2026/],
  ['--width=30', /.{31}/],
])('with %s, text no longer has %s', async (flag, pattern) => {
  expect(await ok('export', 'last', '-f', 'text')).toMatch(pattern);
  const text = await ok('export', 'last', '-f', 'text', flag);
  expect(text).not.toMatch(pattern);
  expect(text).toContain('The last prompt');
});

test('CSV has the table and the columns that were asked for', async () => {
  const flags = ['--table', 'usage', '--columns', 'thread,model'];
  expect(await ok('export', 'last', '-f', 'csv', ...flags)).toMatch(/^thread,model\r\nmain,claude/);
});

test('lossless JSONL is the file, and lossless JSON is a source', async () => {
  expect(await run('export', 'last', '-f', 'jsonl', '--lossless')).toMatchObject({
    stdout: original,
    stderr: expect.stringContaining('unredacted'),
  });
  const saidIn = ({ sessions }) => sessions[0].entries.filter(({ role }) => role !== 'event');
  const again = commandOn(await exported('all.json', '--lossless'));
  const fromOriginal = saidIn(await json('export', 'last', '-f', 'json'));
  const fromExport = saidIn(await again.json('export', 'last', '-f', 'json'));
  expect(fromExport[0].text).toBe(AWKWARD);
  expect(fromExport).toEqual(fromOriginal);
});

test('nothing is overwritten unasked', async () => {
  const path = join(writeTree({ 'mine.md': 'mine' }), 'mine.md');
  expect(await run('export', 'last', '-o', path)).toMatchObject({ code: 6 });
  expect(read(path)).toBe('mine');
  await ok('export', 'last', '-o', path, '--overwrite');
  expect(read(path)).toContain('The last prompt');
});

test('many sessions can go to a folder', async () => {
  const folder = scratch();
  await ok('export', '--all', '-f', 'html', '-o', folder);
  expect(listTree(folder)).toHaveLength(2);
  expect(listTree(folder)).toContain(`${session.id}.html`);
});

test.each([
  ['export', /No session was named/],
  ['export --all -f html', /holds one session/],
  ['export last -f xml --lossless', /Only JSON and JSONL/],
  ['export last -o a.md --update', /Only a SQLite file/],
  ['export last -o a.db --update --no-tools', /cannot be used with/],
  ['export last -f sqlite --update', /Only a SQLite file/],
  ['export last --turns 9', /no turn 9/],
  ['export last -f csv --columns nope', /nope/],
])('%s is refused', async (line, message) => {
  const { code, stderr } = await run(...line.split(' '));
  expect(code).toBe(64);
  expect(stderr).toMatch(message);
});
