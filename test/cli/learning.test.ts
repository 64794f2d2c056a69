import { execFileSync } from 'node:child_process';
import { utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { buildSite, commandOn } from '../support/cli.ts';
import { listTree, writeTree } from '../support/files.ts';
import { everything, read, sessionFiles } from '../support/site.ts';
import { claudeDir, transcript } from '../support/transcript.ts';

test('each change of a config file is a snapshot, and a session knows which was in force', async () => {
  const [early, late] = [
    transcript('early', { start: '2026-01-01T00:00Z' }).prompt('Early'),
    transcript('late').prompt('Late'),
  ];
  const project = writeTree({
    '.mcp.json':
      '{"mcpServers":{"db":{"url":"https://h/plainpath","args":["plainarg"],"headers":{"A":"plainheader"}}}}',
  });
  const source = claudeDir(early, late, transcript('p', { cwd: project }).prompt('In a project'));
  const { ok, json, dataDir } = commandOn(source);
  for (const [day, model] of [
    ['2026-02-01', 'opus'],
    ['2026-04-01', 'haiku'],
  ]) {
    writeTree(
      {
        'settings.json': JSON.stringify({ model, env: { A: 'plainenv' }, hooks: { Stop: [{}] } }),
        'agents/a.md': '---\nname: a\nenv:\n  B: plainyaml\n---\n# Role',
      },
      source,
    );
    utimesSync(join(source, 'settings.json'), new Date(day), new Date(day));
    await ok('capture');
  }
  expect((await json('snapshots', '--session', late.id)).snapshots).toMatchObject([
    { version: 1, metadata: { model: 'opus', hooks: ['Stop'], env: ['A'] } },
  ]);
  expect(await ok('snapshots', 'settings.json', '--diff')).toMatch(
    /- +"model": "opus",\n\+ +"model": "haiku"/,
  );
  expect(await ok('snapshots')).not.toContain('.mcp.json');

  const { out } = await buildSite(['--source', source, '--read-projects', '--no-redact'], {
    dataDir,
  });
  expect(sessionFiles(out, early.id)).toContain('predates');
  expect(sessionFiles(out, late.id)).toMatch(/#v1[^]*Hooks: Stop/);
  expect(read(out, 'config.html')).toContain('.mcp.json');
  expect(everything(out).match(/plain(env|arg|header|path|yaml)/g)).toBeNull();
});

test('a checkpoint holds its files and snippets, and turns stale when the code changes', async () => {
  const project = writeTree({ 'a.ts': 'one\ntwo\nthree\n' });
  const session = transcript('s', { cwd: project })
    .prompt('Study')
    .call('Read', { file_path: join(project, 'a.ts') }, '1\tone\n2\ttwo\n3\tthree');
  const source = claudeDir(
    session.call('Write', { file_path: join(project, 'b.ts'), content: 'b' }, 'ok'),
  );
  const { json, dataDir } = commandOn(source);
  const { path } = await json(
    'checkpoint',
    '--question',
    'How?',
    '--thesis',
    'Thus.',
    '--confidence',
    '80%',
    '--ref',
    'a.ts:2-3:supports',
  );
  expect(read(path)).toMatch(
    /confidence: 0\.8[^]*files_explored:\n +- a\.ts\nfiles_changed:\n +- b\.ts[^]*two\n +three/,
  );
  expect(
    read(
      (await json('checkpoint', '--question', 'How?', '--thesis', 'So.', '--no-code-context')).path,
    ),
  ).not.toContain('files_');

  const flags = ['--source', source, '--read-projects', '--index', 'none'];
  const site = await buildSite(flags, { dataDir });
  expect(read(site.out, 'notes.html')).not.toContain('stale');
  expect(sessionFiles(site.out, session.id)).toContain('notes/');
  writeFileSync(join(project, 'a.ts'), 'one\n2\nthree\n');
  await buildSite(flags, site);
  expect(read(site.out, 'notes.html')).toContain('1 stale reference');
});

test('a note cannot run code, and a faulty one is named while the build goes on', async () => {
  const dataDir = writeTree({
    'notes/a.mdx': '{process.exit(9)}',
    'notes/b.mdx': 'import x from "node:fs"',
    'notes/c.mdx': '<Turn session="x" number={1} />',
    'notes/d.md': '---\nconfidence: 7\n---\n',
    'notes/e.md': '---\nthesis: [\n---\n',
    'notes/good.md': '\uFEFF# Plain note\r\n\r\n<script>x</script>',
  });
  const { out, receipt } = await buildSite(['--source', claudeDir(transcript().prompt('Hi'))], {
    dataDir,
  });
  expect(receipt.notices.map(({ message }) => message)).toEqual(
    [/cannot run code/, /cannot run code/, /text in quotes/, /^confidence:/, /^front matter:/].map(
      (pattern) => expect.stringMatching(pattern),
    ),
  );
  expect(listTree(join(out, 'notes')).map((name) => read(out, 'notes', name))).toEqual([
    expect.stringMatching(/Plain note[^]*&lt;script/),
  ]);
});

test("a repository's log is matched to sessions only where project folders may be read", async () => {
  const project = writeTree({});
  const env = {
    ...process.env,
    GIT_AUTHOR_DATE: '2026-03-02T09:01:00Z',
    GIT_COMMITTER_DATE: '2026-03-02T09:01:00Z',
  };
  for (const args of [['init'], ['commit', '--allow-empty', '-m', 'By hand']])
    execFileSync('git', ['-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args], {
      cwd: project,
      env,
      stdio: 'pipe',
    });
  const session = transcript('s', { cwd: project }).prompt('Commit');
  const { json } = commandOn(
    claudeDir(
      session.call(
        'Bash',
        { command: 'git commit && git push' },
        '[main abc1234] By Claude\nTo github.com:o/r.git',
      ),
    ),
  );
  expect(await json('commits')).toMatchObject([
    { subject: 'By Claude', forgeUrl: 'https://github.com/o/r/commit/abc1234' },
  ]);
  expect((await json('commits', '--read-projects'))[0]).toMatchObject({
    subject: 'By hand',
    evidence: 'log',
    sessionId: session.id,
  });
});
