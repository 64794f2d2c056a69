import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { subfoldersOf } from '../../base/folders.ts';

// Claude Desktop's Cowork gives each task a Claude directory of its own:
//
//   local-agent-mode-sessions/<organisation>/<account>/
//     local_<id>.json    the task's record: its title, and details of the account
//     local_<id>/
//       .claude/
//       audit.jsonl      a log that repeats the transcript
//       uploads/
//
// Some tasks lie one folder deeper, in `agent/`.

export const ROOT = 'local-agent-mode-sessions';
export const AUDIT_LOG = 'audit.jsonl';
export const HOME = '.claude/';
const TASK_PREFIX = 'local_';
/** The most folders that lie between the root and a task. */
export const LEVELS = 3;
/** A task that was copied out of Cowork's folder is still known by its id. */
const IN_COPIED_TASK = /[\\/]local_[\da-f-]{36}[\\/]/i;

export function recordOf(task: string): string {
  return `${task}.json`;
}

/** How many steps below the root a path is, or -1. */
function depthOf(path: string): number {
  return path.split(/[\\/]/).toReversed().indexOf(ROOT);
}

/** The name is not enough, since a user's home folder may be called `local_admin`. */
export function isTask(folder: string): boolean {
  if (!basename(folder).startsWith(TASK_PREFIX)) return false;
  return depthOf(folder) > 0 || [join(folder, AUDIT_LOG), recordOf(folder)].some(existsSync);
}

function isRenamedTask(folder: string): boolean {
  return [AUDIT_LOG, `${HOME}projects`].every((name) => existsSync(join(folder, name)));
}

function tasksBelow(folder: string, levels: number): string[] {
  return subfoldersOf(folder).flatMap((inner) => {
    if (isTask(inner)) return [inner];
    return levels > 0 ? tasksBelow(inner, levels - 1) : [];
  });
}

export function tasksIn(folder: string): string[] | undefined {
  if (isTask(folder) || isRenamedTask(folder)) return [folder];
  if (basename(folder) === '.claude') {
    return isTask(dirname(folder)) ? [dirname(folder)] : undefined;
  }
  // The rest of Desktop's own folder holds its login and its browser's data.
  const isDesktopFolder = ['claude_desktop_config.json', 'Local State'].some((mark) =>
    existsSync(join(folder, mark)),
  );
  const root = join(folder, ROOT);
  if (isDesktopFolder && existsSync(root)) return tasksBelow(root, LEVELS);

  const depth = depthOf(folder);
  const isAboveTasks = depth >= 0 && depth <= LEVELS;
  return isAboveTasks ? tasksBelow(folder, LEVELS - depth) : undefined;
}

export function isInTask(path: string): boolean {
  return depthOf(path) > 0 || IN_COPIED_TASK.test(path);
}
