import { escapeRegExp } from '../base/text.ts';
import { AGENTS } from './list.ts';

// These paths belong to the machine that wrote a transcript, so `node:path` cannot be used on them.

const WORKTREE_FOLDERS = ['.worktrees', ...AGENTS.flatMap((agent) => agent.worktreeFolders ?? [])];
const SLASH = String.raw`[\\/]`;
const ANY_WORKTREE_FOLDER = WORKTREE_FOLDERS.map(escapeRegExp).join('|').replaceAll('/', SLASH);
/** Where a repository's path ends and that of one of its worktrees goes on. */
const INTO_WORKTREE = new RegExp(`${SLASH}(?:${ANY_WORKTREE_FOLDER})${SLASH}`);
/** A worktree's own folder, at the start of a path from the repository's root. */
const LEADING_WORKTREE = new RegExp(`^(?:${ANY_WORKTREE_FOLDER})/[^/]+(?:/|$)`);
const FILE_SYSTEM_ROOT = /^(?:[A-Za-z]:)?[\\/]?$/;

/** The project that a working directory belongs to. A worktree counts as its repository. */
export function projectPath(cwd: string): string {
  const [repository = cwd] = cwd.split(INTO_WORKTREE, 1);
  return FILE_SYSTEM_ROOT.test(repository) ? repository : repository.replace(/[\\/]$/, '');
}

/** A path from the root of its project, the same in every worktree. One outside it is kept. */
export function projectRelative(path: string, cwd: string | undefined): string {
  if (cwd === undefined) return path;
  const root = projectPath(cwd);
  if (path === root) return '.';
  const isInside = path.startsWith(root) && /[\\/]/.test(path.charAt(root.length));
  if (!isInside) return path;
  const inside = path.slice(root.length + 1).replaceAll('\\', '/');
  return inside.replace(LEADING_WORKTREE, '') || '.';
}
