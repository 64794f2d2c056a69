import type { Hunk } from '../../base/diff.ts';
import { span, type StyledLine } from './spans.ts';

// Lines count within one message or part. A count through the whole conversation would change with
// every fold and every width.

const DIGITS = 4;

/** Without a number, the gutter is blank. */
function withGutter(line: StyledLine, lineNumber: number | undefined): StyledLine {
  const figure = String(lineNumber ?? '').padStart(DIGITS);
  return [{ ...span(`${figure} `, 'muted'), gutter: { lineNumber } }, ...line];
}

export function numbered(lines: StyledLine[], first = 1): StyledLine[] {
  return lines.map((line, index) => withGutter(line, first + index));
}

/** Those of the changed file. A removed line has none, nor has a hunk of unknown position. */
function hunkNumbers({ newStart, lines }: Hunk): (number | undefined)[] {
  let count = 0;
  return lines.map((line) => {
    if (newStart === undefined || /^[-\\]/.test(line)) return undefined;
    count += 1;
    return newStart + count - 1;
  });
}

/** `lines` are those of the hunks, with one line between each hunk and the next. */
export function numberedDiff(lines: StyledLine[], hunks: readonly Hunk[]): StyledLine[] {
  const numbers = hunks.flatMap((hunk) => [...hunkNumbers(hunk), undefined]);
  return lines.map((line, index) => withGutter(line, numbers[index]));
}

export function hasLineNumber(line: StyledLine, wanted: number): boolean {
  return line.some(({ gutter }) => gutter?.lineNumber === wanted);
}
