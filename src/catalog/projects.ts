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
  return { slug: `${readable || 'project'}-${shortHash(path).slice(0, 8)}`, name, path };
}

/** Projects by slug. Namesakes are told apart by as many of their parent folders as it takes. */
export function nameProjects(projects: readonly Project[]): Map<string, Project> {
  const distinct = [...new Map(projects.map((project) => [project.slug, project])).values()];
  const tail = ({ path }: Project, length: number): string =>
    path.split(/[\\/]/).slice(-length).join('/');
  const named = [...groupBy(distinct, ({ name }) => name).values()].flatMap((namesakes) => {
    if (namesakes.length === 1) return namesakes;
    const length = [2, 3, 4].find(
      (count) => new Set(namesakes.map((one) => tail(one, count))).size === namesakes.length,
    );
    return namesakes.map((project) => ({
      ...project,
      name: length ? tail(project, length) : project.path,
    }));
  });
  return new Map(named.map((project) => [project.slug, project]));
}
