import { createCssVariablesTheme, type HighlighterCore } from 'shiki/core';

/** A stretch of code, and the class that colours it. */
export interface Token {
  start: number;
  end: number;
  className: string;
}

/** Colours come from the site's CSS variables, so one highlighting serves both themes. */
export const THEME = createCssVariablesTheme({
  name: 'scrollback',
  variablePrefix: '--',
  fontStyle: false,
});

/** By the colour that the theme gives a token, its class in the style sheet. */
const CLASSES = new Map([
  ['var(--token-keyword)', 'k'],
  ['var(--token-string)', 's'],
  ['var(--token-string-expression)', 's'],
  ['var(--token-inserted)', 's'],
  ['var(--token-comment)', 'c'],
  ['var(--token-constant)', 'n'],
  ['var(--token-function)', 'f'],
  ['var(--token-deleted)', 'k'],
]);

/** A grammar's regular expressions can take very long over a minified line. */
const MAX_LINE_LENGTH = 600;

export function tokenize(highlighter: HighlighterCore, code: string, grammar: string): Token[] {
  const tokens: Token[] = [];
  const lines = highlighter.codeToTokensBase(code, {
    lang: grammar,
    theme: 'scrollback',
    tokenizeMaxLineLength: MAX_LINE_LENGTH,
    // By default Shiki gives up on a line after half a second. A slow machine can spend that long
    // on compiling the grammar.
    tokenizeTimeLimit: 0,
  });
  for (const { offset: start, content, color = '' } of lines.flat()) {
    const className = CLASSES.get(color);
    if (className && content.trim()) tokens.push({ start, end: start + content.length, className });
  }
  return tokens;
}
