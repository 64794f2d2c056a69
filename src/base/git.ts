import { execFileSync } from 'node:child_process';
import { dirname } from 'node:path';
import { isoTime } from './time.ts';

export interface LoggedCommit {
  hash: string;
  timestamp?: string;
  subject: string;
}

/** With these, a repository's own settings cannot make git run a program or fetch anything. */
const SAFE_SETTINGS = ['log.showSignature=false', 'core.fsmonitor=false', 'protocol.allow=never'];
export const SAFE_GIT_OPTIONS = SAFE_SETTINGS.flatMap((setting) => ['-c', setting]);
const LOG_FORMAT = '--format=%H %aI %s';
const LOG_LINE = /^(\w+) (\S+) (.*)$/gm;

/** What a command prints. Undefined when git is not installed, or does not trust the folder. */
function askGit(folder: string, command: readonly string[]): string | undefined {
  const options = ['-C', folder, '--no-pager', '--no-optional-locks', ...SAFE_GIT_OPTIONS];
  try {
    return execFileSync('git', [...options, ...command], {
      encoding: 'utf8',
      stdio: ['ignore', 'pipe', 'ignore'],
      timeout: 20_000,
      // A background run has no console, so on Windows git would open one.
      windowsHide: true,
      maxBuffer: 64 * 1024 * 1024,
    });
  } catch {
    return undefined;
  }
}

/** The commits on a repository's branches since a time. None when git cannot tell. */
export function readGitLog(folder: string, since: string): LoggedCommit[] {
  const command = ['log', '--branches', `--since=${since}`, '--max-count=20000', LOG_FORMAT];
  return parseLog(askGit(folder, command));
}

function parseLog(log = ''): LoggedCommit[] {
  return [...log.matchAll(LOG_LINE)].map(([, hash = '', time, subject = '']) => ({
    hash,
    timestamp: isoTime(time),
    subject,
  }));
}

/** The commit that a name such as `HEAD~2` stands for. Undefined when git cannot tell. */
export function readCommit(folder: string, revision: string): LoggedCommit | undefined {
  if (revision.startsWith('-')) return undefined;
  const printed = askGit(folder, ['log', '-1', LOG_FORMAT, `${revision}^{commit}`, '--']);
  return parseLog(printed)[0];
}

/** The tracked files that fit some pathspecs, from a folder. Undefined when git cannot tell. */
export function trackedFiles(folder: string, pathspecs: readonly string[]): string[] | undefined {
  const listing = askGit(folder, ['ls-files', '-z', '--', ...pathspecs]);
  return listing?.split('\0').filter(Boolean);
}

/** One value from a file of git's settings. Undefined when it has none, or git cannot tell. */
export function gitSetting(file: string, key: string): string | undefined {
  return askGit(dirname(file), ['config', '--file', file, '--get', key])?.trim();
}
