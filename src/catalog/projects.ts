import { projectPath } from '../agents/project-paths.ts';
import { groupBy } from '../base/collections.ts';
import { shortHash } from '../base/hash.ts';
import { baseName } from '../base/paths.ts';
import type { Project } from '../model/summary.ts';

/** `joins` leads from a folder to the project that it counts as. */
export function projectOf(
  cwd: string | undefined,
  joins: Readonly<Record<string, string>>,
): Project {
  if (cwd === undefined) return { slug: 'unknown', name: 'No project', path: '' };
  const own = projectPath(cwd);
  const path = Object.hasOwn(joins, own) ? (joins[own] ?? own) : own;
  const name = baseName(path);
  const readable = name
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .replace(/^-|-$/g, '')
    .slice(0, 40);
  const hash = shortHash(path).slice(0, 8);
  return { slug: `${readable || 'project'}-${hash}`, name, path };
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
    const renamed = namesakes.map((one) => ({ ...one, name: lastFolders(one.path, count) }));
    const names = new Set(renamed.map(({ name }) => name));
    if (names.size === renamed.length) return renamed;
  }
  return namesakes.map((one) => ({ ...one, name: one.path }));
}

/** Projects by slug, each with a name that no other has. */
export function nameProjects(projects: readonly Project[]): Map<string, Project> {
  const byName = groupBy(distinctProjects(projects), ({ name }) => name);
  const named = [...byName.values()].flatMap(toldApart);
  return new Map(named.map((project) => [project.slug, project]));
}
