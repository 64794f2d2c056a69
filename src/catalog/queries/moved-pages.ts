import { countValues, ensure, unique } from '../../base/collections.ts';
import type { ProjectFile } from '../../model/file.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import type { Catalog } from '../catalog.ts';
import type { FormerProject } from '../former-projects.ts';
import { respellingsIn } from './file-spellings.ts';
import { fileId } from './files.ts';

/** The former projects whose URLs no project has now. `known` are those that have pages. */
export function movedProjects(catalog: Catalog, known: readonly Project[]): FormerProject[] {
  const taken = new Set(known.map(({ slug }) => slug));
  const moved = new Map<string, FormerProject>();
  for (const former of catalog.formerProjects) {
    if (!taken.has(former.slug)) ensure(moved, former.slug, () => former);
  }
  return [...moved.values()];
}

/** A file's page under an id that an earlier build gave it. */
export interface MovedFile {
  id: string;
  /** Its id today. */
  now: string;
  /** How many changes it may have listed. */
  changes: number;
}

function movedFilesOf(catalog: Catalog, { id, project }: SessionSummary): MovedFile[] {
  const { changes, formerPaths } = catalog.insights(id);
  const moves = catalog.earlierProjectsOf(id);
  const respellings = respellingsIn(catalog, project);
  // In most sessions nothing has moved, and then no id need be worked out.
  if (!moves && formerPaths.length === 0 && respellings.size === 0) return [];

  const earlier = moves ?? { released: project, unlearned: project };
  return countValues(changes.map(({ path }) => path)).flatMap(([path, count]) => {
    const renamed = formerPaths.filter((former) => former.path === path);
    // Some of its changes may have had the path that it has now.
    const ids = [...renamed, { released: path, unlearned: path }].flatMap((former) => [
      fileId(earlier.released.slug, former.released),
      fileId(earlier.unlearned.slug, former.unlearned),
    ]);
    const now = fileId(project.slug, respellings.get(path) ?? path);
    return unique(ids).map((old) => ({ id: old, now, changes: count }));
  });
}

/** The former ids that no file has now. `files` are those that have pages. */
export function movedFiles(catalog: Catalog, files: readonly ProjectFile[]): MovedFile[] {
  const taken = new Set(files.map(({ id }) => id));
  const moved = new Map<string, MovedFile>();
  for (const file of catalog.sessions.flatMap((summary) => movedFilesOf(catalog, summary))) {
    if (taken.has(file.id) || !taken.has(file.now)) continue;
    ensure(moved, file.id, () => ({ ...file, changes: 0 })).changes += file.changes;
  }
  return [...moved.values()];
}
