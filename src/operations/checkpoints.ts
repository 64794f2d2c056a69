import { findProjects } from '../catalog/queries/project-names.ts';
import { findSession } from '../catalog/queries/select.ts';
import type { Note } from '../model/note.ts';
import type { SessionSummary } from '../model/summary.ts';
import { sessionAround } from '../notes/checkout.ts';
import { findNote } from '../notes/find.ts';
import { loadNotes } from '../notes/load.ts';
import { type Checkpoint, saveCheckpoint, type SavedNote } from '../notes/save.ts';
import type { Scope } from './scope.ts';

interface NoteFilter {
  project?: string;
  session?: string;
}

/** Newest first. */
export async function listCheckpoints(scope: Scope, wanted: NoteFilter): Promise<Note[]> {
  const { catalog } = scope;
  let { notes } = await loadNotes(catalog);
  if (wanted.project !== undefined) {
    const slugs = findProjects(catalog, wanted.project, scope).map(({ slug }) => slug);
    notes = notes.filter(({ project }) => project && slugs.includes(project.slug));
  }
  if (wanted.session !== undefined) {
    const { id } = findSession(catalog, wanted.session);
    notes = notes.filter(({ sessions }) => sessions.some((session) => session.id === id));
  }
  return notes;
}

export async function getCheckpoint(scope: Scope, name: string, among: NoteFilter): Promise<Note> {
  return findNote(await listCheckpoints(scope, among), name);
}

/** Without a name, the note is on the latest session of the current project, or else of all. */
export async function addCheckpoint(
  { catalog, cwd, now }: Scope,
  sessionName: string | undefined,
  checkpoint: Omit<Checkpoint, 'cwd'>,
): Promise<SavedNote & { session: SessionSummary }> {
  const name = sessionName ?? sessionAround(catalog.sessions, cwd)?.id ?? 'last';
  const session = findSession(catalog, name);
  return { ...(await saveCheckpoint(catalog, session, { ...checkpoint, cwd }, now)), session };
}
