import { type Hunk, sideOf } from '../base/diff.ts';
import { holdsAt, linesOf, onlyPlaceOf } from '../base/line-blocks.ts';
import type { Replacement, Revision } from '../model/revision.ts';

function replaced(text: string, replacements: readonly Replacement[]): string | undefined {
  let result = text;
  for (const replacement of replacements) {
    const { before, after, isEverywhere } = replacement;
    if (before === '') {
      // This is how an edit makes a file. In any other, it does not say where it applies.
      if (result !== '') return undefined;
      result = after;
      continue;
    }
    const pieces = result.split(before);
    const applies = isEverywhere ? pieces.length > 1 : pieces.length === 2;
    if (!applies) return undefined;
    result = pieces.join(after);
  }
  return result;
}

function patched(text: string, hunks: readonly Hunk[]): string | undefined {
  const lines = linesOf(text);
  const pieces: string[][] = [];
  let done = 0;
  for (const hunk of hunks) {
    const found = sideOf(hunk, 'before');
    const changesLastLineEnd = hunk.lines.some((line) => line.startsWith('\\'));
    const hasNoPlace = found.length === 0 && lines.length > 0;
    if (changesLastLineEnd || hasNoPlace) return undefined;
    const { oldStart } = hunk;
    const at = oldStart === undefined ? onlyPlaceOf(lines, found) : Math.max(0, oldStart - 1);
    if (at === undefined || at < done || !holdsAt(lines, found, at)) return undefined;
    pieces.push(lines.slice(done, at), sideOf(hunk, 'after'));
    done = at + found.length;
  }
  const result = [...pieces.flat(), ...lines.slice(done)];
  const hasLastLineEnd = result.length > 0 && (text === '' || text.endsWith('\n'));
  return result.join('\n') + (hasLastLineEnd ? '\n' : '');
}

/** Agents alter the indentation of the diffs that they record, so it is not compared. */
function agreesWith(text: string, hunks: readonly Hunk[]): boolean {
  const lines = text.split('\n').map((line) => line.trim());
  return hunks.every((hunk) => {
    const left = sideOf(hunk, 'after').map((line) => line.trim());
    return hunk.newStart === undefined || holdsAt(lines, left, hunk.newStart - 1);
  });
}

function applied(text: string, { replacements = [], hunks = [] }: Revision): string | undefined {
  const result = replacements.length > 0 ? replaced(text, replacements) : undefined;
  if (result !== undefined && agreesWith(result, hunks)) return result;
  return hunks.length > 0 ? patched(text, hunks) : undefined;
}

/** A file's text after an edit. Undefined unless the edit applies exactly. */
export function applyRevision(text: string, revision: Revision): string | undefined {
  if (!text.includes('\r\n')) return applied(text, revision);
  const hasMixedEnds = /(?<!\r)\n/.test(text);
  // A patch does not say which end each of its lines has.
  if (hasMixedEnds) return applied(text, { ...revision, hunks: [] });

  // Agents edit a file with CRLF as if it had LF, and keep its line ends.
  const withLf = (piece: string): string => piece.replaceAll('\r\n', '\n');
  const replacements = revision.replacements?.map((one) => ({
    ...one,
    before: withLf(one.before),
    after: withLf(one.after),
  }));
  return applied(withLf(text), { ...revision, replacements })?.replaceAll('\n', '\r\n');
}
