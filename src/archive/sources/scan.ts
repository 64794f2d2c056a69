import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import {
  classify,
  CLAUDE_DIRECTORY_FOLDERS,
  CLAUDE_DIRECTORY_RULES,
  LOOSE_RULES,
  PROJECT_FOLDERS,
  PROJECT_RULES,
  TRANSCRIPT_RULES,
} from '../../agents/claude-code/layout.ts';
import { bytesOnDisk } from '../../agents/shared/stored.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { SITE_MARKER } from '../../session/site-urls.ts';
import { type Scan, walk } from './walk.ts';

const CREDENTIALS = '.credentials.json';
const CLAUDE_DIRECTORY_MARKS = [
  'projects',
  'shell-snapshots',
  'statsig',
  'history.jsonl',
  CREDENTIALS,
];

function isClaudeDirectory(folder: string): boolean {
  return (
    basename(folder) === '.claude' ||
    CLAUDE_DIRECTORY_MARKS.some((mark) => existsSync(join(folder, mark)))
  );
}

export function hasCredentials(source: string): boolean {
  return existsSync(join(source, CREDENTIALS));
}

function joined(scans: readonly Scan[]): Scan {
  return {
    files: scans.flatMap(({ files }) => files),
    notices: scans.flatMap(({ notices }) => notices),
  };
}

function scanClaudeDirectory(root: string): Scan {
  return joined([
    walk({
      root,
      rules: CLAUDE_DIRECTORY_RULES,
      enters: (folder) => CLAUDE_DIRECTORY_FOLDERS.test(folder),
    }),
    walk({
      root,
      rules: TRANSCRIPT_RULES,
      enters: () => false,
      takes: (file) => file !== 'history.jsonl',
    }),
    walk({
      root: join(root, 'projects'),
      prefix: 'projects/',
      rules: TRANSCRIPT_RULES,
      enters: () => true,
      mayBeLink: (folder) => !folder.includes('/'),
    }),
  ]);
}

function prefixOf(folder: string): string {
  return basename(folder) === 'projects'
    ? 'projects/'
    : `projects/${basename(folder).replace(/^\.+/, '') || '-'}/`;
}

function scanFolder(root: string): Scan {
  const nested = new Set<string>();
  const scan = walk({
    root,
    prefix: prefixOf(root),
    rules: [...TRANSCRIPT_RULES, ...LOOSE_RULES],
    mayBeLink: (folder) => basename(root) === 'projects' && !folder.includes('/'),
    enters(folder) {
      const path = join(root, folder);
      // A backup may hold whole Claude directories, of which only the allowlist may be read.
      if (isClaudeDirectory(path)) nested.add(path);
      return (
        !nested.has(path) &&
        !existsSync(join(path, SITE_MARKER)) &&
        !/^\.|^node_modules$/.test(basename(folder))
      );
    },
  });
  return joined([scan, ...[...nested].map(scanClaudeDirectory)]);
}

/** One transcript, with the folder of its subagents and tool results. */
function scanFile(path: string): Scan {
  if (/^\.(?:credentials|claude)\.json/i.test(basename(path))) {
    throw new UserError(`${path} holds your account's secrets, and is never read.`, {
      hint: 'Name a transcript, or the Claude directory itself.',
      exitCode: ExitCode.Usage,
    });
  }
  const prefix = prefixOf(dirname(path));
  const name = basename(path);
  const kind = classify(prefix + name, TRANSCRIPT_RULES) ?? { role: 'transcript' as const };
  const file = {
    path,
    relativePath: prefix + name,
    ...kind,
    generations: [bytesOnDisk(path, statSync(path))],
    gone: false,
  };
  const own = kind.sessionId;
  if (!own) return { files: [file], notices: [] };
  const side = walk({
    root: dirname(path),
    prefix,
    rules: TRANSCRIPT_RULES,
    enters: (folder) => folder.split('/')[0] === own,
    // Older subagents lie beside the sessions. Which session they belong to is known only once they are read.
    takes: (other) => other.startsWith(`${own}/`) || other.startsWith('agent-'),
  });
  return { files: [file, ...side.files], notices: side.notices };
}

/** Lists the allowlisted files of a Claude directory, a folder of transcripts or one transcript. */
export function scanSource(root: string): Scan {
  if (!statSync(root).isDirectory()) return scanFile(root);
  return isClaudeDirectory(root) ? scanClaudeDirectory(root) : scanFolder(root);
}

/** Lists the configuration in a folder that sessions worked in. */
export function scanProject(cwd: string): Scan {
  const { files, notices } = walk({
    root: cwd,
    rules: PROJECT_RULES,
    enters: (folder) => PROJECT_FOLDERS.test(folder),
  });
  return { files: files.map((file) => ({ ...file, cwd })), notices };
}
