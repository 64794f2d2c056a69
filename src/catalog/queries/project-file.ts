import { existsSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { isSecretFile } from '../../agents/homes.ts';
import { projectRelative, type Workplace } from '../../agents/project-paths.ts';
import { linkedWorktreeAt } from '../../archive/sources/linked-worktree.ts';
import { decodeText } from '../../base/decode.ts';
import { isLocalPath } from '../../base/paths.ts';
import { isWithin } from '../../base/safe-path.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Worktree } from '../../model/worktree.ts';

const MAX_FILE_BYTES = 8 * 1024 * 1024;

/**
 * The text of a file inside a project, not yet redacted. Undefined when it is missing, or when a
 * link or `..` leads outside.
 */
export function readProjectFile(project: string, file: string): string | undefined {
  try {
    const path = realpathSync(resolve(project, file));
    if (!isWithin(realpathSync(project), path) || isSecretFile(path)) return undefined;
    const stats = statSync(path);
    if (!stats.isFile() || stats.size >= MAX_FILE_BYTES) return undefined;
    return decodeText(readFileSync(path)).replaceAll('\r\n', '\n');
  } catch {
    return undefined;
  }
}

/** Where a session's code is on disk: in its worktree while that lasts, and then in its project. */
export function codeFolderOf({ worktree, project }: SessionSummary): string {
  const folder = worktree?.folder ?? '';
  return isLocalPath(folder) && existsSync(folder) ? folder : project.path;
}

/** The linked worktree that a folder on this machine lies in. */
export function worktreeAround(folder: string): Worktree | undefined {
  if (existsSync(join(folder, '.git'))) return linkedWorktreeAt(folder);
  const parent = dirname(folder);
  return parent === folder ? undefined : worktreeAround(parent);
}

/** A path that someone typed, as a session lists it. A relative one counts from the project. */
export function listedPath(typed: string, place: Workplace): string {
  return projectRelative(typed, place, place.worktree?.folder).replace(/^\.\//, '');
}
