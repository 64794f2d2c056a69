import { execFileSync } from 'node:child_process';
import { readFileSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { commandOn } from '../support/cli.ts';
import { scratch, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { testWith } from '../support/tools.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const test = testWith('sqlite3');
const FIRST_RELEASE = read(import.meta.dirname, '../fixtures/export-1.sql');
const FILE = '/home/dev/project/tide.ts';

function database(setUp) {
  const path = join(scratch(), 'history.db');
  const query = (input) =>
    execFileSync('sqlite3', ['-bail', path], { input, encoding: 'utf8' }).trim().split(/\r?\n/);
  if (setUp) query(setUp);
  return { path, query };
}

function expectSound(query) {
  expect(query('PRAGMA integrity_check; PRAGMA foreign_key_check')).toEqual(['ok']);
}

test('a database has the work, the lineage and the configuration of its sessions', async () => {
  const origin = transcript('origin', { branch: 'tides' })
    .prompt('Mend the tides')
    .error('Read', { file_path: '/home/dev/project/no.ts' }, 'File does not exist.')
    .call('Glob', { pattern: '*.ts' }, FILE)
    .call('Write', { file_path: FILE, content: 'a\nb\n' }, 'File created')
    .call('Bash', { command: 'cat log' }, 'wave '.repeat(3000))
    .prompt('Commit it')
    .call('Bash', { command: 'git commit -m Mend' }, '[tides 1a2b3c4] Mend\n 1 file changed')
    .reply('Use:\n```ts\nconst tide = 1;\nshow(tide);\n```');
  const fork = origin.fork('fork').prompt('Go another way');
  const source = claudeDir(origin, fork);
  const hooks = { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] };
  writeTree({ 'settings.json': JSON.stringify({ hooks }), 'CLAUDE.md': 'Written later' }, source);
  utimesSync(join(source, 'settings.json'), new Date('2026-01-01'), new Date('2026-01-01'));
  utimesSync(join(source, 'CLAUDE.md'), new Date('2026-06-01'), new Date('2026-06-01'));
  const { ok } = commandOn(source);
  const { path, query } = database();
  await ok('export', '--all', '-o', path);

  expectSound(query);
  const own = `session_id = '${origin.id}'`;
  const answers = {
    [`SELECT branch, parent_id, hooks FROM sessions WHERE id = '${fork.id}'`]: [
      expect.stringContaining(`tides|${origin.id}|["Stop"]`),
    ],
    [`SELECT text, branch FROM messages WHERE ${own} AND parent_id IS NULL`]: [
      'Mend the tides|tides',
    ],
    [`SELECT path, action, search_kind, added FROM files WHERE ${own}`]: [
      'tide.ts|search|glob|',
      'tide.ts|write||2',
    ],
    [`SELECT hash, subject FROM commits WHERE ${own}`]: ['1a2b3c4|Mend'],
    [`SELECT name, cause FROM tools WHERE ${own} AND cause IS NOT NULL`]: ['Read|not-found'],
    [`SELECT size_bytes > 10240, length(content) FROM artifacts WHERE ${own} AND truncated`]: [
      '1|500',
    ],
    [`SELECT project_name, prompt_context, error_type FROM v_artifacts_with_context
      WHERE ${own} AND artifact_type = 'tool_call' AND follow_up_action IS NOT NULL`]: [
      'project|Mend the tides|not-found',
    ],
    [`SELECT count(*) FROM artifacts WHERE ${own} AND language = 'ts' AND content LIKE 'const%'`]: [
      '1',
    ],
    [`SELECT git_branch, model_used, source_file_type, message_count, error_count
      FROM v_conversations_summary WHERE id = '${origin.id}'`]: [
      'tides|claude-sonnet-4-6|jsonl|3|1',
    ],
    'SELECT file_type FROM snapshots ORDER BY 1': ['claude_md', 'settings'],
    [`SELECT file_type FROM snapshots JOIN session_snapshots ON id = snapshot_id WHERE ${own}`]: [
      'settings',
    ],
  };
  for (const [sql, expected] of Object.entries(answers)) expect(query(sql), sql).toEqual(expected);

  const counts = ['files', 'commits', 'snapshots'].map((name) => `SELECT count(*) FROM ${name};`);
  await ok('export', origin.id, '--turns', '2', '--public', '-o', path, '--overwrite');
  expect(query(counts.join(''))).toEqual(['0', '1', '0']);
  expectSound(query);
});

test("updating the first release's file keeps its sessions and the user's additions", async () => {
  const session = transcript('growing').prompt('潮汐表を直して').thinking('Perhaps a heron');
  const source = claudeDir(session);
  const { ok } = commandOn(source);
  const { path, query } = database(`${FIRST_RELEASE}
    CREATE TABLE notes (session_id TEXT REFERENCES sessions ON DELETE CASCADE, note TEXT);
    CREATE VIEW titles AS SELECT title FROM sessions;
    ALTER TABLE messages ADD COLUMN rating INTEGER;`);
  const update = (...flags) => ok('export', '--all', '-o', path, '--update', ...flags);
  const found = (word) =>
    query(`SELECT role FROM messages WHERE rowid IN (SELECT rowid FROM messages_fts('${word}'))`);

  await update();
  expect(found('heron')).toEqual(['thinking']);
  query(`INSERT INTO notes SELECT id, 'mine' FROM sessions; UPDATE messages SET rating = 5;
    INSERT INTO messages_fts (messages_fts) VALUES ('rebuild'); VACUUM;`);
  writeTree(session.reply('An egret').files(), source);
  const config = writeTree({ 'c.toml': '[redact]\nwords = ["heron"]' });
  await update('--config', join(config, 'c.toml'));

  expectSound(query);
  expect(query('SELECT text, rating FROM messages')).toEqual([
    'Moor the ketch|5',
    '潮汐表を直して|5',
    'Perhaps a ⟦redacted:custom⟧|5',
    'An egret|',
  ]);
  expect(query('SELECT count(*) FROM notes; SELECT count(*) FROM titles')).toEqual(['2', '2']);
  expect(query("SELECT title, agent FROM v_conversations_summary WHERE id = 'gone'")).toEqual([
    'Moor the ketch|claude-code',
  ]);
  expect(['ketch', '潮汐', 'egret', 'heron'].flatMap(found)).toEqual([
    'user',
    'user',
    'assistant',
    '',
  ]);
  expect(readFileSync(path).includes('Perhaps a heron')).toBe(false);
});

test('updating makes a missing file, and gives what a new export does', async () => {
  const session = transcript('twice').prompt('List').call('Bash', { command: 'ls' }, '');
  const source = claudeDir(session);
  const { ok } = commandOn(source);
  const updated = database();
  const fresh = database();
  await ok('export', '--all', '-o', updated.path, '--update');
  writeTree(session.call('Read', { file_path: FILE }, 'a').reply('Done').files(), source);
  await ok('export', '--all', '-o', updated.path, '--update');
  await ok('export', '--all', '-o', fresh.path);
  for (const table of ['sessions', 'messages', 'tools', 'usage', 'files', 'artifacts']) {
    const everything = `SELECT * FROM ${table}`;
    expect(updated.query(everything), table).toEqual(fresh.query(everything));
  }
});

test('a file that cannot be updated safely is left as it is', async () => {
  const { run } = commandOn(claudeDir(transcript('any').prompt('Go')));
  const refusing = `
    CREATE TRIGGER no BEFORE INSERT ON messages BEGIN SELECT raise(ABORT, 'Full'); END`;
  const cases = [
    [database('CREATE TABLE sessions (id)').path, /no export of Scrollback/],
    [database(`${FIRST_RELEASE} PRAGMA user_version = 99`).path, /later Scrollback/],
    [database(`${FIRST_RELEASE} CREATE TABLE Files (a)`).path, /used in it: files/],
    [database(`${FIRST_RELEASE} ALTER TABLE tools ADD cause`).path, /used in it: tools.cause/],
    [database(FIRST_RELEASE + refusing).path, /Full/],
    [join(writeTree({ 'a.db': 'Only some words. '.repeat(20) }), 'a.db'), /not a database/],
  ];
  for (const [path, message] of cases) {
    const before = readFileSync(path);
    const { code, stderr } = await run('export', '--all', '-o', path, '--update');
    expect(stderr).toMatch(message);
    expect(code).toBe(6);
    expect(readFileSync(path).equals(before)).toBe(true);
  }
});
