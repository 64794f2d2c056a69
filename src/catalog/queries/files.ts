import { compareText, ensure, groupBy } from '../../base/collections.ts';
import { shortHash } from '../../base/hash.ts';
import { isChange } from '../../insights/file-activity.ts';
import { summariseFiles } from '../../insights/file-summary.ts';
import type { SessionInsights } from '../../insights/session-insights.ts';
import type { FileEvent, FileSummary, ProjectFile } from '../../model/file.ts';
import type { ItemLink } from '../../model/item-link.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import type { Catalog } from '../catalog.ts';
import { respellingsIn } from './file-spellings.ts';

/**
 * Things of one kind from many sessions, newest first. What a fork copied is listed once, from its
 * origin.
 */
export function acrossSessions<Kind extends ItemLink>(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  pick: (insights: SessionInsights) => Kind[],
): Kind[] {
  const holders = new Map<string, string>();
  const originsFirst = sessions.toSorted(
    (a, b) =>
      Number(a.forkOf !== undefined) - Number(b.forkOf !== undefined) || compareText(a.id, b.id),
  );
  const found: Kind[] = [];
  for (const { id } of originsFirst) {
    for (const one of pick(catalog.insights(id))) {
      const firstHolder = ensure(holders, one.key, () => id);
      if (firstHolder === id) found.push(one);
    }
  }
  return found.sort((a, b) => compareText(b.timestamp, a.timestamp));
}

export function fileId(projectSlug: string, path: string): string {
  return shortHash(projectSlug, path);
}

export function fileUrl(projectSlug: string, path: string): string {
  return `files/${fileId(projectSlug, path)}/index.html`;
}

/** By path, the calls of one project's sessions that read a whole file, oldest first. */
export function wholeReadsIn(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  project: Project,
): Map<string, FileEvent[]> {
  const own = sessions.filter((session) => session.project.slug === project.slug);
  const reads = acrossSessions(catalog, own, ({ wholeReads }) => wholeReads).reverse();
  const respellings = respellingsIn(catalog, project);
  return groupBy(reads, ({ path }) => respellings.get(path) ?? path);
}

function inProject(file: FileSummary, project: Project): ProjectFile {
  const changes = file.events.filter(isChange).reverse();
  const url = changes.length > 0 ? fileUrl(project.slug, file.path) : undefined;
  return { ...file, project, changes, id: fileId(project.slug, file.path), url };
}

/**
 * Every file that some sessions touched, the most changed first. With `changes`, reads and searches
 * are left out.
 */
export function projectFiles(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  activity: 'files' | 'changes' = 'files',
): ProjectFile[] {
  const byProject = groupBy(sessions, ({ project }) => project.slug);
  const files = [...byProject.values()].flatMap((own) => {
    const project = own[0]?.project;
    const events = acrossSessions(catalog, own, (insights) => insights[activity]);
    if (!project) return [];
    const respellings = respellingsIn(catalog, project);
    return summariseFiles(events, project).map((file) => {
      const path = respellings.get(file.path) ?? file.path;
      return inProject({ ...file, path }, project);
    });
  });
  return files.sort(
    (a, b) =>
      b.changes.length - a.changes.length || compareText(a.path, b.path) || compareText(a.id, b.id),
  );
}
