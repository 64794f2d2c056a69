import { terminalText } from '../../base/ansi.ts';

const CODES = {
  bold: [1, 22],
  dim: [2, 22],
  inverse: [7, 27],
  red: [31, 39],
  green: [32, 39],
  yellow: [33, 39],
  cyan: [36, 39],
};

export type Style = keyof typeof CODES;

/** The only way from a transcript's text to a terminal. No escape sequence of the text's own survives it. */
export type Paint = (text: string, style?: Style) => string;

export function createPaint(inColour: boolean): Paint {
  return (text, style) => {
    const [open, close] = inColour && style ? CODES[style] : [];
    return open === undefined
      ? terminalText(text)
      : `\x1b[${open}m${terminalText(text)}\x1b[${close ?? 0}m`;
  };
}
