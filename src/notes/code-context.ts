import { ExitCode, UserError } from '../base/errors.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { codeFolderOf, listedPath, readProjectFile } from '../catalog/queries/project-file.ts';
import { RELEVANCES } from '../config/choices.ts';
import { isChange } from '../insights/file-activity.ts';
import { pathsOf } from '../insights/file-summary.ts';
import type { SessionSummary } from '../model/summary.ts';
import { checkoutAround, pathInCheckout } from './checkout.ts';
import { linesSchema } from './schema.ts';
import { snippetOf, snippetRead } from './snippet.ts';

/** Which code of a session goes into a note. */
export interface CodeChoice {
  /** Each is FILE, FILE:45-67 or FILE:45-67:RELEVANCE. */
  references?: string[];
  /** Whether to list the files that the session explored and changed. The default is true. */
  listsFiles?: boolean;
  /** The folder in which the references were typed. */
  cwd: string;
}

interface WrittenReference {
  file: string;
  lines?: string;
  relevance: string;
  snippet?: string;
  checkout?: string;
}

/** As a note's front matter has it. */
export interface CodeFields {
  files_explored?: string[];
  files_changed?: string[];
  code_refs?: WrittenReference[];
}

/** It holds no colon, except after a Windows drive letter. */
const FILE = String.raw`(?:[A-Za-z]:(?=[\\/]))?[^:]+`;
const LINES = String.raw`\d[\d-]*`;
const RELEVANCE = RELEVANCES.join('|');
/** Such as "src/zone.ts:9-14:supports". Only the file is required. */
const REFERENCE = new RegExp(`^(${FILE})(?::(${LINES}))?(?::(${RELEVANCE}))?$`);

function codeReference(
  catalog: Catalog,
  summary: SessionSummary,
  given: string,
  cwd: string,
): WrittenReference {
  const [, path, range, relevance = 'context'] = REFERENCE.exec(given) ?? [];
  const lines = linesSchema.optional().safeParse(range);
  if (path === undefined || !lines.success) {
    throw new UserError(`"${given}" is not a code reference.`, {
      hint: `Write FILE, FILE:45-67 or FILE:45-67:RELEVANCE, with one of ${RELEVANCES.join(', ')}.`,
      exitCode: ExitCode.Usage,
    });
  }
  const checkout = checkoutAround(cwd, summary);
  const file = checkout
    ? pathInCheckout(path, summary, { checkout, cwd })
    : listedPath(path, summary);
  const folder = checkout ?? codeFolderOf(summary);
  const onDisk = catalog.input.readsProjects ? readProjectFile(folder, file) : undefined;
  const snippet =
    onDisk === undefined
      ? snippetRead(catalog.open(summary.id), file, lines.data)
      : snippetOf(onDisk, lines.data);
  const isFromElsewhere = onDisk !== undefined && folder !== codeFolderOf(summary);
  return {
    file,
    lines: range,
    relevance,
    snippet: snippet || undefined,
    checkout: isFromElsewhere ? folder : undefined,
  };
}

export function codeContextOf(
  catalog: Catalog,
  summary: SessionSummary,
  { references: given, listsFiles = true, cwd }: CodeChoice,
): { fields: CodeFields; warnings: string[] } {
  const { files } = catalog.insights(summary.id);
  const lists = {
    files_explored: pathsOf(files, ({ action }) => action === 'read'),
    files_changed: pathsOf(files, isChange),
  };
  const references = given?.map((one) => codeReference(catalog, summary, one, cwd));
  const bare = given?.filter((_, index) => !references?.[index]?.snippet) ?? [];
  const aboutDisk = catalog.input.readsProjects
    ? ', and they cannot be read from the project. Check the path and the lines.'
    : '. Add --read-projects to take them from the project.';
  const warnings = bare.map(
    (one) => `${one} is kept without a snippet: the session did not read those lines${aboutDisk}`,
  );
  return { fields: { ...(listsFiles ? lists : {}), code_refs: references }, warnings };
}
