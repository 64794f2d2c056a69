import { existsSync } from 'node:fs';
import { unique } from '../../base/collections.ts';
import { baseName, isAtOrBelow, isLocalPath, isRelativePath } from '../../base/paths.ts';
import type { Notice } from '../../model/input.ts';
import { redactValue } from '../../redact/walk.ts';
import type { Catalog } from '../catalog.ts';
import { lostPrompts } from './lost-prompts.ts';

/** Sessions record whole paths, so neither a name nor `~/code` is a folder of theirs. */
function isWholePath(path: string): boolean {
  return !isRelativePath(path) && !path.startsWith('~');
}

function pathsOfNamesakes({ projects }: Catalog, name: string): string[] {
  const folder = baseName(name).toLowerCase();
  return projects
    .map(({ path }) => path)
    .filter((path) => isWholePath(path) && baseName(path).toLowerCase() === folder);
}

/**
 * The entries that have a name where a path was meant. A name is not looked up, because sessions
 * would then move as soon as another project took it. One that no project has is no fault on the
 * right side, where it gathers folders under a name of the user's own.
 */
function namesForPaths(catalog: Catalog): string[] {
  const faults: string[] = [];
  for (const [folder, target] of Object.entries(catalog.settings.join_projects)) {
    if (!isWholePath(folder)) {
      faults.push(`"${folder}" joins nothing. Write the folder's whole path.`);
    }
    const meant = isWholePath(target) ? [] : pathsOfNamesakes(catalog, target);
    if (meant.length > 0) {
      const paths = meant.map((path) => `"${path}"`).join(' or ');
      faults.push(`"${target}" makes a second project of that name. To join them, write ${paths}.`);
    }
  }
  return faults;
}

/** Where sessions started, including those that only the history of prompts still knows. */
async function foldersWorkedIn(catalog: Catalog): Promise<string[]> {
  const ofSessions = catalog.sessions.flatMap(({ cwd, worktree }) => [cwd, worktree?.repository]);
  const lost = await lostPrompts(catalog);
  const ofPrompts = lost.flatMap(({ prompts }) => prompts.map(({ cwd }) => cwd));
  return unique([...ofSessions, ...ofPrompts]).filter((folder) => folder !== undefined);
}

/** The whole paths that no session knows. One that is on this machine may get its first later. */
async function mistypedPaths(catalog: Catalog): Promise<string[]> {
  const { input, settings, policy } = catalog;
  const paths = unique(Object.entries(settings.join_projects).flat()).filter(isWholePath);
  // The sessions that a path is meant for may just not be shown.
  if (paths.length === 0 || input.sample || input.holdsMore) return [];

  const folders = await foldersWorkedIn(catalog);
  const isKnown = (path: string): boolean => {
    const redacted = redactValue(path, policy);
    if (folders.some((folder) => isAtOrBelow(redacted, folder))) return true;
    return isLocalPath(path) && existsSync(path);
  };
  return paths
    .filter((path) => !isKnown(path))
    .map((path) => `No session started in "${path}", and there is no such folder. Is it mistyped?`);
}

/** What seems to be wrong in `join_projects`. */
export async function joinFaults(catalog: Catalog): Promise<Notice[]> {
  const faults = [...namesForPaths(catalog), ...(await mistypedPaths(catalog))];
  return faults.map((message) => ({ path: 'join_projects', message }));
}
