import type { Term } from './query.ts';
import { humpPositions, isUnspaced, lowerForm, plainForm, splitWords } from './words.ts';

// An index finds candidates by their words, and `holdsAll` then decides. So an index must never miss, and may over-find.

const WORD_BREAK = ' \u2063';
const EXTRAS_MARK = '\u2064';
const LONGEST_IDENTIFIER = 60;
const INSIDE_PUNCTUATION = /[\p{L}\p{N}\p{M}][^\p{L}\p{N}\p{M}\s]+(?=[\p{L}\p{N}])/gu;
const MAY_HAVE_EXTRAS = /[\p{L}\p{N}\p{M}]+/gu;

/** Chinese and Japanese have no spaces, so each pair of neighbours stands for a word. */
function pairs(run: string): string[] {
  const characters = Array.from(run);
  return characters.map((character, index) => character + (characters[index + 1] ?? ''));
}

/** The words by which a text must also be found, beyond those that spaces and punctuation give. */
export function extraWords(text: string): string[] {
  const extras = new Set<string>();
  for (const written of new Set(text.match(MAY_HAVE_EXTRAS))) {
    if (/^[A-Za-z]?[a-z\d]*$/.test(written)) continue;
    for (const word of splitWords(plainForm(written))) {
      const tails = word.length > LONGEST_IDENTIFIER ? [] : humpPositions(word).map((at) => word.slice(at));
      // Our plain form differs from what an index makes of some letters, so it is given as it is.
      const own = /^\w+$/.test(written) ? [] : [word];
      for (const extra of isUnspaced(word) ? pairs(word) : [...own, ...tails]) extras.add(lowerForm(extra));
    }
  }
  return [...extras];
}

/** A text as an index should take it: broken at punctuation inside words, and followed by its extra words. */
export function toIndexed(text: string): string {
  const clean = text.replace(/[\u2063\u2064]/g, '');
  return `${clean.replace(INSIDE_PUNCTUATION, `$&${WORD_BREAK}`)} ${EXTRAS_MARK} ${extraWords(clean).join(' ')}`;
}

export function fromIndexed(indexed: string): string {
  return (indexed.split(EXTRAS_MARK, 1)[0] ?? '').replaceAll(WORD_BREAK, '').trimEnd();
}

/** The words that every text matching some terms is indexed under, each as a prefix. */
export function queryWords(terms: readonly Term[]): string[] {
  const words = terms.flatMap(({ text }) => splitWords(plainForm(text))).map(lowerForm);
  return [...new Set(words.flatMap((word) => (isUnspaced(word) && word.length > 1 ? pairs(word).slice(0, -1) : word)))];
}
