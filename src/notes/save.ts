import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { errorCode, errorMessage, ExitCode, UserError } from '../base/errors.ts';
import { OWNER_ONLY } from '../base/file-modes.ts';
import type { Catalog } from '../catalog/catalog.ts';
import type { SessionSummary } from '../model/summary.ts';
import { redactValue } from '../redact/walk.ts';
import { type CodeChoice, codeContextOf } from './code-context.ts';
import { parseNote } from './parse.ts';
import { noteSlug, wordsForName } from './slug.ts';

export interface Checkpoint extends CodeChoice {
  question: string;
  thesis: string;
  /** From 0 to 1. */
  confidence?: number;
  /** Markdown. */
  reasoning?: string;
  mdx?: boolean;
}

export interface SavedNote {
  path: string;
  /** `findNote` finds it by this. */
  slug: string;
  warnings: string[];
}

/** Writes under the first name that is free, even if another process is writing too. */
function writeNew(folder: string, stem: string, extension: string, text: string): string {
  mkdirSync(folder, { recursive: true, mode: OWNER_ONLY.folder });
  for (let number = 1; ; number++) {
    const suffix = number > 1 ? `-${number}` : '';
    const name = `${stem}${suffix}.${extension}`;
    try {
      writeFileSync(join(folder, name), text, { flag: 'wx' });
      return name;
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
  }
}

/** Writes a new note on a session. It takes no lock, and leaves the ledger of versions alone. */
export async function saveCheckpoint(
  catalog: Catalog,
  summary: SessionSummary,
  checkpoint: Checkpoint,
  now: number,
): Promise<SavedNote> {
  const { question, thesis, confidence, reasoning = '', mdx } = checkpoint;
  if (question.trim() === '' || thesis.trim() === '') {
    throw new UserError(`The note's ${question.trim() === '' ? 'question' : 'thesis'} is empty.`, {
      hint: 'Say what you wanted to know, and what you concluded.',
      exitCode: ExitCode.Usage,
    });
  }
  const created = new Date(now).toISOString();
  const { fields, warnings } = codeContextOf(catalog, summary, checkpoint);
  const frontMatter = {
    question,
    thesis,
    confidence,
    created,
    project: summary.project.path,
    sessions: [summary.id],
    ...fields,
  };

  const text = `---\n${stringify(frontMatter, { lineWidth: 0 })}---\n\n${reasoning}\n`;
  const extension = mdx ? 'mdx' : 'md';
  await parseNote(`note.${extension}`, text).catch((error: unknown) => {
    throw new UserError(`That note could not be read back (${errorMessage(error)}).`, {
      hint: mdx ? 'Mend --reasoning, or drop --mdx.' : 'Mend that field.',
      exitCode: ExitCode.Usage,
    });
  });
  const folder = catalog.settings.notes_dir;
  const stem = `${created.slice(0, 10)}-${wordsForName(redactValue(question, catalog.policy))}`;
  const name = writeNew(folder, stem, extension, text);
  return { path: join(folder, name), slug: noteSlug(name, question, catalog.policy), warnings };
}
