import { projectPath } from '../agents/project-paths.ts';
import { ensure, groupBy, unique } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import {
  baseName,
  isAtOrBelow,
  isSamePath,
  isWindowsPath,
  pathKey,
  usualSpelling,
} from '../base/paths.ts';
import type { Project } from '../model/summary.ts';
import type { Worktree } from '../model/worktree.ts';

export function projectAt(path: string): Project {
  const name = baseName(path);
  const readable = name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 40);
  const hash = shortHash(path).slice(0, 8);
  return { slug: `${readable || 'project'}-${hash}`, name, path };
}

export type Joins = Readonly<Record<string, string>>;

function joinedPath(cwd: string, joins: Joins): string {
  return joinAbove(cwd, joins) ?? projectPath(cwd);
}

/**
 * The folder that decides a session's project. For a worktree that is its repository, unless
 * `joins` names the worktree, on either side.
 */
export function decidingFolder(
  { cwd, worktree }: { cwd?: string; worktree?: Worktree },
  joins: Joins,
): string | undefined {
  if (cwd === undefined || !worktree) return cwd;
  const named = Object.entries(joins).flat();
  const isJoined = (folder: string): boolean =>
    joinAbove(folder, joins) !== undefined ||
    named.some((path) => isSamePath(path, projectPath(folder)));
  return [cwd, worktree.folder].find(isJoined) ?? worktree.repository;
}

/**
 * Gives the project of a working directory. `joins` leads from a folder to the project that it
 * counts as. A project that `folders` spell in several ways takes the first of the usual form,
 * `C:\x`, or else the first. Its URL comes from that spelling.
 */
export function projectFinder(
  joins: Joins,
  folders: readonly string[],
): (cwd: string | undefined) => Project {
  const isUsual = (path: string): boolean => usualSpelling(path) === path;
  const paths = folders.toSorted((a, b) => Number(isUsual(b)) - Number(isUsual(a)));
  const onWindows = groupBy(paths.filter(isWindowsPath), (path) => pathKey(path));
  const projects = new Map<string, Project>();
  return (cwd) => {
    if (cwd === undefined) return { slug: 'unknown', name: 'No project', path: '' };
    return ensure(projects, cwd, () => {
      const path = joinedPath(cwd, joins);
      return projectAt(onWindows.get(pathKey(path, true))?.[0] ?? path);
    });
  };
}

/** The same for some working directories, the oldest first, whose projects are not yet known. */
export function projectFinderFor(
  joins: Joins,
  cwds: readonly string[],
): ReturnType<typeof projectFinder> {
  const folders = unique(cwds).map((cwd) => joinedPath(cwd, joins));
  return projectFinder(joins, folders);
}

/** The project that the nearest of a folder and its parents is joined to. */
function joinAbove(folder: string, joins: Joins): string | undefined {
  const holders = Object.entries(joins).filter(([parent]) => isAtOrBelow(parent, folder));
  const [nearest] = holders.toSorted(([a], [b]) => b.length - a.length);
  // A shell ends a folder's name with a slash as it completes it.
  return nearest?.[1].replace(/(?<=[^\\/:])[\\/]+$/, '');
}

/** Each project once, in the order in which they first appear. */
export function distinctProjects(projects: readonly Project[]): Project[] {
  const bySlug = new Map(projects.map((project) => [project.slug, project]));
  return [...bySlug.values()];
}

function lastFolders(path: string, count: number): string {
  return path.split(/[\\/]/).slice(-count).join('/');
}

/** Two projects called `app` become `work/app` and `home/app`, or longer if need be. */
function toldApart(namesakes: Project[]): Project[] {
  if (namesakes.length === 1) return namesakes;
  for (const count of [2, 3, 4]) {
    const renamed = namesakes.map((one) => ({
      ...one,
      name: lastFolders(one.path, count) || one.name,
    }));
    const names = new Set(renamed.map(({ name }) => name));
    if (names.size === renamed.length) return renamed;
  }
  return namesakes.map((one) => ({ ...one, name: one.path || one.name }));
}

/** Projects by slug, each with a name that no other has. */
export function nameProjects(projects: readonly Project[]): Map<string, Project> {
  const byName = groupBy(distinctProjects(projects), ({ name }) => name);
  const named = [...byName.values()].flatMap(toldApart);
  return new Map(named.map((project) => [project.slug, project]));
}
