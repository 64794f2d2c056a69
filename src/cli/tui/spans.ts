import { terminalText } from '../../base/ansi.ts';
import { wrapToWidth } from '../../base/text-width.ts';
import type { COLOUR_NAMES } from '../../config/choices.ts';
import type { Match } from '../../search/query.ts';

/** The colours that text can have. */
export type Colour = Exclude<(typeof COLOUR_NAMES)[number], 'page' | 'chosen' | 'bar'>;

/** A stretch of text in one style. */
export interface Span {
  text: string;
  colour?: Colour;
  bold?: boolean;
  /** Shown inverted, as a match of a search is. */
  marked?: boolean;
  /** It is the column of line numbers, which wrapped text keeps clear of. */
  gutter?: { lineNumber?: number };
}

export type StyledLine = Span[];

/** All text reaches the screen through this, so nothing in a transcript can steer the terminal. */
export function span(text: string, colour?: Colour): Span {
  return { text: terminalText(text).replaceAll('\t', '    ').replaceAll('\n', ' '), colour };
}

export function boldSpan(text: string, colour?: Colour): Span {
  return { ...span(text, colour), bold: true };
}

export function textOf(line: StyledLine): string {
  return line.map(({ text }) => text).join('');
}

/** Like slicing the line's text, but each piece keeps its style. */
export function slice(line: StyledLine, from: number, to = Infinity): StyledLine {
  const pieces: StyledLine = [];
  let offset = 0;
  for (const piece of line) {
    const text = piece.text.slice(Math.max(0, from - offset), Math.max(0, to - offset));
    if (text !== '') pieces.push({ ...piece, text });
    offset += piece.text.length;
  }
  return pieces;
}

export function wrap(line: StyledLine, width: number): StyledLine[] {
  const [first, ...rest] = line;
  if (!first?.gutter) return wrapText(line, width);
  const blank = span(' '.repeat(first.text.length));
  const rows = wrapText(rest, Math.max(1, width - first.text.length));
  return rows.map((row, index) => [index === 0 ? first : blank, ...row]);
}

function wrapText(line: StyledLine, width: number): StyledLine[] {
  const rows: StyledLine[] = [];
  let start = 0;
  for (const text of wrapToWidth(textOf(line), width)) {
    rows.push(slice(line, start, start + text.length));
    start += text.length;
  }
  return rows;
}

export function mark(line: StyledLine, matches: readonly Match[]): StyledLine {
  const pieces: StyledLine = [];
  let takenUpTo = 0;
  for (const { start, end } of matches) {
    const matching = slice(line, start, end).map((piece) => ({ ...piece, marked: true }));
    pieces.push(...slice(line, takenUpTo, start), ...matching);
    takenUpTo = end;
  }
  return [...pieces, ...slice(line, takenUpTo)];
}
