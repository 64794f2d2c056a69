import type { Note } from '../../model/note.ts';
import { findNote } from '../../notes/find.ts';
import { loadNotes } from '../../notes/load.ts';
import { noteMarkdown } from '../../notes/note-markdown.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { reading } from '../common/sessions.ts';

function summaryJson({
  slug,
  title,
  thesis,
  confidence,
  created,
  project,
  sessions,
}: Note): object {
  const ids = sessions.map(({ id }) => id);
  return { name: slug, title, thesis, confidence, created, project: project?.path, sessions: ids };
}

function listNotes(context: Context, all: readonly Note[]): Promise<void> {
  const { out, log } = context;
  if (all.length === 0) log.say('info', 'There are no notes. "scrollback checkpoint" writes one.');
  const clock = chosenClock(context);
  const headings = ['Name', 'Written>', 'Project', 'Question'];
  const rows = all.map(({ slug, created, project, title }) => [
    slug,
    clock(created),
    project?.name ?? '',
    title,
  ]);
  return out.data(all.map(summaryJson), () =>
    rows.length > 0 ? out.table({ headings, rows }) : [],
  );
}

function printNote({ out }: Context, note: Note): Promise<void> {
  const { filesExplored, filesChanged, references } = note;
  const markdown = noteMarkdown(note);
  const json = { ...summaryJson(note), filesExplored, filesChanged, references, markdown };
  return out.data(json, () => [out.paint(markdown.trimEnd())]);
}

export async function notes(context: Context, name: string | undefined): Promise<void> {
  const { notes: all, faults } = await reading(context, loadNotes);
  context.log.notices(faults);
  return name === undefined ? listNotes(context, all) : printNote(context, findNote(all, name));
}
