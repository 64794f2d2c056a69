import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { listTree, scratch } from '../support/files.ts';

export const ROOT = join(import.meta.dirname, '../..');

/** Runs a program, and gives what it printed. It throws when the program fails. */
export function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** A git repository of the project as it is now, uncommitted changes included. */
export function repository() {
  const folder = scratch();
  const paths = run(ROOT, 'git', 'ls-files', '-co', '--exclude-standard').trim().split('\n');
  for (const path of paths) {
    if (existsSync(join(ROOT, path))) cpSync(join(ROOT, path), join(folder, path));
  }
  const asSomeone = ['-c', 'user.name=T', '-c', 'user.email=t@example.com'];
  run(folder, 'git', 'init');
  run(folder, 'git', 'add', '.');
  run(folder, 'git', ...asSomeone, 'commit', '-m', 'All');
  return folder;
}

/** Gives the path of the tarball. */
export function pack(project) {
  const folder = scratch();
  run(project, 'npm', 'pack', '--pack-destination', folder);
  return join(folder, listTree(folder)[0]);
}

/** A new folder whose path has all that has been seen to confuse a build. */
export function awkwardFolder(name) {
  const folder = join(scratch(), 'src', 'chunks', 'mes données', name);
  mkdirSync(folder, { recursive: true });
  return folder;
}

export function install(project, ...packages) {
  run(project, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', ...packages);
}
