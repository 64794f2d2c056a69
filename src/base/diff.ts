import { structuredPatch } from 'diff';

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
