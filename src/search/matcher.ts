import { errorMessage, ExitCode, UserError } from '../base/errors.ts';
import { findMatches, holdsAll, type Match, parseQuery, type Term } from './query.ts';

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

function regexMatcher(source: string, caseSensitive: boolean): Matcher {
  try {
    const pattern = new RegExp(source, caseSensitive ? 'gm' : 'gmi');
    return {
      matches: (text) =>
        [...text.matchAll(pattern)]
          .filter(([found]) => found !== '')
          .map(({ 0: found, index }) => ({ start: index, end: index + found.length })),
    };
  } catch (error) {
    throw new UserError(errorMessage(error), {
      hint: 'It must be a JavaScript regular expression. Without --regex, text is searched as it is.',
      exitCode: ExitCode.Search,
    });
  }
}

/** Whether one word becomes another within some insertions, deletions, substitutions or swaps. */
function isWithin(a: string, b: string, edits: number): boolean {
  if (Math.abs(a.length - b.length) > edits) return false;
  let same = 0;
  while (same < a.length && a[same] === b[same]) same++;
  if (same === a.length && same === b.length) return true;
  const [x, y] = [a.slice(same), b.slice(same)];
  const steps = [[1, 0], [0, 1], [1, 1], ...(x[0] === y[1] && x[1] === y[0] ? [[2, 2]] : [])];
  return (
    edits > 0 && steps.some(([skipX, skipY]) => isWithin(x.slice(skipX), y.slice(skipY), edits - 1))
  );
}

const WORDS = /[\p{L}\p{N}]+/gu;

function fuzzyMatcher(query: string): Matcher {
  const wanted = query.toLowerCase().match(WORDS) ?? [];
  const isNear = (word: string, found: string): boolean =>
    isWithin(word, found, word.length > 7 ? 2 : Number(word.length > 3));
  return {
    matches(text) {
      const missing = new Set(wanted);
      const matches = [...text.matchAll(WORDS)].filter(([found]) => {
        const near = wanted.filter(
          (word) => Math.abs(word.length - found.length) < 3 && isNear(word, found.toLowerCase()),
        );
        for (const word of near) missing.delete(word);
        return near.length > 0;
      });
      return missing.size > 0
        ? []
        : matches.map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
    },
  };
}

export function createMatcher(
  query: string,
  { regex, fuzzy, caseSensitive = false }: MatchOptions,
): Matcher {
  if (regex) return regexMatcher(query, caseSensitive);
  if (fuzzy) return fuzzyMatcher(query);
  const terms = parseQuery(query);
  if (terms.length === 0)
    throw new UserError('There is nothing to search for.', {
      hint: 'Give at least one word.',
      exitCode: ExitCode.Usage,
    });
  const hasCase = (text: string): boolean =>
    !caseSensitive || terms.every((term) => text.replace(/\s+/g, ' ').includes(term.text));
  return {
    terms,
    matches: (text) => (holdsAll(text, terms) && hasCase(text) ? findMatches(text, terms) : []),
  };
}
