import { utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { commandOn, startCommand } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const { openArchive, parseFile } = await import('../../lib/index.js');

const FILE = '/home/dev/project/tide.ts';
const march = transcript('march')
  .prompt('Mend the tides')
  .error('Read', { file_path: '/home/dev/project/no.ts' }, 'File does not exist.')
  .call('Glob', { pattern: '*.ts' }, FILE)
  .call('Grep', { pattern: 'tide' }, `Found 1 file\n${FILE}`)
  .call('Grep', { pattern: 'tide', output_mode: 'content' }, `${FILE}:1:tide`)
  .call('Bash', { command: 'git commit -m Mend' }, '[main 1a2b3c4] Mend\n 1 file changed');
const may = transcript('may', { start: '2026-05-02T09:00Z', cwd: '/home/dev/yard' })
  .prompt('Scrape the hull')
  .error('Bash', { command: 'scrape' }, 'Exit code 1');
const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: 'true' }] }] };
const source = writeTree(
  { 'settings.json': JSON.stringify({ hooks }), 'settings.local.json': '{}' },
  claudeDir(march, may),
);
utimesSync(join(source, 'settings.json'), new Date('2026-04-01'), new Date('2026-04-01'));
utimesSync(join(source, 'settings.local.json'), new Date('2026-06-01'), new Date('2026-06-01'));
const { json, dataDir } = commandOn(source);

async function opened() {
  const archive = await openArchive({ sources: [source], dataDir });
  onTestFinished(() => archive.close());
  return archive;
}

test("the library's stats, failures and commits are the command's", async () => {
  const archive = await opened();
  const stats = await archive.stats({ since: '2026-04-01' });
  expect(stats).toMatchObject({ conversations: { total: 1 }, by: { month: [{ key: '2026-05' }] } });
  expect(stats).toEqual(await json('stats', '--since', '2026-04-01'));

  expect(archive.failures()).toEqual(await json('failures'));
  expect(archive.failures({ cause: 'not-found' })).toMatchObject([{ tool: 'Read' }]);
  expect(archive.failures({ tool: 'bash' })).toMatchObject([{ sessionId: may.id }]);
  expect(() => archive.failures({ cause: 'fate' })).toThrow('cause');

  expect(archive.commits()).toMatchObject([{ hash: '1a2b3c4', sessionId: march.id }]);
  expect(archive.commits()).toEqual(await json('commits'));
  expect(archive.commits({ project: 'yard' })).toEqual([]);
});

test('the library filters its sessions, and refuses a misspelt filter at once', async () => {
  const archive = await opened();
  const idsOf = (filter) => Array.from(archive.sessions(filter), ({ id }) => id);
  expect(idsOf()).toEqual([may.id, march.id]);
  expect(idsOf({ until: '2026-04-01' })).toEqual([march.id]);
  expect(() => archive.sessions({ projct: 'yard' })).toThrow('projct');
});

test('code context tells a search by name from one by content', async () => {
  const { interactions, filesSearched } = (await opened()).codeContext(march.id);
  const kinds = interactions.map(({ action, searchKind }) => `${action} ${searchKind}`);
  expect(kinds).toEqual(['search glob', 'search grep', 'search grep']);
  expect(filesSearched).toEqual(['tide.ts']);
});

test("the API has a conversation's hooks and snapshots, and stats between dates", async () => {
  const flags = ['--source', source, '--data-dir', scratch(), '--index', 'none'];
  const [url] = await startCommand(['serve', '--port', '0', ...flags]).until(/http:\S+/);
  const api = async (path) => (await fetch(`${url}api/v1/${path}`)).json();
  const settings = [{ fileType: 'settings', metadata: { hooks: ['PreToolUse:Bash'] } }];
  const answers = {
    [`conversations/${may.id}`]: { hooks: ['PreToolUse:Bash'], snapshots: settings },
    [`conversations/${march.id}`]: { hooks: [], snapshots: [] },
    'config-snapshots?file_type=hooks': { snapshots: settings },
    [`config-snapshots?conversation_id=${may.id}`]: { snapshots: settings },
    'stats?until=2026-04-01': { conversations: { total: 1 }, by: { month: [{ key: '2026-03' }] } },
    'stats?since=whenever': { error: { status: 400 } },
    'stats?has_errors=false': { error: { status: 400 } },
  };
  for (const [path, expected] of Object.entries(answers)) {
    expect(await api(path), path).toMatchObject(expected);
  }
  expect(await api('stats?since=2026-04-01')).toEqual(await json('stats', '--since', '2026-04-01'));
});

test('calls that are listed beside a message are read, each once', async () => {
  const said = (type, content, toolCalls) => ({
    type,
    message: { role: type, content },
    toolCalls,
  });
  const block = { type: 'tool_use', id: 'both', name: 'Read', input: { file_path: 'a.ts' } };
  const lines = [
    said('user', 'Look around'),
    said(
      'assistant',
      [{ type: 'text', text: 'Looking' }, block],
      [
        block,
        { name: 'Read', input: block.input },
        { id: 'later', name: 'Bash', input: { command: 'ls' } },
        { tool: 'Grep', input: { pattern: 'a' } },
        { function: { name: 'Glob', arguments: '{"pattern":"*"}' }, result: 'a.ts' },
        { name: 'Edit', args: {}, error: 'No such file' },
        7,
      ],
    ),
    said('user', [{ type: 'tool_result', tool_use_id: 'later', content: 'a.ts' }]),
    said('assistant', [], [{ name: 'Write', parameters: { file_path: 'b.ts' } }]),
  ];
  const folder = writeTree({
    'a.jsonl': lines.map((line) => `${JSON.stringify(line)}\n`).join(''),
  });
  const { entries } = await parseFile(join(folder, 'a.jsonl'));
  expect(entries.flatMap(({ tool }) => tool ?? [])).toMatchObject([
    { name: 'Read', id: 'both' },
    { name: 'Bash', outcome: 'success', output: 'a.ts' },
    { name: 'Grep', outcome: 'unrecorded', input: { pattern: 'a' } },
    { name: 'Glob', outcome: 'success', input: { pattern: '*' }, output: 'a.ts' },
    { name: 'Edit', outcome: 'error', output: 'No such file' },
    { name: 'Write', input: { file_path: 'b.ts' } },
  ]);
  expect(entries.filter(({ role }) => role === 'event')).toHaveLength(1);
});
