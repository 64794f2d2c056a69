import { diffArrays, structuredPatch } from 'diff';

export interface Hunk {
  /** Absent when the position in the file was not recorded. */
  oldStart?: number;
  newStart?: number;
  /** Each begins with a space, `+`, `-` or a backslash. */
  lines: string[];
}

/**
 * The time to find the smallest diff grows with the square of its size. Past this many edits, the
 * whole text is shown as replaced.
 */
const MAX_EDITS = 1500;

function markedLines(text: string, mark: string): string[] {
  if (text === '') return [];
  const lines = text.replace(/\n$/, '').split('\n');
  return lines.map((line) => mark + line);
}

function wholeReplacement(before: string, after: string): Hunk[] {
  const lines = [...markedLines(before, '-'), ...markedLines(after, '+')];
  return [{ oldStart: 1, newStart: 1, lines }];
}

export function diffTexts(before: string, after: string): Hunk[] {
  if (before === '' || after === '') return wholeReplacement(before, after);
  const options = { context: 3, maxEditLength: MAX_EDITS };
  const patch = structuredPatch('', '', before, after, '', '', options);
  if (!patch) return wholeReplacement(before, after);
  return patch.hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart,
    newStart,
    // This drops the remark "\ No newline at end of file".
    lines: lines.filter((line) => !line.startsWith('\\')),
  }));
}

export function countChanges(hunks: readonly Hunk[]): { added: number; removed: number } {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  return { added: count('+'), removed: count('-') };
}

/** The lines that a hunk found, or those that it left, without their marks and any CR. */
export function sideOf({ lines }: Hunk, side: 'before' | 'after'): string[] {
  const marks = side === 'before' ? /^[ -]/ : /^[ +]/;
  return lines.filter((line) => marks.test(line)).map((line) => line.slice(1).replace(/\r$/, ''));
}

/** Lines that two lists share, or else those that one has in place of the other's. */
export interface Stretch {
  isShared: boolean;
  oldStart: number;
  newStart: number;
  oldLines: string[];
  newLines: string[];
}

/** Two lists of lines as stretches, which are shared and not by turns. Undefined past the limit. */
export function stretchesOf(before: string[], after: string[]): Stretch[] | undefined {
  const isOneSided = before.length === 0 || after.length === 0;
  if (isOneSided) {
    return [{ isShared: false, oldStart: 0, newStart: 0, oldLines: before, newLines: after }];
  }
  const changes = diffArrays(before, after, { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const stretches: Stretch[] = [];
  let oldStart = 0;
  let newStart = 0;
  for (const { added, removed, value } of changes) {
    const isShared = !added && !removed;
    let stretch = stretches.at(-1);
    if (stretch?.isShared !== isShared) {
      stretch = { isShared, oldStart, newStart, oldLines: [], newLines: [] };
      stretches.push(stretch);
    }
    if (!added) stretch.oldLines = stretch.oldLines.concat(value);
    if (!removed) stretch.newLines = stretch.newLines.concat(value);
    oldStart = stretch.oldStart + stretch.oldLines.length;
    newStart = stretch.newStart + stretch.newLines.length;
  }
  return stretches;
}
