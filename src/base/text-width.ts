import stringWidth from 'fast-string-width';

/**
 * Text in which every character fills one cell. Not measuring it takes a tenth off the time of
 * `list`, and wraps prose more than twice as fast.
 */
const PLAIN = /^[ -~·…–−→✓✕─│]*$/;
/** The most code units that are allowed for one character with all its marks. */
const MAX_CELL_LENGTH = 16;

/** Made when it is first needed, because `Intl` is slow to load. */
let segmenter: Intl.Segmenter | undefined;

/** How many cells some text without escape sequences fills. */
export function widthOf(text: string): number {
  return PLAIN.test(text) ? text.length : stringWidth(text);
}

/** The longest start of some text that fits a width. */
export function takeWidth(text: string, width: number): string {
  // The character after the cut is tested too, since it could be a mark on the one before.
  if (PLAIN.test(text.slice(0, width + 1))) return text.slice(0, Math.max(0, width));

  segmenter ??= new Intl.Segmenter();
  let taken = '';
  let takenWidth = 0;
  for (const { segment } of segmenter.segment(text.slice(0, width * MAX_CELL_LENGTH))) {
    takenWidth += widthOf(segment);
    if (takenWidth > width) break;
    taken += segment;
  }
  return taken;
}

export function cutToWidth(text: string, width: number): string {
  const fits = text.length <= width * MAX_CELL_LENGTH && widthOf(text) <= width;
  return fits ? text : `${takeWidth(text, width - 1)}…`;
}

function firstRow(text: string, width: number): string {
  // A character that is wider than the window is taken anyway, or wrapping would never end.
  const [firstCharacter = ''] = text;
  const row = takeWidth(text, width) || firstCharacter;
  const cutsWord = row.length < text.length && text.charAt(row.length) !== ' ';
  const lastSpace = row.lastIndexOf(' ');
  return cutsWord && lastSpace > row.length / 3 ? row.slice(0, lastSpace + 1) : row;
}

/** Breaks one line into rows, at spaces where it can. Joining the rows gives the line again. */
export function wrapToWidth(line: string, width: number): string[] {
  const rows: string[] = [];
  let rest = line;
  do {
    const row = firstRow(rest, width);
    rows.push(row);
    rest = rest.slice(row.length);
  } while (rest !== '');
  return rows;
}
