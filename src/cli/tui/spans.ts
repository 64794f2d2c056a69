import { terminalText } from '../../base/ansi.ts';
import { wrapToWidth } from '../../base/text-width.ts';
import type { Match } from '../../search/query.ts';

/** The highlighter's classes: keyword, string, comment, constant and function. */
type TokenClass = 'k' | 's' | 'c' | 'n' | 'f';

export type Colour = 'text' | 'muted' | 'accent' | 'danger' | 'success' | 'warning' | TokenClass;

/** A stretch of text in one style. */
export interface Span {
  text: string;
  colour?: Colour;
  bold?: boolean;
  /** Shown inverted, as a match of a search is. */
  marked?: boolean;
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
