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
const outputOf = (program, ...args) =>
  execFileSync(program, args, { encoding: 'utf8' }).replaceAll('\r\n', '\n').trim();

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
  const schema = z.fromJSONSchema(
    JSON.parse(read(import.meta.dirname, '../../docs/export.schema.json')),
  );
  for (const flags of [['--detailed'], ['--no-metadata', '--compact']]) {
    expect(
      schema.parse(await json('export', '--all', '-f', 'json', ...flags)).sessions[0].entries[0]
        .text,
    ).toBe(AWKWARD);
  }
});

testWith('xmllint')('xmllint reads the XML', async () => {
  expect(
    outputOf('xmllint', '--xpath', 'string(//entry[@role="user"]/text)', await exported('a.xml')),
  ).toBe(AWKWARD);
});

testWith('python3')(
  'Python reads the CSV, in which no cell is a formula, and the JSONL',
  async () => {
    const cell =
      'import csv,sys; print(next(csv.DictReader(open(sys.argv[1], newline="")))["text"])';
    expect(outputOf('python3', '-c', cell, await exported('a.csv'))).toBe(`'${AWKWARD}`);
    const lines =
      'import json,sys; print([json.loads(line) for line in open(sys.argv[1])][1]["text"])';
    expect(outputOf('python3', '-c', lines, await exported('a.jsonl'))).toBe(AWKWARD);
  },
);

testWith('sqlite3')('sqlite3 reads the database, its keys hold, and its index finds', async () => {
  const query =
    "PRAGMA integrity_check; PRAGMA foreign_key_check; SELECT name FROM tools WHERE rowid IN (SELECT rowid FROM tools_fts('heron')); SELECT count(*) FROM usage";
  expect(outputOf('sqlite3', await exported('a.db'), query)).toBe('ok\nBash\n4');
});

test('what is left out is gone, and text keeps to its width', async () => {
  const text = await ok(
    'export',
    'last',
    '-f',
    'text',
    '--width',
    '30',
    '--no-thinking',
    '--no-tools',
    '--no-subagents',
    '--no-metadata',
  );
  expect(text).toContain('The last prompt');
  expect(text).not.toMatch(/A thought|heron|From the subagent|2026|.{31}/);
  expect(
    await ok('export', 'last', '-f', 'csv', '--table', 'usage', '--columns', 'thread,model'),
  ).toMatch(/^thread,model\r\nmain,claude/);
});

test('lossless JSONL is the file, and lossless JSON is a source', async () => {
  expect(await run('export', 'last', '-f', 'jsonl', '--lossless')).toMatchObject({
    stdout: original,
    stderr: expect.stringContaining('unredacted'),
  });
  const again = commandOn(await exported('all.json', '--lossless'));
  const said = async (command) =>
    (await command('export', 'last', '-f', 'json')).sessions[0].entries.filter(
      ({ role }) => role !== 'event',
    );
  expect(await said(again.json)).toEqual(await said(json));
});

test('nothing is overwritten unasked, and many sessions can go to a folder', async () => {
  const folder = writeTree({ 'mine.md': 'mine' });
  expect([
    (await run('export', 'last', '-o', join(folder, 'mine.md'))).code,
    read(folder, 'mine.md'),
  ]).toEqual([6, 'mine']);
  await ok('export', 'last', '-o', join(folder, 'mine.md'), '--overwrite');
  await ok('export', '--all', '-f', 'html', '-o', folder);
  expect([read(folder, 'mine.md').length > 100, listTree(folder).length]).toEqual([true, 3]);
  for (const line of [
    '',
    '--all -f html',
    'last -f xml --lossless',
    'last --turns 9',
    'last -f csv --columns nope',
  ]) {
    expect((await run('export', ...line.split(' ').filter(Boolean))).code, line).toBe(64);
  }
});
