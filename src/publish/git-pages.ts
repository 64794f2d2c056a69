import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ExitCode, UserError } from '../base/errors.ts';
import type { Machine } from '../config/settings.ts';
import type { Notice } from '../model/input.ts';
import { SITE_MARKER } from '../session/site-urls.ts';
import { readMarker } from '../site/build/output.ts';
import { copySite, obstacleNotices, SiteFolder } from '../site/build/site-folder.ts';
import { git, type GitResult, withoutCredentials } from './git-command.ts';
import { asVariables, parseSettings, pushSettings, REMOTE } from './push-settings.ts';

export const PAGES_BRANCH = 'gh-pages';
const REF = `refs/heads/${PAGES_BRANCH}`;

/** `remote` is a URL, a path, or the name of a remote of the repository that the user is in. */
export function remoteAddress(remote: string, machine: Machine): string {
  let address = remote;
  let base = machine.cwd;
  const named = git(machine, machine.cwd, 'remote', 'get-url', '--push', '--', remote);
  if (named.ok) {
    address = named.out.trim();
    base = git(machine, machine.cwd, 'rev-parse', '--show-toplevel').out.trim();
  }

  const path = resolve(base, address);
  if (existsSync(path)) return path;
  const isUrl = /^[\w@.-]+:/.test(address) && !address.startsWith('-');
  if (isUrl) return address;
  throw new UserError(`"${remote}" is not a git remote.`, {
    hint:
      'Pass --remote with a URL, a path, ' +
      'or the name of a remote of the repository that you are in.',
    exitCode: ExitCode.NotFound,
  });
}

/** No attribute of the user's may convert a file's bytes, or hand them to a filter such as LFS. */
const BYTES_AS_THEY_ARE = '* -text -filter -ident -working-tree-encoding\n';

/** The remote's Pages branch, checked out in a temporary repository under `scratch`. */
export class PagesBranch {
  /** Holds the branch's files. It is empty if there is no branch yet. */
  readonly folder: string;
  readonly #address: string;
  readonly #options: string[];
  /** The user's settings may name files relative to their repository, so git is run from there. */
  readonly #cwd: string;
  readonly #machine: Machine;
  /** The hash of the branch's commit, or nothing. */
  readonly #published: string;

  /** Fetches the branch, and refuses one that is not ours. */
  constructor(target: { remote: string; address: string }, scratch: string, machine: Machine) {
    const repository = join(scratch, 'git');
    this.folder = join(scratch, 'branch');
    this.#address = target.address;
    this.#options = [
      '-c',
      `core.hooksPath=${join(scratch, 'no-hooks')}`,
      `--git-dir=${repository}`,
    ];
    this.#cwd = git(machine, machine.cwd, 'rev-parse', '--show-toplevel').out.trim() || machine.cwd;
    this.#machine = machine;

    mkdirSync(this.folder);
    this.#run('init', '--quiet', '--bare', '--template=');
    mkdirSync(join(repository, 'info'), { recursive: true });
    writeFileSync(join(repository, 'info', 'attributes'), BYTES_AS_THEY_ARE);

    const users = parseSettings(git(machine, machine.cwd, 'config', '--list', '-z').out);
    const everywhere = parseSettings(this.#run('config', '--list', '-z'));
    const settings = pushSettings(users, everywhere, target);
    const variables = asVariables(settings, Number(machine.env.GIT_CONFIG_COUNT ?? 0));
    this.#machine = { ...machine, env: { ...machine.env, ...variables } };

    const [published = ''] = this.#run('ls-remote', REMOTE, REF).split('\t');
    this.#published = published;
    if (published) this.#checkOut();
  }

  get isEncrypted(): boolean {
    return this.#published !== '' && readMarker(this.folder).visibility === 'encrypted';
  }

  /**
   * Makes a site the branch's only commit, so that nothing withdrawn stays in its history. Files
   * that the user added are kept, and it gives a notice for each that is in the way of the site's.
   */
  push(site: string, now: number): Notice[] {
    const { obstacles } = copySite(site, new SiteFolder(this.folder, readMarker(site).visibility));
    const notices = obstacleNotices(PAGES_BRANCH, obstacles);
    this.#runOnFiles('add', '--all', '--force');
    const tree = this.#run('write-tree').trim();
    // The branch may be just this already. A commit with a parent is replaced, to drop its history.
    const held = this.#published && this.#run('cat-file', 'commit', this.#published);
    if (held.startsWith(`tree ${tree}\nauthor `)) return notices;

    const commit = this.#commit(tree, now);
    // The push fails if the branch has changed since it was fetched.
    const lease = `--force-with-lease=${REF}:${this.#published}`;
    // A signed push would name the user, and GitHub accepts none.
    const plainly = ['--no-signed', '--no-follow-tags', '--recurse-submodules=no'];
    this.#run('push', '--quiet', ...plainly, lease, REMOTE, `${commit}:${REF}`);
    return notices;
  }

  #checkOut(): void {
    this.#run('fetch', '--quiet', '--depth=1', '--no-tags', '--no-recurse-submodules', REMOTE, REF);
    const names = this.#run('ls-tree', '--name-only', this.#published).split('\n');
    if (!names.includes(SITE_MARKER)) {
      throw new UserError(`The remote has a ${PAGES_BRANCH} branch that Scrollback did not make.`, {
        hint:
          'Publishing replaces that branch. ' +
          'Use another repository, or delete the branch if you no longer need it.',
        exitCode: ExitCode.Usage,
      });
    }
    this.#runOnFiles('read-tree', '--reset', '-u', this.#published);
  }

  /** The time is in UTC, since a time zone tells where the user is. */
  #commit(tree: string, now: number): string {
    const date = `@${Math.floor(now / 1000)} +0000`;
    const env = { ...this.#machine.env, GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date };
    const args = ['commit-tree', '--no-gpg-sign', '-m', 'Publish the site', tree];
    return this.#output(
      git({ ...this.#machine, env }, this.#cwd, ...this.#options, ...args),
    ).trim();
  }

  #run(...args: string[]): string {
    return this.#output(git(this.#machine, this.#cwd, ...this.#options, ...args));
  }

  #runOnFiles(...args: string[]): string {
    return this.#output(
      git(this.#machine, this.folder, ...this.#options, '--work-tree=.', ...args),
    );
  }

  #output({ ok, out, problem }: GitResult): string {
    if (ok) return out;
    const address = withoutCredentials(this.#address);
    throw new UserError(`Git could not publish to ${address}:\n${problem}`, {
      hint: 'Check that "git push" to that remote works, and try again.',
      exitCode: ExitCode.Io,
    });
  }
}
