import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { compareText, unique } from '../base/collections.ts';
import { decodeText } from '../base/decode.ts';
import { errorMessage } from '../base/errors.ts';
import { packagePaths } from '../base/package-paths.ts';
import { isoTime } from '../base/time.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { projectStartedIn } from '../catalog/queries/project-names.ts';
import { sessionsNamed } from '../catalog/queries/select.ts';
import type { Notice } from '../model/input.ts';
import type { Note } from '../model/note.ts';
import type { Project, SessionSummary } from '../model/summary.ts';
import { redactValue } from '../redact/walk.ts';
import { noteUrl } from '../session/site-urls.ts';
import { isFileFault, NOTE_EXTENSION, noteFiles } from './files.ts';
import { freshnessOf } from './freshness.ts';
import { NoteFault } from './schema.ts';
import { noteSlug } from './slug.ts';

export interface Notes {
  /** Newest first. */
  notes: Note[];
  faults: Notice[];
}

export function sessionNamed(catalog: Catalog, prefix: string): SessionSummary | undefined {
  const matches = sessionsNamed(catalog, prefix);
  return matches.length === 1 ? matches[0] : undefined;
}

/** Says of each name that fits no session, or several, why it leads nowhere. */
function namingFaults(catalog: Catalog, names: readonly string[]): string[] {
  return unique(names).flatMap((name) => {
    const { length } = sessionsNamed(catalog, name);
    if (length === 1) return [];
    if (length === 0) return `sessions: no session is named "${name}"`;
    return `sessions: "${name}" matches ${length} sessions. Write more of the id`;
  });
}

/** Sharing a worktree's sessions does not share the notes on the rest of its repository. */
function projectNamedIn(catalog: Catalog, path: string | undefined): Project | undefined {
  if (path === undefined) return undefined;
  const started = projectStartedIn(catalog, path);
  if (started ?? catalog.policy.sharing) return started;
  return catalog.projects.find((project) => project.path === path);
}

async function readNote(
  catalog: Catalog,
  folder: string,
  name: string,
  report: (message: string) => void,
): Promise<Note | undefined> {
  const { parseNote } = await import('./parse.ts');
  const source = decodeText(readFileSync(join(folder, name)));
  if (/^[\s-]*$/.test(source)) throw new NoteFault('body', 'the note is empty');
  const raw = await parseNote(name, source);
  const note = redactValue({ ...raw, stem: name.replace(NOTE_EXTENSION, '') }, catalog.policy);
  const sessions = note.sessions.flatMap((prefix) => sessionNamed(catalog, prefix) ?? []);
  const [session] = sessions;
  const project = session?.project ?? projectNamedIn(catalog, note.project);

  // A shared note on a session or project that was not chosen would give it away.
  const lacksSession = sessions.length < note.sessions.length;
  const lacksProject = note.project !== undefined && !project;
  if (catalog.policy.sharing && (lacksSession || lacksProject)) return undefined;
  if (catalog.input.isLimited) {
    const quotesHidden = note.blocks.some(
      (block) => block.kind === 'turn' && !sessionNamed(catalog, block.session),
    );
    if (lacksSession || quotesHidden || !project) return undefined;
  }

  const quoted = note.blocks.flatMap((block) => (block.kind === 'turn' ? block.session : []));
  // A shared site lacks most sessions by choice.
  if (!catalog.policy.sharing) namingFaults(catalog, [...note.sessions, ...quoted]).forEach(report);

  const created = isoTime(note.created);
  const slug = noteSlug(name, raw.question, catalog.policy);
  return {
    slug,
    url: noteUrl(slug),
    title: note.question ?? note.title ?? note.stem,
    thesis: note.thesis,
    confidence: note.confidence,
    created,
    project,
    sessions: sessions.map(({ id, title }) => ({ id, title })),
    filesExplored: note.files_explored,
    filesChanged: note.files_changed,
    references: note.code_refs.map(({ checkout: _checkout, ...reference }, position) => ({
      ...reference,
      // The file on disk is not redacted, so it is compared with the snippet as it was written.
      ...freshnessOf(raw.code_refs[position] ?? reference, catalog, { project, created, session }),
    })),
    blocks: note.blocks,
  };
}

/** Reads the user's notes. A faulty one is reported and left out. */
export async function loadNotes(catalog: Catalog): Promise<Notes> {
  const result: Notes = { notes: [], faults: [] };
  if (catalog.policy.sharing?.notes === false) return result;
  const folder = catalog.input.sample ? packagePaths.sampleNotes : catalog.settings.notes_dir;
  for (const name of noteFiles(folder)) {
    const report = (message: string): void => {
      result.faults.push({ path: join(folder, name), message });
    };
    try {
      const note = await readNote(catalog, folder, name, report);
      if (note) result.notes.push(note);
    } catch (error) {
      if (!isFileFault(error)) throw error;
      report(redactValue(errorMessage(error), catalog.policy));
    }
  }
  result.notes.sort((a, b) => compareText(b.created, a.created));
  return result;
}
