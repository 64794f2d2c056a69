import {
  appendFileSync,
  cpSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import Database from 'libsql';
import { expect, test } from 'vitest';
import { buildSite, commandOn, commandWith, scrollback } from '../support/cli.ts';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { conversations, everything, read } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

const said = (name, options) =>
  transcript(name, options).prompt(`Ask ${name}`).reply(`Answer ${name}`);
const blobs = (dataDir) =>
  listTree(dataDir)
    .filter((path) => path.endsWith('.gz'))
    .map((path) => join(dataDir, path));
const unpacked = (dataDir) =>
  blobs(dataDir).map((path) => gunzipSync(readFileSync(path)).toString());
const history = (display, fields) =>
  `${JSON.stringify({ display, project: '/home/dev/project', timestamp: 1772000000000, ...fields })}\n`;

test('sessions outlive their source and the cache, and no other source shows them', async () => {
  const source = claudeDir(said('walrus'));
  const site = await buildSite(['--source', source]);
  for (const folder of [source, join(site.dataDir, 'cache')]) rmSync(folder, { recursive: true });
  await buildSite(['--source', source], site);
  expect(conversations(site.out)).toMatchObject([{ title: 'Ask walrus', archivedOnly: true }]);
  const elsewhere = commandOn(claudeDir(said('seal')), site.dataDir);
  expect([
    (await elsewhere.json('list')).length,
    (await elsewhere.json('list', '--all-sources')).length,
  ]).toEqual([1, 2]);
});

test('an append extends a generation, a rewrite begins one, and restore gives the latest', async () => {
  const session = said('one');
  const source = claudeDir(session);
  const { ok, json, run, dataDir } = commandOn(source);
  const [path, start] = [join(source, session.path), session.toString()];
  await ok('capture');
  writeFileSync(path, session.prompt('More').toString());
  expect([(await json('capture')).captured, (await json('capture')).captured]).toEqual([1, 0]);
  const rewritten = `${start}{"half":"writ`;
  writeFileSync(path, rewritten);
  await ok('capture');
  rmSync(path);

  expect(unpacked(dataDir)).toEqual([session.toString(), rewritten]);
  if (process.platform !== 'win32') expect(statSync(blobs(dataDir)[0]).mode & 0o077).toBe(0);
  expect(
    (await json('export', 'last', '-f', 'json')).sessions[0].entries.map(({ text }) => text),
  ).toEqual(['Ask one', 'Answer one', 'More']);
  const to = scratch();
  await ok('restore', 'last', '--to', to);
  expect([read(to, session.path), (await run('restore', 'last', '--to', to)).code]).toEqual([
    rewritten,
    74,
  ]);
});

test('forgetting empties the archive, cache, site and index, for good', async () => {
  const [gone, kept] = [said('zebrafish'), said('kept')];
  const prompts = history('Ask zebrafish', { sessionId: gone.id }) + history('A lost prompt');
  const source = writeTree({ ...gone.files(), ...kept.files(), 'history.jsonl': prompts });
  const site = await buildSite(['--source', source]);
  const { run, ok } = commandOn(source, site.dataDir);
  expect((await run('forget', gone.id)).code).toBe(64);
  await ok('forget', gone.id, '--yes');
  appendFileSync(join(source, 'history.jsonl'), history('A later prompt'));
  await buildSite(['--source', source], site);

  const held = [
    ...unpacked(site.dataDir),
    ...listTree(site.dataDir).map((path) => read(site.dataDir, path)),
  ].join();
  expect((held + everything(site.out)).includes('zebrafish')).toBe(false);
  expect(everything(site.out)).toMatch(
    /A later prompt[^]*A lost prompt|A lost prompt[^]*A later prompt/,
  );
  expect(read(source, gone.path)).toContain('zebrafish');
});

test('a project or an age can be forgotten, by hand or by retention', async () => {
  const source = claudeDir(
    said('a', { cwd: '/a' }),
    said('b', { start: '2024-01-01T00:00Z' }),
    said('c', { start: '2025-06-01T00:00Z' }),
    said('d'),
  );
  const flags = ['--source', source, '--data-dir', scratch()];
  const { json, ok } = commandWith(flags);
  expect((await json('forget', '--older-than', '2025-01-01', '--dry-run')).sessions).toMatchObject([
    { title: 'Ask b' },
  ]);
  await ok('forget', '--project', '/a', '--yes');
  await scrollback([...flags, 'capture'], {
    env: {
      SCROLLBACK_RETENTION_DAYS: '30',
      SOURCE_DATE_EPOCH: String(Date.parse('2026-03-10') / 1000),
    },
  });
  expect(await json('list')).toMatchObject([{ title: 'Ask d' }]);
});

test("another machine's archive is a source, and a shared session is one session", async () => {
  const shared = said('shared');
  const theirs = commandOn(claudeDir(shared, said('theirs')));
  await theirs.ok('capture');
  const { json } = commandOn(claudeDir(shared.prompt('Ours goes on')));
  const listed = await json('list', '--source', theirs.dataDir);
  expect(listed.map(({ messageCount }) => messageCount)).toEqual([3, 2]);
});

test("another version's cache is made again", async () => {
  const { json, dataDir } = commandOn(claudeDir(said('one')));
  mkdirSync(join(dataDir, 'cache'));
  const old = new Database(join(dataDir, 'cache/private.db'));
  old.exec('PRAGMA user_version = 1; CREATE TABLE turns (other TEXT)');
  old.close();
  expect(await json('list')).toMatchObject([{ title: 'Ask one' }]);
});

test('damage is mended or named, and a newer format is refused', async () => {
  const { ok, run, json, dataDir } = commandOn(claudeDir(said('one')));
  await ok('capture');
  await ok('validate');
  for (const name of listTree(join(dataDir, 'cache')))
    writeFileSync(join(dataDir, 'cache', name), 'rubbish'.repeat(999));
  expect(await json('list')).toHaveLength(1);

  const [blob] = blobs(dataDir);
  writeFileSync(blob, Buffer.alloc(statSync(blob).size));
  expect(await run('validate')).toMatchObject({ code: 65, stdout: expect.stringContaining(blob) });
  rmSync(blob);
  await ok('capture');
  await ok('verify');

  writeFileSync(join(dataDir, 'archive/scrollback-archive'), '2\n');
  expect(await run('capture')).toMatchObject({
    code: 65,
    stderr: expect.stringContaining('format 2'),
  });
});

test('an archive, a note and a config of format 1 open whole', async () => {
  const dataDir = scratch();
  cpSync(join(import.meta.dirname, '../fixtures/format-1'), dataDir, { recursive: true });
  const flags = ['--all-sources', '--config', join(dataDir, 'config.toml')];
  await commandWith([...flags, '--data-dir', dataDir]).ok('validate');
  const { out, receipt } = await buildSite(flags, { dataDir });
  expect([receipt.sessions, receipt.notices]).toEqual([1, []]);
  for (const words of [
    'First generation',
    'Appended later',
    'Second generation',
    'Subagent report',
    'Lost prompt',
    'Frozen rule',
    'Frozen thesis',
    'redacted: custom',
  ]) {
    expect(everything(out).includes(words), words).toBe(true);
  }
});
