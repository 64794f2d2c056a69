import { groupBy } from '../../../base/collections.ts';
import { countChanges, type Hunk, sideOf } from '../../../base/diff.ts';
import { formatChanges, plural } from '../../../base/format.ts';
import { languageOfPath } from '../../../base/languages.ts';
import type { FileTouch } from '../../../model/file.ts';
import type { Part } from '../../../model/parts.ts';
import type { Revision } from '../../../model/revision.ts';
import type { CallContext, Description } from '../../../session/tools/define.ts';

export type ChangeContext = Pick<CallContext<unknown>, 'succeeded' | 'relative'>;

/** What a patch or a diff does to one file. */
export interface ChangedFile {
  path: string;
  action: 'add' | 'delete' | 'update';
  movedTo?: string;
  /** A deletion often has none. */
  hunks: Hunk[];
}

const REMARKS = { add: 'new file', delete: 'deleted', update: undefined };

function finalPath({ path, movedTo }: ChangedFile): string {
  return movedTo ?? path;
}

/** A patch may name a file twice, as when it deletes it and then adds it anew. */
function joinedByFile(groups: readonly ChangedFile[][]): ChangedFile[] {
  return groups.map((group) =>
    group.reduce((earlier, later) => ({
      ...earlier,
      action: later.action === 'update' ? earlier.action : later.action,
      hunks: [...earlier.hunks, ...later.hunks],
    })),
  );
}

function partOf(changed: ChangedFile, context: ChangeContext, isAlone: boolean): Part {
  const { path, action, movedTo, hunks } = changed;
  const { relative, succeeded: applied } = context;
  const file = relative(finalPath(changed));
  const remark = movedTo === undefined ? REMARKS[action] : `moved from ${relative(path)}`;
  if (hunks.length === 0) {
    return { kind: 'files', role: 'input', file, files: [{ path: file, note: remark }] };
  }
  // The call's own row names a file that is alone.
  const name = isAlone ? undefined : file;
  const label = remark ? `${file} (${remark})` : name;
  const language = languageOfPath(file);
  return { kind: 'diff', role: 'input', file, label, hunks, language, applied };
}

function touchOf(changed: ChangedFile): FileTouch {
  const action = changed.action === 'add' ? 'write' : 'edit';
  return { path: finalPath(changed), action, ...countChanges(changed.hunks) };
}

/** `sections` are those of a patch that name one file. */
function revisionOf(sections: readonly ChangedFile[]): Revision | [] {
  const last = sections.at(-1);
  if (!last) return [];
  const { action, hunks, movedTo } = last;
  const path = finalPath(last);
  if (action === 'delete') return { path, endsHistory: true };
  if (action === 'add') {
    const lines = hunks.flatMap((hunk) => sideOf(hunk, 'after'));
    return { path, after: lines.map((line) => `${line}\n`).join('') };
  }
  return sections.length > 1 ? { path } : { path, hunks, endsHistory: movedTo !== undefined };
}

/** A call that changes any number of files. Each has its own diff, also in its history. */
export function describeChangedFiles(
  context: ChangeContext,
  changed: readonly ChangedFile[],
): Description {
  const groups = [...groupBy(changed, (file) => context.relative(finalPath(file))).values()];
  const files = joinedByFile(groups);
  const paths = files.map(finalPath);
  const isAlone = files.length === 1;
  const hunks = files.flatMap((file) => file.hunks);
  const names = paths.map((path) => context.relative(path)).join(', ');
  return {
    path: isAlone ? paths[0] : undefined,
    target: `${plural(files.length, 'file')}: ${names}`,
    note: hunks.length > 0 ? formatChanges(countChanges(hunks)) : undefined,
    parts: files.map((file) => partOf(file, context, isAlone)),
    files: files.map(touchOf),
    revisions: groups.flatMap(revisionOf),
  };
}
