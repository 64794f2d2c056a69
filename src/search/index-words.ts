import type { Term } from './query.ts';
import {
  humpPositions,
  isUnspaced,
  letterRuns,
  lowerForm,
  plainForm,
  splitWords,
} from './words.ts';

// An index finds candidates by their words, and `holdsAll` then decides. So an index must never miss, and may over-find.

const LONGEST_IDENTIFIER = 60;
/** No run of letters crosses the end of one of these, and they are quicker to find. */
const STRETCHES = /[A-Za-z\d\x80-\uFFFF]+/g;
const ORDINARY = /^[A-Za-z]?[a-z\d]*$/;

/** Chinese and Japanese have no spaces, so each pair of neighbours stands for a word. */
function pairs(run: string): string[] {
  const characters = Array.from(run);
  return characters.map((character, index) => character + (characters[index + 1] ?? ''));
}

function formsOf(word: string): string[] {
  if (isUnspaced(word)) return pairs(word);
  const tails =
    word.length > LONGEST_IDENTIFIER ? [] : humpPositions(word).map((at) => word.slice(at));
  return [word, ...tails].map(lowerForm);
}

/** The words by which a text is found: `useEffect` gives "useeffect" and "effect". */
export function indexWords(text: string): string[] {
  const words: string[] = [];
  for (const run of letterRuns(plainForm(text.normalize()))) {
    if (ORDINARY.test(run)) words.push(run.toLowerCase());
    else for (const form of splitWords(run).flatMap(formsOf)) words.push(form);
  }
  return words;
}

export function distinctIndexWords(text: string): string[] {
  const words = new Set<string>();
  for (const stretch of new Set(text.normalize().match(STRETCHES))) {
    if (ORDINARY.test(stretch)) words.add(stretch.toLowerCase());
    else for (const word of indexWords(stretch)) words.add(word);
  }
  return [...words];
}

/** The words that every text matching some terms is indexed under, each as a prefix. */
export function queryWords(terms: readonly Term[]): string[] {
  const words = terms.flatMap(({ text }) => splitWords(plainForm(text))).map(lowerForm);
  return [
    ...new Set(
      words.flatMap((word) =>
        isUnspaced(word) && pairs(word).length > 1 ? pairs(word).slice(0, -1) : word,
      ),
    ),
  ];
}
