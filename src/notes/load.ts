import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { compareText } from '../base/collections.ts';
import { decodeText } from '../base/decode.ts';
import { errorCode, errorMessage } from '../base/errors.ts';
import { shortHash } from '../base/hash.ts';
import { packagePaths } from '../base/package-paths.ts';
import { isoTime } from '../base/time.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { readProjectFile } from '../catalog/queries/project-file.ts';
import { sessionsNamed } from '../catalog/queries/select.ts';
import { isChange } from '../insights/file-activity.ts';
import type { Notice } from '../model/input.ts';
import type { Project, SessionSummary } from '../model/summary.ts';
import { redactValue } from '../redact/walk.ts';
import { noteUrl } from '../session/site-urls.ts';
import { type CodeReference, type FrontMatter, type NoteBlock, NoteFault } from './schema.ts';

export interface Note extends Omit<FrontMatter, 'sessions' | 'project' | 'code_refs'> {
  slug: string;
  url: string;
  title: string;
  project?: Project;
  /** Those of its sessions that the catalog lists. */
  sessions: { id: string; title: string }[];
  references: (CodeReference & { stale: boolean })[];
  blocks: NoteBlock[];
}

export interface Notes {
  /** Newest first. */
  notes: Note[];
  faults: Notice[];
}

export function sessionNamed(catalog: Catalog, prefix: string): SessionSummary | undefined {
  const matches = sessionsNamed(catalog, prefix);
  return matches.length === 1 ? matches[0] : undefined;
}

/** The code itself decides where it may be read. Otherwise a later edit in any session does. */
function isStale(
  { file, snippet, relevance }: CodeReference,
  catalog: Catalog,
  project?: Project,
  created?: string,
): boolean {
  if (relevance === 'stale' || !project) return relevance === 'stale';
  if (snippet !== undefined && catalog.input.readsProjects && existsSync(project.path)) {
    return readProjectFile(project.path, file)?.includes(snippet.trimEnd()) !== true;
  }
  const later = catalog.sessions.filter(
    (session) => session.project.slug === project.slug && (session.ended ?? '') > (created ?? '9'),
  );
  return later.some(({ id }) =>
    catalog
      .insights(id)
      .files.some(
        (event) =>
          event.path === file && isChange(event) && (event.timestamp ?? '') > (created ?? '9'),
      ),
  );
}

async function readNote(catalog: Catalog, folder: string, name: string): Promise<Note | undefined> {
  const { parseNote } = await import('./parse.ts');
  const raw = await parseNote(name, decodeText(readFileSync(join(folder, name))));
  const {
    sessions: named,
    project: path,
    code_refs: references,
    stem,
    ...note
  } = redactValue({ ...raw, stem: name.replace(/\.mdx?$/i, '') }, catalog.policy);
  const sessions = named.flatMap((prefix) => sessionNamed(catalog, prefix) ?? []);
  const project = sessions[0]?.project ?? catalog.projects.find((one) => one.path === path);
  // A note on a session or project that was not chosen would give it away.
  if (
    catalog.policy.sharing &&
    (sessions.length < named.length || (path !== undefined && !project))
  )
    return undefined;
  const created = isoTime(note.created);
  const slug = `${stem
    .toLowerCase()
    .replace(/[^a-z0-9]+/g, '-')
    .slice(0, 60)}-${shortHash(name).slice(0, 6)}`;
  return {
    ...note,
    slug,
    url: noteUrl(slug),
    title: note.question ?? note.title ?? stem,
    created,
    project,
    sessions: sessions.map(({ id, title }) => ({ id, title })),
    references: references.map((reference, position) => ({
      ...reference,
      stale: isStale(raw.code_refs[position] ?? reference, catalog, project, created),
    })),
  };
}

/** Reads the user's notes. A faulty one is reported and left out. */
export async function loadNotes(catalog: Catalog): Promise<Notes> {
  const folder = catalog.input.sample ? packagePaths.sampleNotes : catalog.settings.notes_dir;
  const result: Notes = { notes: [], faults: [] };
  if (
    catalog.policy.sharing?.notes === false ||
    !statSync(folder, { throwIfNoEntry: false })?.isDirectory()
  )
    return result;
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter(
    (name) => /\.mdx?$/i.test(name) && !/(?:^|[\\/])\./.test(name),
  );
  for (const name of names.sort()) {
    try {
      const note = await readNote(catalog, folder, name);
      if (note) result.notes.push(note);
    } catch (error) {
      if (!(error instanceof NoteFault) && !errorCode(error)?.startsWith('E')) throw error;
      result.faults.push({
        path: join(folder, name),
        message: redactValue(errorMessage(error), catalog.policy),
      });
    }
  }
  result.notes.sort((a, b) => compareText(b.created, a.created));
  return result;
}
