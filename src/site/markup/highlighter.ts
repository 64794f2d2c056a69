import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createHighlighterCore, type LanguageRegistration } from 'shiki/core';
import { createOnigurumaEngine } from 'shiki/engine/oniguruma';
import { readDataScript } from '../../base/data-script.ts';
import { shortHash } from '../../base/hash.ts';
import { grammarOf } from '../../base/languages.ts';
import { packagePaths } from '../../base/package-paths.ts';
import { THEME, type Token, tokenize } from './tokens.ts';

export type Highlighter = (code: string, language: string | undefined) => Token[] | undefined;

/** Gives the tokens that are kept under a key, or else finds and keeps them. */
export type Remember = (key: string, find: () => Token[]) => Token[];

/** Longer code is left for the browser to highlight, if anyone looks at it. */
const MAX_CODE_LENGTH = 12_000;
/** So is code with a long line, since a grammar's time can grow with the square of its length. */
const LONG_LINE = /^.{240}/m;

/**
 * Highlights with the same grammars that a site ships. Each is loaded when it is first needed,
 * since loading one takes far longer than using it.
 */
export async function loadHighlighter(
  remember: Remember = (_key, find) => find(),
): Promise<Highlighter> {
  const core = await createHighlighterCore({
    themes: [THEME],
    langs: [],
    engine: createOnigurumaEngine(readFileSync(packagePaths.regexEngine)),
  });
  const loaded = new Set<string>();
  const findTokens = (code: string, grammar: string): Token[] => {
    if (!loaded.has(grammar)) {
      const script = readFileSync(join(packagePaths.assets, 'languages', `${grammar}.js`), 'utf8');
      core.loadLanguageSync(readDataScript(script) as LanguageRegistration[]);
      loaded.add(grammar);
    }
    return tokenize(core, code, grammar);
  };
  return (code, language) => {
    const grammar = grammarOf(language);
    if (!grammar || code.length > MAX_CODE_LENGTH || LONG_LINE.test(code)) return undefined;
    return remember(shortHash(grammar, code), () => findTokens(code, grammar));
  };
}
