import { baseName, isRelativePath } from '../../base/paths.ts';
import type { Notice } from '../../model/input.ts';
import type { Catalog } from '../catalog.ts';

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
 * The entries of `join_projects` that have a name where a path was meant. A name is not looked up,
 * because sessions would then move as soon as another project took it. One that no project has is
 * no fault on the right side, where it gathers folders under a name of the user's own.
 */
export function joinFaults(catalog: Catalog): Notice[] {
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
  return faults.map((message) => ({ path: 'join_projects', message }));
}
