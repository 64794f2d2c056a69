import { takeWidth, widthOf } from '../../base/text-width.ts';
import { type Colour, slice, type Span, span, type StyledLine, textOf } from './spans.ts';

export type Theme = 'dark' | 'light' | 'none';
type Background = 'page' | 'chosen' | 'bar';

/** One of the terminal's 256 colours for each theme. */
interface Shades {
  dark: number;
  light: number;
}

const COLOURS: Record<Colour, Shades> = {
  text: { dark: 252, light: 235 },
  muted: { dark: 246, light: 241 },
  accent: { dark: 75, light: 26 },
  danger: { dark: 210, light: 160 },
  success: { dark: 114, light: 28 },
  warning: { dark: 179, light: 130 },
  k: { dark: 183, light: 91 },
  s: { dark: 114, light: 28 },
  c: { dark: 246, light: 241 },
  n: { dark: 179, light: 130 },
  f: { dark: 111, light: 26 },
};

const BACKGROUNDS: Record<Background, Shades> = {
  page: { dark: 234, light: 231 },
  chosen: { dark: 237, light: 254 },
  bar: { dark: 236, light: 253 },
};

const CODES = { reset: '0', bold: '1', inverse: '7', foreground: '38;5', background: '48;5' };

function cutToFit(line: StyledLine, width: number): StyledLine {
  if (width < 1) return [];
  const text = textOf(line);
  if (takeWidth(text, width) === text) return line;
  const kept = takeWidth(text, width - 1);
  return [...slice(line, 0, kept.length), span('…', 'muted')];
}

function renderSpan(piece: Span, theme: Theme, background: Background): string {
  const { text, colour = 'text', bold, marked = false } = piece;
  if (text === '') return '';
  const codes = [CODES.reset];
  if (theme !== 'none') {
    codes.push(`${CODES.foreground};${COLOURS[colour][theme]}`);
    codes.push(`${CODES.background};${BACKGROUNDS[background][theme]}`);
  }
  if (bold) codes.push(CODES.bold);
  // Without colour, bars and the chosen row are inverted, and a mark on them is inverted back.
  const isRowInverted = theme === 'none' && background !== 'page';
  if (marked !== isRowInverted) codes.push(CODES.inverse);
  return `\x1b[${codes.join(';')}m${text}`;
}

/** A line with its escape sequences, cut or padded to exactly `width` cells. */
export function render(
  line: StyledLine,
  width: number,
  theme: Theme,
  background: Background = 'page',
): string {
  const shown = cutToFit(line, width);
  const spare = Math.max(0, width - widthOf(textOf(shown)));
  const padded = [...shown, { text: ' '.repeat(spare) }];
  return padded.map((piece) => renderSpan(piece, theme, background)).join('');
}
