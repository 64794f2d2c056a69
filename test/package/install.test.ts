import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { listTree, writeTree } from '../support/files.ts';
import { read } from '../support/site.ts';
import { onPosix } from '../support/tools.ts';
import { awkwardFolder, install, pack, repository, ROOT, run } from './packing.ts';

/** Real transcripts to build, when they are at hand. Otherwise the invented ones of the tests. */
const TRANSCRIPTS = process.env.TEST_CORPUS ?? join(ROOT, 'test/cases');

function expectSiteIn(folder) {
  const { conversations } = JSON.parse(read(folder, 'dist/api/v1/conversations.json'));
  expect(conversations.length).toBeGreaterThan(3);
  for (const { url } of conversations) expect(read(folder, 'dist', url)).toContain('</html>');
  expect(read(folder, 'dist/guide.html')).toContain('Reading a session');
  expect(listTree(join(folder, 'dist/search')).length).toBeGreaterThan(4);
}

function expectInstalledToBuild(specifier) {
  const project = writeTree({ 'package.json': '{}' }, awkwardFolder('C# site'));
  install(project, specifier);
  const installed = join(project, 'node_modules');
  run(project, 'chmod', '-R', 'a-w', installed);
  onTestFinished(() => void run(project, 'chmod', '-R', 'u+w', installed));
  // Root can write there all the same, so what the folder holds is compared too.
  const before = listTree(installed);

  const command = join(installed, '.bin/scrollback');
  expect(run(project, command, 'build', '--source', TRANSCRIPTS)).toContain('index.html');
  expectSiteIn(project);
  expect(listTree(installed)).toEqual(before);
  expect(existsSync(join(installed, 'astro'))).toBe(false);
}

onPosix("a clone builds by the README's commands, and its tarball builds without it", () => {
  const clone = awkwardFolder('scrollback');
  run(clone, 'git', 'clone', repository(), '.');
  const [, commands] = /```sh\n([^]*?)```/.exec(read(clone, 'README.md'));
  // The tests are run on their own.
  const building = commands.replace(/^npm test\b.*/m, '');
  expect(run(clone, 'sh', '-ec', building)).toContain('index.html');
  expectSiteIn(clone);

  const tarball = pack(clone);
  rmSync(clone, { recursive: true });
  expectInstalledToBuild(tarball);
});

onPosix('installed from a git URL, it builds and leaves its own folder alone', () => {
  expectInstalledToBuild(`git+${pathToFileURL(repository()).href}`);
});
