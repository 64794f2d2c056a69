import { join } from 'node:path';
import Database from 'libsql';
import { parse, serializeOuter } from 'parse5';
import { expect, test } from 'vitest';
import { edit, read as readFile, todos } from '../../scripts/sample/steps.js';
import { buildSite, commandWith } from '../support/cli.ts';
import { scratch } from '../support/files.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

// One small session, in every format. After a deliberate change, run this file with `vitest -u`,
// and read the differences in test/golden/ before committing them.

const env = { TZ: 'UTC', SOURCE_DATE_EPOCH: String(Date.parse('2026-03-03T12:00Z') / 1000) };
const TIDE = 'export const height = (cm) => cm / 10;';

function goldenSession() {
  const session = transcript('golden', { cwd: '/home/dev/tides' });
  session.prompt('Heights are ten times too large. Fix it.');
  session.thinking('Probably a wrong unit.');
  todos(session, ['Fix the unit', 'Run the tests'], 0);
  readFile(session, 'tide.js', TIDE);
  edit(session, 'tide.js', TIDE, '/ 10', '/ 100');
  session.error('Bash', { command: 'npm test' }, 'Exit code 1\nError: expected 1.2 & got <12>');
  session.subagent({ description: 'Find callers', prompt: 'Who calls height?' }, (agent) =>
    agent.reply('Only the table.'),
  );
  session.reply('It divided by **ten**. Now `height` is:\n\n```js\ncm / 100\n```');
  session.prompt('Use feet.').reply('Switching to feet.').rewind();
  session.command('model', { args: 'haiku', output: 'Set model to Haiku' });
  return session.title('Fix the unit of heights');
}

const session = goldenSession();
const source = claudeDir(session);
const { ok } = commandWith(['--source', source, '--data-dir', scratch()], { env });

function expectGolden(text, name) {
  return expect(text).toMatchFileSnapshot(`../golden/${name}`);
}

test.each([
  ['session.md', 'markdown'],
  ['session.txt', 'text'],
  ['session.json', 'json'],
  ['session.detailed.json', 'json --detailed'],
  ['session.jsonl', 'jsonl'],
  ['session.xml', 'xml'],
  ['session.csv', 'csv'],
])('%s', async (name, format) => {
  await expectGolden(await ok('export', 'last', '--format', ...format.split(' ')), name);
});

/** A statement with a line for each column, however its source was laid out. */
function statementLines(sql) {
  const flat = sql.replace(/\s+/g, ' ').replaceAll('( ', '(').replaceAll(' )', ')');
  if (!flat.startsWith('CREATE TABLE')) return flat;
  const commaOutsideBrackets = /, (?![\w, ]*\)[ ,)])/g;
  return flat.replace('(', '(\n  ').replace(commaOutsideBrackets, ',\n  ');
}

/** Each statement of the schema, and under a table's its rows, without their null columns. */
function dump(database) {
  // The tables behind a full-text index are SQLite's own, and change with its version.
  const schema = database
    .prepare("SELECT name, sql FROM sqlite_schema WHERE sql NOT NULL AND name NOT GLOB '*_fts_*'")
    .all();
  const sections = schema.map(({ name, sql }) => {
    const hasRows = sql.startsWith('CREATE TABLE');
    const rows = hasRows ? database.prepare(`SELECT * FROM ${name}`).all() : [];
    const lines = rows.map((row) => JSON.stringify(row, (_key, value) => value ?? undefined));
    return [statementLines(sql), ...lines].join('\n');
  });
  return `${sections.join('\n\n')}\n`;
}

test('session.sqlite.txt', async () => {
  const path = join(scratch(), 'session.sqlite');
  await ok('export', 'last', '--output', path);
  const database = new Database(path);
  const text = dump(database);
  database.close();
  await expectGolden(text, 'session.sqlite.txt');
});

function findElement(node, tagName) {
  if (node.tagName === tagName) return node;
  return node.childNodes?.map((child) => findElement(child, tagName)).find(Boolean);
}

const LINE_WIDTH = 100;

/** An element stays on one line when it fits or holds only text. Otherwise its children indent. */
function indented(node, indent = '') {
  // An icon's drawing comes from a library.
  const html = serializeOuter(node)
    .replace(/<svg.*?<\/svg>/gs, '<svg/>')
    .trim();
  if (html === '') return [];
  const hasElements = node.childNodes?.some((child) => child.tagName);
  const fits = indent.length + html.length <= LINE_WIDTH;
  if (fits || !hasElements || node.tagName === 'svg') return [indent + html.replaceAll('\n', '↵')];

  const closing = `</${node.tagName}>`;
  const opening = serializeOuter({ ...node, childNodes: [] }).replace(closing, '');
  const children = node.childNodes.flatMap((child) => indented(child, `${indent}  `));
  return [indent + opening, ...children, indent + closing];
}

test('session.html', async () => {
  const { out } = await buildSite(['--source', source, '--index', 'none'], { env });
  const page = parse(read(out, 'sessions', session.id, 'index.html'));
  const main = indented(findElement(page, 'main')).join('\n');
  // A side script is named by the hash of its content.
  await expectGolden(`${main.replace(/data-\w{16}\.js/g, 'data-HASH.js')}\n`, 'session.html');
});
