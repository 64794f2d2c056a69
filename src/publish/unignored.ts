import { spawnSync } from 'node:child_process';
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { SAFE_GIT_OPTIONS } from '../base/git.ts';
import { isWithin } from '../base/safe-path.ts';
import { dataPaths } from '../config/locations.ts';
import type { Machine } from '../config/settings.ts';
import type { Notice } from '../model/input.ts';
import { outsideAnyRepository } from './git-command.ts';

/** A rule such as `*.html` covers only one of these, and leaves the site as good as exposed. */
const TELLING_FILES = ['index.html', 'api/v1/conversations.json'];

function workTreeOf(folder: string): string | undefined {
  if (existsSync(join(folder, '.git'))) return folder;
  return dirname(folder) === folder ? undefined : workTreeOf(dirname(folder));
}

/** As `realpath`, for a path of which the end need not exist yet. */
function realPathOf(path: string): string {
  if (existsSync(path)) return realpathSync(path);
  return dirname(path) === path ? path : join(realPathOf(dirname(path)), basename(path));
}

/** The work tree in which `git add` would take any of these files of a folder, if there is one. */
function exposingTree(folder: string, files: string[], { env }: Machine): string | undefined {
  const real = realPathOf(folder);
  const workTree = workTreeOf(real);
  if (workTree === undefined) return undefined;
  const paths = files.map((file) => `./${relative(workTree, join(real, file))}`);
  // A file that is tracked already counts as not ignored, whatever the rules say.
  const args = [...SAFE_GIT_OPTIONS, 'check-ignore', '--', ...paths];
  const { status, stdout } = spawnSync('git', args, {
    cwd: workTree,
    env: outsideAnyRepository(env),
    encoding: 'utf8',
    windowsHide: true,
  });
  // Any other status means that git is missing, or does not take this for a repository.
  if (status !== 0 && status !== 1) return undefined;
  const ignored = stdout.split('\n').filter((line) => line !== '');
  return ignored.length < paths.length ? workTree : undefined;
}

/** A warning, if the archive or the site of a data directory lies where `git add` would take it. */
export function unignoredData(
  dataDir: string,
  machine: Machine,
): { message: string; hint: string }[] {
  const { archive, site } = dataPaths(dataDir);
  const workTree =
    exposingTree(archive, ['any-file'], machine) ?? exposingTree(site, TELLING_FILES, machine);
  // A repository of the data directory, or of a part of it, was made to hold just that.
  if (workTree === undefined || isWithin(realPathOf(dataDir), workTree)) return [];
  const message =
    `${dataDir} is in the git work tree ${workTree}, which does not ignore it, ` +
    'so your unredacted archive and your site could be committed.';
  return [{ message, hint: 'Add it to .gitignore, or keep it elsewhere with --data-dir.' }];
}

/** A warning, if a private site lies where `git add` would take it. */
export function unignoredSite(site: string, machine: Machine): Notice[] {
  const workTree = exposingTree(site, TELLING_FILES, machine);
  if (workTree === undefined) return [];
  const message =
    `This private site is in the git work tree ${workTree}, which does not ignore it, ` +
    'so it could be committed. Add it to .gitignore, or build elsewhere with --out.';
  return [{ path: site, message }];
}
