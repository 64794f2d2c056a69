import { terminalText } from '../../base/ansi.ts';
import { takeWidth, widthOf, wrapToWidth } from '../../base/text-width.ts';
import type { Match } from '../../search/query.ts';

/** The colours of the 256, on a dark and on a light background. The single letters are the highlighter's classes. */
const COLOURS = {
  text: [252, 235],
  muted: [246, 241],
  accent: [75, 26],
  danger: [210, 160],
  success: [114, 28],
  warning: [179, 130],
  k: [183, 91],
  s: [114, 28],
  c: [246, 241],
  n: [179, 130],
  f: [111, 26],
};
const BACKGROUNDS = { page: [234, 231], chosen: [237, 254], bar: [236, 253] };

export type Colour = keyof typeof COLOURS;
export type Background = keyof typeof BACKGROUNDS;
export type Theme = 'dark' | 'light' | 'none';

export interface Span {
  text: string;
  colour?: Colour;
  bold?: boolean;
  marked?: boolean;
}

export type StyledLine = Span[];

/** The only way from text to the screen, so nothing in a transcript can steer the terminal. */
export function span(text: string, colour?: Colour, bold?: boolean): Span {
  return { text: terminalText(text).replaceAll('\t', '    ').replaceAll('\n', ' '), colour, bold };
}

export function textOf(line: StyledLine): string {
  return line.map(({ text }) => text).join('');
}

function slice(line: StyledLine, from: number, to: number): StyledLine {
  let offset = 0;
  return line.flatMap((piece) => {
    const text = piece.text.slice(Math.max(0, from - offset), Math.max(0, to - offset));
    offset += piece.text.length;
    return text === '' ? [] : { ...piece, text };
  });
}

export function wrap(line: StyledLine, width: number): StyledLine[] {
  let at = 0;
  return wrapToWidth(textOf(line), width).map((row) => slice(line, at, (at += row.length)));
}

export function mark(line: StyledLine, matches: readonly Match[]): StyledLine {
  let at = 0;
  const pieces = matches.flatMap(({ start, end }) => [
    ...slice(line, at, start),
    ...slice(line, start, (at = end)).map((piece) => ({ ...piece, marked: true })),
  ]);
  return [...pieces, ...slice(line, at, Infinity)];
}

/** A line as exactly `width` cells. */
export function render(
  line: StyledLine,
  width: number,
  theme: Theme,
  background: Background = 'page',
): string {
  const whole = textOf(line);
  const fits = takeWidth(whole, width) === whole;
  const shown =
    fits || width < 1
      ? slice(line, 0, width < 1 ? 0 : Infinity)
      : [...slice(line, 0, takeWidth(whole, width - 1).length), span('…', 'muted')];
  const shade = Number(theme === 'light');
  const padding = { text: ' '.repeat(Math.max(0, width - widthOf(textOf(shown)))) };
  const drawn = [...shown, padding].map(({ text, colour = 'text', bold, marked }: Span) => {
    const colours =
      theme === 'none'
        ? []
        : [`38;5;${COLOURS[colour][shade] ?? 0}`, `48;5;${BACKGROUNDS[background][shade] ?? 0}`];
    const inverts = (marked === true) !== (theme === 'none' && background !== 'page');
    return (
      text &&
      `\x1b[${['0', ...colours, ...(bold ? ['1'] : []), ...(inverts ? ['7'] : [])].join(';')}m${text}`
    );
  });
  return drawn.join('');
}
