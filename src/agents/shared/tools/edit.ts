import { countChanges, diffTexts, type Hunk } from '../../../base/diff.ts';
import { formatChanges, plural } from '../../../base/format.ts';
import { languageOfPath } from '../../../base/languages.ts';
import { countLines } from '../../../base/text.ts';
import type { Replacement } from '../../../model/revision.ts';
import type { CallContext, Description } from '../../../session/tools/define.ts';
import { fields } from '../../../session/tools/parts.ts';

type Outcome = Pick<CallContext<unknown>, 'succeeded'>;

export interface Edit {
  path: string;
  replacements?: readonly Replacement[];
  /** The change as the agent recorded it, such as `hunksOfDiff` gives. It is preferred. */
  hunks?: Hunk[];
  /** The whole file as it was, if that was recorded. */
  before?: string;
}

export interface Write {
  path: string;
  content: string;
  /** How it differs from the file that it replaced, if that was recorded. */
  hunks?: Hunk[];
  /** The whole of that file, if it was recorded. Empty when there was none. */
  before?: string;
  isOverwrite?: boolean;
}

/** These have no line numbers, since a replacement does not say where in the file it applies. */
function hunksOfReplacements(replacements: readonly Replacement[]): Hunk[] {
  const hunks = replacements.flatMap(({ before, after }) => diffTexts(before, after));
  return hunks.map(({ lines }) => ({ lines }));
}

/** A change to a part of one file. */
export function describeEdit({ succeeded: applied }: Outcome, edit: Edit): Description {
  const { path, replacements = [] } = edit;
  const hunks = edit.hunks ?? hunksOfReplacements(replacements);
  const changes = countChanges(hunks);
  const language = languageOfPath(path);
  const replacesAll = replacements.some(({ isEverywhere }) => isEverywhere);
  return {
    path,
    note: applied ? formatChanges(changes) : undefined,
    parts: [
      hunks.length > 0 && { kind: 'diff', role: 'input', hunks, language, applied },
      replacesAll && fields({ Replaces: 'every occurrence' }),
    ],
    files: applied ? [{ path, action: 'edit', ...changes }] : [],
    revisions: applied ? [{ path, before: edit.before, replacements, hunks: edit.hunks }] : [],
  };
}

/** A file that was written whole. */
export function describeWrite({ succeeded }: Outcome, write: Write): Description {
  const { path, content, hunks, before, isOverwrite } = write;
  const language = languageOfPath(path);
  const changes = hunks ? countChanges(hunks) : { added: countLines(content), removed: 0 };
  const warning = succeeded ? undefined : 'Not written';
  const note = hunks ? formatChanges(changes) : plural(changes.added, 'line');
  const label = hunks ? 'The whole file' : warning;
  return {
    path,
    note: succeeded ? note : undefined,
    parts: [
      hunks && { kind: 'diff', role: 'input', hunks, language, applied: succeeded },
      { kind: 'code', role: 'input', text: content, language, startLine: 1, label },
    ],
    files: succeeded ? [{ path, action: 'write', ...changes }] : [],
    revisions: succeeded ? [{ path, before, after: content, hunks, isOverwrite }] : [],
  };
}
