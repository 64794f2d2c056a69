import stringWidth from 'fast-string-width';

const PLAIN = /^[ -~·…–−→✓✕─│]*$/;
/** In code units, for a character with all its marks. */
const MAX_CELL_LENGTH = 16;
let graphemes: Intl.Segmenter | undefined;

/** How many cells some text without escape sequences fills. */
export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}

/** The longest start of some text that fits a width. */
export function takeWidth(text: string, width: number): string {
  if (PLAIN.test(text.slice(0, width + 1))) return text.slice(0, Math.max(0, width));
  let [used, length] = [0, 0];
  for (const { segment } of (graphemes ??= new Intl.Segmenter()).segment(
    text.slice(0, width * MAX_CELL_LENGTH),
  )) {
    if ((used += widthOf(segment)) > width) break;
    length += segment.length;
  }
  return text.slice(0, length);
}

export function cutToWidth(text: string, width: number): string {
  const fits = text.length <= width * MAX_CELL_LENGTH && widthOf(text) <= width;
  return fits ? text : `${takeWidth(text, width - 1)}…`;
}

/** Breaks one line into rows, at spaces where it can. The rows join to the line again. */
export function wrapToWidth(line: string, width: number): string[] {
  const rows: string[] = [];
  let rest = line;
  do {
    // A character wider than the window must still be taken, or this would never end.
    let row = takeWidth(rest, width) || (Array.from(rest.slice(0, 2))[0] ?? '');
    const space = row.lastIndexOf(' ');
    if (row.length < rest.length && rest.charAt(row.length) !== ' ' && space > row.length / 3)
      row = row.slice(0, space + 1);
    rows.push(row);
    rest = rest.slice(row.length);
  } while (rest !== '');
  return rows;
}
