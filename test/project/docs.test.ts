import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const ROOT = join(import.meta.dirname, '../..');
const node = (args, env) =>
  execFileSync(process.execPath, args, {
    cwd: ROOT,
    encoding: 'utf8',
    env: { ...process.env, ...env },
  });

test('the generated references are current', () => {
  const folder = scratch();
  node(['scripts/docs.js', folder]);
  for (const name of ['cli.md', 'config.md', 'export.schema.json']) {
    expect(read(ROOT, 'docs', name), 'run "npm run docs"').toBe(read(folder, name));
  }
});

const MANUAL = readdirSync(join(ROOT, 'docs'))
  .filter((name) => name.endsWith('.md'))
  .map((name) => `docs/${name}`);

function proseOf(page) {
  return read(ROOT, page).replace(/^```[^]*?^```/gm, '');
}

/** As GitHub makes them. */
function anchorsOf(page) {
  const headings = [...proseOf(page).matchAll(/^#+ (.*)/gm)].map(([, text]) => text.toLowerCase());
  return headings.map((text) => text.replace(/[^\w -]/g, '').replaceAll(' ', '-'));
}

test.each(['README.md', ...MANUAL])('every link in %s leads somewhere', (page) => {
  const links = [...proseOf(page).matchAll(/\]\((?!https?:)([^)]+)\)/g)].map(([, link]) => link);
  const broken = links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(ROOT, target))) return true;
    return anchor !== undefined && !anchorsOf(target).includes(anchor);
  });
  expect(broken).toEqual([]);
});

test('the README leads to every page of the manual', () => {
  const readme = read(ROOT, 'README.md');
  expect(MANUAL.filter((page) => !readme.includes(`](${page})`))).toEqual([]);
});

test("the library's example runs as the docs give it", () => {
  const [, example] = /```js\n([^]*?)```/.exec(read(ROOT, 'docs/api.md'));
  const session = transcript()
    .prompt('Chart the reef')
    .call('Write', { file_path: '/home/dev/project/reef.md', content: 'x' }, 'ok');
  const env = { SCROLLBACK_SOURCES: claudeDir(session), SCROLLBACK_DATA_DIR: scratch() };
  expect(node(['--input-type=module', '-e', example], env)).toMatch(
    /^Chart the reef: reef\.md\n> Chart the reef\n# Chart the reef/,
  );
});

test('the library reads one file, and says when it holds nothing', async () => {
  const { parseFile } = await import('../../lib/index.js');
  const folder = writeTree({ 'a.jsonl': transcript().prompt('Hi').toString(), 'empty.jsonl': '' });
  const { entries } = await parseFile(join(folder, 'a.jsonl'));
  expect(entries).toMatchObject([{ role: 'user', text: 'Hi' }]);
  await expect(parseFile(join(folder, 'empty.jsonl'))).rejects.toThrow('holds no conversation');
});

test('every element of the format that is on disk arrives in an output', () => {
  expect(node(['scripts/fidelity.js'])).toMatch(
    /Transcript elements: 77 of 77\nOther elements: 24 of 24/,
  );
});
