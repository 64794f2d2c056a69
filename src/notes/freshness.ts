import { existsSync } from 'node:fs';
import { isLocalPath } from '../base/paths.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { codeFolderOf, readProjectFile } from '../catalog/queries/project-file.ts';
import type { NoteReference } from '../model/note.ts';
import type { Project, SessionSummary } from '../model/summary.ts';
import { checkoutAround } from './checkout.ts';
import type { CodeReference } from './schema.ts';

/** Whether a session that ended after a time has changed a file since then. */
function wasChangedAfter(catalog: Catalog, project: Project, file: string, time: string): boolean {
  const isLater = (other: string | undefined): boolean => other !== undefined && other > time;
  return catalog.sessions
    .filter((session) => session.project.slug === project.slug && isLater(session.ended))
    .flatMap(({ id }) => catalog.insights(id).changes)
    .some((change) => change.path === file && isLater(change.timestamp));
}

/** The folder against which a reference is checked. A note may not point outside its project. */
function folderFor(
  { checkout }: CodeReference,
  project: Project,
  session?: SessionSummary,
): string {
  if (!session) return project.path;
  const isThere = checkout !== undefined && isLocalPath(checkout) && existsSync(checkout);
  return (isThere ? checkoutAround(checkout, session) : undefined) ?? codeFolderOf(session);
}

/** Where the project's folder may be read, the code itself decides. Otherwise later edits do. */
export function freshnessOf(
  reference: CodeReference,
  catalog: Catalog,
  { project, created, session }: { project?: Project; created?: string; session?: SessionSummary },
): Pick<NoteReference, 'stale' | 'checked'> {
  const { file, snippet, relevance } = reference;
  if (relevance === 'stale') return { stale: true, checked: false };
  if (!project) return { stale: false, checked: false };
  if (snippet !== undefined && catalog.input.readsProjects) {
    const folder = folderFor(reference, project, session);
    const isHeld = readProjectFile(folder, file)?.includes(snippet.trimEnd()) === true;
    if (existsSync(folder)) return { stale: !isHeld, checked: true };
  }
  const stale = created !== undefined && wasChangedAfter(catalog, project, file, created);
  return { stale, checked: false };
}
