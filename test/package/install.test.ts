import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { listTree, scratch, writeTree } from '../support/files.ts';
import { onPosix } from '../support/tools.ts';

const ROOT = join(import.meta.dirname, '../..');
const run = (cwd, program, ...args) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function tarball() {
  const folder = scratch();
  run(ROOT, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, listTree(folder)[0]);
}

function gitUrl() {
  const folder = scratch();
  for (const path of run(ROOT, 'git', 'ls-files', '-co', '--exclude-standard').trim().split('\n')) {
    if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(folder, path));
  }
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'All']])
    run(folder, 'git', '-c', 'user.name=T', '-c', 'user.email=t@example.com', ...args);
  return `git+${pathToFileURL(folder).href}`;
}

onPosix.each([
  ['a tarball', tarball],
  ['a git URL', gitUrl],
])('installed from %s, it builds and leaves its own folder alone', (_name, make) => {
  const project = writeTree({ 'package.json': '{}' });
  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', make());
  const installed = join(project, 'node_modules');
  run(project, 'chmod', '-R', 'a-w', installed);
  onTestFinished(() => void run(project, 'chmod', '-R', 'u+w', installed));
  // Root can write there all the same, so what the folder holds is compared too.
  const before = listTree(installed);

  expect(run(project, join(installed, '.bin/scrollback'), 'build', '--sample')).toContain(
    'index.html',
  );
  expect(listTree(join(project, 'dist/search')).length).toBeGreaterThan(4);
  expect(listTree(installed)).toEqual(before);
  expect(existsSync(join(installed, 'astro'))).toBe(false);
});
