import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { ExitCode, UserError } from '../../base/errors.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { markFacts } from '../../export/facts.ts';
import { markPath, readMarkFile, writeMarkFile } from '../../marks/files.ts';
import { changeMarks, type MarkChange } from '../../marks/marks.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { includesTag } from '../../model/tags.ts';
import { Ledger } from '../../notes/merge/ledger.ts';
import { recordMarks } from '../../notes/merge/marks.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { readingOne } from '../common/named-sessions.ts';
import { exclusively, inCatalog } from '../common/sessions.ts';
import { drawFacts } from '../terminal/table.ts';

interface Flags {
  star?: boolean;
  unstar?: boolean;
  tag?: string[];
  untag?: string[];
  title?: string | false;
}

/** Undefined when the flags ask for no change. */
function changeOf({ star, unstar, tag = [], untag = [], title }: Flags): MarkChange | undefined {
  if (tag.some((name) => includesTag(untag, name))) {
    throw misuse(
      'The same tag is given to --tag and to --untag.',
      'Drop one of them. Tags that differ only in case are the same.',
    );
  }
  if (!star && !unstar && title === undefined && tag.length + untag.length === 0) return undefined;
  return {
    starred: unstar ? false : star,
    title: title === false ? '' : title,
    add: tag,
    remove: untag,
  };
}

async function write(catalog: Catalog, id: string, change: MarkChange): Promise<void> {
  const folder = catalog.settings.notes_dir;
  const file = await readMarkFile(folder, id);
  if (!('marks' in file)) {
    throw new UserError(`${file.path} cannot be read, so it is left as it is.`, {
      hint: 'Mend it or delete it, and mark the session again.',
      exitCode: ExitCode.Data,
    });
  }
  const marks = changeMarks(file.marks, change, (tag) => catalog.hasAgentTag(id, tag));
  if (isDeepStrictEqual(marks, file.marks)) return;

  const ledger = new Ledger(folder);
  // The file may have been edited by hand since it was last recorded.
  recordMarks(ledger, id, file.marks);
  recordMarks(ledger, id, marks, randomUUID());
  await writeMarkFile(folder, id, file, marks);
  await ledger.save();
}

function show({ out, settings }: Context, summary: SessionSummary): Promise<void> {
  const { id, title, starred, tags } = summary;
  const path = markPath(settings.notes_dir, id);
  const facts = drawFacts([['Session', id], ...markFacts(summary)], out.paint);
  return out.data({ id, title, starred, tags, path }, () => [out.paint(title, 'bold'), ...facts]);
}

export async function mark(context: Context, name: string, flags: Flags): Promise<void> {
  const change = changeOf(flags);
  if (context.options.sample) {
    throw misuse('The sample cannot be marked.', 'Drop --sample, and name a session of your own.');
  }
  const { input, summary } = await readingOne(context, name, async (catalog, named) => {
    const absent = flags.untag?.filter((tag) => !catalog.hasTag(named.id, tag)) ?? [];
    if (change) await exclusively(context, () => write(catalog, named.id, change));
    for (const tag of absent) context.log.say('warn', `The session has no tag "${tag}".`);
    return { input: catalog.input, summary: named };
  });
  // What is shown comes through the catalog, so it is redacted and has the agent's tags.
  const marked = await inCatalog(context, input, (catalog) => catalog.summary(summary.id));
  await show(context, marked ?? summary);
}
