import { spawnSync } from 'node:child_process';
import { errorCode, ExitCode, UserError } from '../base/errors.ts';
import type { Machine } from '../config/settings.ts';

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

export interface GitResult {
  ok: boolean;
  out: string;
  problem: string;
}

export function outsideAnyRepository(env: Machine['env']): Machine['env'] {
  return Object.fromEntries(
    Object.entries(env).filter(([name]) => !REPOSITORY_VARIABLES.test(name)),
  );
}

export function git({ env }: Machine, cwd: string, ...args: string[]): GitResult {
  const { status, stdout, stderr, error } = spawnSync('git', args, {
    cwd,
    env: { ...outsideAnyRepository(env), ...NOBODY, SCROLLBACK_PASSPHRASE: undefined },
    encoding: 'utf8',
    maxBuffer: 256 * 1024 * 1024,
  });
  if (errorCode(error) === 'ENOENT') {
    throw new UserError('Git is not installed.', {
      hint: 'Install it, and put it on PATH.',
      exitCode: ExitCode.General,
    });
  }
  return { ok: status === 0, out: stdout, problem: withoutCredentials(stderr.trim()) };
}
