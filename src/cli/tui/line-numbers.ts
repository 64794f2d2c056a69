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

/** The numbers are those of the changed file, so a removed line has none. */
export function numberedDiff(lines: StyledLine[]): StyledLine[] {
  let next = 1;
  return lines.map((line) => {
    const text = line[0]?.text ?? '';
    const hunkStart = /^@@ .*?\+(\d+)/.exec(text)?.[1];
    if (hunkStart !== undefined) next = Number(hunkStart);
    if (!/^[+ ]/.test(text)) return withGutter(line, undefined);
    next += 1;
    return withGutter(line, next - 1);
  });
}

export function hasLineNumber(line: StyledLine, wanted: number): boolean {
  return line.some(({ gutter }) => gutter?.lineNumber === wanted);
}
