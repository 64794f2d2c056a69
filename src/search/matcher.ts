import { errorMessage, ExitCode, UserError } from '../base/errors.ts';
import { fuzzyMatches } from './fuzzy.ts';
import { findMatches, holdsAll, type Match, matchOf, parseQuery, type Term } from './query.ts';

export interface MatchOptions {
  regex?: boolean;
  fuzzy?: boolean;
  caseSensitive?: boolean;
}

export interface Matcher {
  /** Present when the index can find and rank the candidates. */
  terms?: Term[];
  /** Empty when the text does not match. */
  matches: (text: string) => Match[];
}

function parsePattern(source: string, caseSensitive: boolean): RegExp {
  try {
    return new RegExp(source, caseSensitive ? 'gm' : 'gmi');
  } catch (error) {
    throw new UserError(errorMessage(error), {
      hint:
        'It must be a JavaScript regular expression. ' +
        'Without --regex, text is searched as it is.',
      exitCode: ExitCode.Search,
    });
  }
}

function regexMatcher(source: string, caseSensitive: boolean): Matcher {
  const pattern = parsePattern(source, caseSensitive);
  return {
    matches(text) {
      const matches = Array.from(text.matchAll(pattern), matchOf);
      return matches.filter(({ start, end }) => end > start);
    },
  };
}

function holdsAllAsTyped(text: string, terms: readonly Term[]): boolean {
  const singleSpaced = text.replace(/\s+/g, ' ');
  return terms.every((term) => singleSpaced.includes(term.text));
}

function termMatcher(query: string, caseSensitive: boolean): Matcher {
  const terms = parseQuery(query);
  if (terms.length === 0) {
    throw new UserError('There is nothing to search for.', {
      hint: 'Give at least one word.',
      exitCode: ExitCode.Usage,
    });
  }
  return {
    terms,
    matches(text) {
      if (!holdsAll(text, terms)) return [];
      if (caseSensitive && !holdsAllAsTyped(text, terms)) return [];
      return findMatches(text, terms);
    },
  };
}

export function createMatcher(
  query: string,
  { regex, fuzzy, caseSensitive = false }: MatchOptions,
): Matcher {
  if (regex) return regexMatcher(query, caseSensitive);
  if (fuzzy) return { matches: (text) => fuzzyMatches(text, query) };
  return termMatcher(query, caseSensitive);
}
