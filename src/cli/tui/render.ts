import { takeWidth, widthOf } from '../../base/text-width.ts';
import { toAscii } from './ascii.ts';
import type { Look, Palette } from './look.ts';
import { slice, type Span, span, type StyledLine, textOf } from './spans.ts';

type Background = 'page' | 'chosen' | 'bar';

const CODES = { reset: '0', bold: '1', inverse: '7' };
/** The first digit of every code that sets a colour. */
const LAYERS = { foreground: 3, background: 4 };

function colourCode(layer: number, colour: number | string): string {
  if (typeof colour === 'number') return `${layer}8;5;${colour}`;
  if (colour === 'default') return `${layer}9`;
  const redGreenBlue = Buffer.from(colour.slice(1), 'hex');
  return `${layer}8;2;${redGreenBlue.join(';')}`;
}

function cutToFit(line: StyledLine, width: number): StyledLine {
  if (width < 1) return [];
  const text = textOf(line);
  if (takeWidth(text, width) === text) return line;
  const kept = takeWidth(text, width - 1);
  return [...slice(line, 0, kept.length), span('…', 'muted')];
}

/** It is cut again, because an emoji that is made of several grows wider. */
function inAscii(line: StyledLine, width: number): StyledLine {
  const plain = line.map((piece) => ({ ...piece, text: toAscii(piece.text) }));
  return slice(plain, 0, width);
}

function renderSpan(piece: Span, palette: Palette | undefined, background: Background): string {
  const { text, colour = 'text', bold, marked = false } = piece;
  if (text === '') return '';
  const codes = [CODES.reset];
  if (palette) {
    codes.push(colourCode(LAYERS.foreground, palette[colour]));
    codes.push(colourCode(LAYERS.background, palette[background]));
  }
  if (bold) codes.push(CODES.bold);
  // Without colour, bars and the chosen row are inverted, and a mark on them is inverted back.
  const isRowInverted = !palette && background !== 'page';
  if (marked !== isRowInverted) codes.push(CODES.inverse);
  return `\x1b[${codes.join(';')}m${text}`;
}

/** A line with its escape sequences, cut or padded to exactly `width` cells. */
export function render(
  line: StyledLine,
  width: number,
  { palettes: [palette], ascii }: Look,
  background: Background = 'page',
): string {
  const fitting = cutToFit(line, width);
  const shown = ascii ? inAscii(fitting, width) : fitting;
  const spare = Math.max(0, width - widthOf(textOf(shown)));
  const padded = [...shown, { text: ' '.repeat(spare) }];
  return padded.map((piece) => renderSpan(piece, palette, background)).join('');
}
