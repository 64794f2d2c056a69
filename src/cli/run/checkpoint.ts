import type { Catalog } from '../../catalog/catalog.ts';
import { findSession } from '../../catalog/queries/select.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { addCodeContext } from '../../notes/add-context.ts';
import { sessionAround } from '../../notes/checkout.ts';
import type { CodeChoice } from '../../notes/code-context.ts';
import { findNote } from '../../notes/find.ts';
import { loadNotes } from '../../notes/load.ts';
import { saveCheckpoint, type SavedNote } from '../../notes/save.ts';
import type { Context } from '../common/context.ts';
import { recordVersions } from '../common/merge-notes.ts';
import { misuse } from '../common/misuse.ts';
import { exclusively, reading } from '../common/sessions.ts';

interface Flags {
  question?: string;
  thesis?: string;
  confidence?: number;
  reasoning?: string;
  ref?: string[];
  session?: string;
  codeContext: boolean;
  mdx?: boolean;
  addTo?: string;
}

function sessionFor({ machine }: Context, catalog: Catalog, name?: string): SessionSummary {
  return findSession(catalog, name ?? sessionAround(catalog.sessions, machine.cwd)?.id ?? 'last');
}

function codeChoice({ machine }: Context, { ref, codeContext }: Flags): CodeChoice {
  return { references: ref, listsFiles: codeContext, cwd: machine.cwd };
}

function writeNote(context: Context, flags: Flags): Promise<SavedNote> {
  const { question, thesis } = flags;
  if (question === undefined || thesis === undefined) {
    throw misuse(
      `A new note needs ${question === undefined ? '--question' : '--thesis'}.`,
      'Give --question and --thesis, or name an existing note with --add-to.',
    );
  }
  const draft = { ...flags, ...codeChoice(context, flags), question, thesis };
  return reading(context, (catalog) =>
    saveCheckpoint(catalog, sessionFor(context, catalog, flags.session), draft, context.now()),
  );
}

function addToNote(context: Context, name: string, flags: Flags): Promise<SavedNote> {
  return reading(context, (catalog) =>
    exclusively(context, async () => {
      const { notes, faults } = await loadNotes(catalog);
      context.log.notices(faults);
      const note = findNote(notes, name);
      const ofProject = catalog.sessions.find(({ project }) => project.slug === note.project?.slug);
      const own = note.sessions[0] ?? ofProject;
      const summary = sessionFor(context, catalog, flags.session ?? own?.id);
      return addCodeContext(catalog, note, summary, codeChoice(context, flags));
    }),
  );
}

export async function checkpoint(context: Context, flags: Flags): Promise<void> {
  const { out, log } = context;
  const { path, warnings } =
    flags.addTo === undefined
      ? await writeNote(context, flags)
      : await addToNote(context, flags.addTo, flags);
  for (const warning of warnings) log.say('warn', warning);
  await exclusively(context, () => recordVersions(context));
  await out.data({ path }, () => [out.paint(path)]);
}
