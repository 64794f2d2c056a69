import { structuredPatch } from 'diff';

export interface Hunk {
  /** Absent when the position in the file was not recorded. */
  oldStart?: number;
  newStart?: number;
  /** Each begins with a space, `+`, `-` or a backslash. */
  lines: string[];
}

/** Finding the smallest diff takes time in proportion to its size squared. Past this, all is replaced. */
const MAX_EDITS = 1500;

function marked(text: string, mark: string): string[] {
  return text === ''
    ? []
    : text
        .replace(/\n$/, '')
        .split('\n')
        .map((line) => mark + line);
}

export function diffTexts(before: string, after: string): Hunk[] {
  const patch =
    before && after
      ? structuredPatch('', '', before, after, '', '', { context: 3, maxEditLength: MAX_EDITS })
      : undefined;
  if (!patch)
    return [{ oldStart: 1, newStart: 1, lines: [...marked(before, '-'), ...marked(after, '+')] }];
  return patch.hunks.map(({ oldStart, newStart, lines }) => ({
    oldStart,
    newStart,
    lines: lines.filter((line) => !line.startsWith('\\')),
  }));
}

export function countChanges(hunks: readonly Hunk[]): { added: number; removed: number } {
  const lines = hunks.flatMap((hunk) => hunk.lines);
  const count = (mark: string): number => lines.filter((line) => line.startsWith(mark)).length;
  return { added: count('+'), removed: count('-') };
}
