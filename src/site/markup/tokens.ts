import { createCssVariablesTheme, type HighlighterCore } from 'shiki/core';

/** A stretch of code, and the class that colours it. */
export interface Token {
  start: number;
  end: number;
  className: string;
}

/** Colours come from the site's own tokens, so one highlighting serves both themes. */
export const THEME = createCssVariablesTheme({
  name: 'scrollback',
  variablePrefix: '--',
  fontStyle: false,
});

const CLASSES = new Map(
  Object.entries({
    keyword: 'k',
    string: 's',
    'string-expression': 's',
    inserted: 's',
    comment: 'c',
    constant: 'n',
    function: 'f',
    deleted: 'k',
  }).map(([scope, className]) => [`var(--token-${scope})`, className]),
);

/** A grammar's regular expressions can take very long over a minified line. */
const MAX_LINE_LENGTH = 600;

export function tokenize(highlighter: HighlighterCore, code: string, grammar: string): Token[] {
  const tokens: Token[] = [];
  const lines = highlighter.codeToTokensBase(code, {
    lang: grammar,
    theme: 'scrollback',
    tokenizeMaxLineLength: MAX_LINE_LENGTH,
    // Shiki would give up on a line after half a second, which a slow machine spends on compiling the grammar.
    tokenizeTimeLimit: 0,
  });
  for (const { offset: start, content, color = '' } of lines.flat()) {
    const className = CLASSES.get(color);
    if (className && content.trim()) tokens.push({ start, end: start + content.length, className });
  }
  return tokens;
}
