import { spawnSync } from 'node:child_process';
import { existsSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { errorCode, ExitCode, UserError } from '../base/errors.ts';
import type { Machine } from '../config/settings.ts';
import { SITE_MARKER } from '../session/site-urls.ts';

export const PAGES_BRANCH = 'gh-pages';
const REF = `refs/heads/${PAGES_BRANCH}`;

/** Inside a git hook these would point our commands at the user's own repository. */
const REPOSITORY_VARIABLES =
  /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|OBJECT_DIRECTORY|NAMESPACE|PREFIX)$/;
/** The commit names nobody: the user's name and address were masked on every page. */
const NOBODY = {
  GIT_AUTHOR_NAME: 'Scrollback',
  GIT_AUTHOR_EMAIL: '',
  GIT_COMMITTER_NAME: 'Scrollback',
  GIT_COMMITTER_EMAIL: '',
};

/** An address as it may be printed. */
export function withoutCredentials(text: string): string {
  return text.replace(/(https?:\/\/)[^\s/]+@/g, '$1');
}

function git(
  { env }: Machine,
  cwd: string,
  ...args: string[]
): { ok: boolean; out: string; problem: string } {
  const inherited = Object.fromEntries(
    Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)),
  );
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd,
    env: { ...inherited, ...NOBODY },
    encoding: 'utf8',
    maxBuffer: 1 << 28,
  });
  if (errorCode(error) === 'ENOENT')
    throw new UserError('Git is not installed.', {
      hint: 'Install it, and put it on PATH.',
      exitCode: ExitCode.General,
    });
  return { ok: status === 0, out: stdout, problem: withoutCredentials(stderr.trim()) };
}

/** A remote's address, given that, its path, or its name in the repository at hand. */
export function remoteAddress(remote: string, machine: Machine): string {
  const named = git(machine, machine.cwd, 'remote', 'get-url', '--push', '--', remote);
  const address = named.ok ? named.out.trim() : remote;
  const base = named.ok
    ? git(machine, machine.cwd, 'rev-parse', '--show-toplevel').out.trim()
    : machine.cwd;
  if (existsSync(resolve(base, address))) return resolve(base, address);
  if (/^[\w@.-]+:/.test(address) && !address.startsWith('-')) return address;
  throw new UserError(`"${remote}" is not a git remote.`, {
    hint: 'Pass --remote with a URL, a path, or the name of a remote of the repository that you are in.',
    exitCode: ExitCode.NotFound,
  });
}

/**
 * Makes a site the one commit of the remote's Pages branch, so that nothing withdrawn stays in its history. All the work
 * is done in a repository of its own under `scratch`.
 */
export function pushSite(site: string, address: string, scratch: string, machine: Machine): void {
  const repository = join(scratch, 'git');
  const run = (...args: string[]): string => {
    const settings = ['core.autocrlf=false', `core.hooksPath=${join(scratch, 'no-hooks')}`].flatMap(
      (one) => ['-c', one],
    );
    const { ok, out, problem } = git(
      machine,
      site,
      ...settings,
      `--git-dir=${repository}`,
      ...args,
    );
    if (ok) return out;
    throw new UserError(`Git could not publish to ${withoutCredentials(address)}:\n${problem}`, {
      hint: 'Check that "git push" to that remote works, and try again.',
      exitCode: ExitCode.Io,
    });
  };

  run('init', '--quiet', '--bare');
  const [held = ''] = run('ls-remote', '--', address, REF).split('\t');
  if (held) {
    run('fetch', '--quiet', '--depth=1', '--no-tags', '--', address, REF);
    const names = run('ls-tree', '--name-only', held).split('\n');
    if (!names.includes(SITE_MARKER)) {
      throw new UserError(`The remote has a ${PAGES_BRANCH} branch that Scrollback did not make.`, {
        hint: 'Publishing replaces that branch. Use another repository, or delete the branch if you no longer need it.',
        exitCode: ExitCode.Usage,
      });
    }
    if (names.includes('CNAME')) writeFileSync(join(site, 'CNAME'), run('show', `${held}:CNAME`));
  }
  run('--work-tree=.', 'add', '--all', '--force');
  const commit = run(
    'commit-tree',
    '--no-gpg-sign',
    '-m',
    'Publish the site',
    run('write-tree').trim(),
  ).trim();
  run(
    'push',
    '--quiet',
    '--no-follow-tags',
    `--force-with-lease=${REF}:${held}`,
    '--',
    address,
    `${commit}:${REF}`,
  );
}
