import { existsSync } from 'node:fs';
import { isAbsolute, join, relative, resolve } from 'node:path';
import { isSamePath } from '../base/paths.ts';
import { isWithin } from '../base/safe-path.ts';
import { listedPath, worktreeAround } from '../catalog/queries/project-file.ts';
import { latestIn } from '../catalog/queries/select.ts';
import type { SessionSummary } from '../model/summary.ts';

/** The latest session of the worktree that a folder lies in, or else of its project. */
export function sessionAround(
  sessions: readonly SessionSummary[],
  cwd: string,
): SessionSummary | undefined {
  const here = worktreeAround(cwd);
  if (!here) return latestIn(sessions, cwd);
  const own = sessions.find(({ worktree }) => worktree && isSamePath(worktree.folder, here.folder));
  return own ?? latestIn(sessions, cwd) ?? latestIn(sessions, here.repository);
}

/** The checkout of a session's project in which a folder lies, if it lies in one. */
export function checkoutAround(cwd: string, { project }: SessionSummary): string | undefined {
  if (project.path === '') return undefined;
  const worktree = worktreeAround(cwd);
  if (worktree && isWithin(worktree.repository, project.path)) {
    const isOwnProject = isWithin(worktree.folder, project.path);
    // A project may be one folder of a repository, and is then the same folder of a worktree.
    const inWorktree = join(worktree.folder, relative(worktree.repository, project.path));
    return isOwnProject ? project.path : inWorktree;
  }
  return isWithin(project.path, cwd) ? project.path : undefined;
}

/**
 * A path that was typed in a checkout, from the root of that. `./a.ts` and `../a.ts` count from the
 * current folder, and so does a bare `a.ts` that exists there and not at the root.
 */
export function pathInCheckout(
  typed: string,
  summary: SessionSummary,
  { checkout, cwd }: { checkout: string; cwd: string },
): string {
  const fromHere = resolve(cwd, typed);
  const isExplicit = isAbsolute(typed) || /^\.\.?[\\/]/.test(typed);
  const isOnlyHere = existsSync(fromHere) && !existsSync(resolve(checkout, typed));
  if (!isExplicit && !isOnlyHere) return listedPath(typed, summary);
  if (!isWithin(checkout, fromHere)) return listedPath(fromHere, summary);
  return relative(checkout, fromHere).replaceAll('\\', '/');
}
