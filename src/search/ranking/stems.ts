import { stemmer } from 'stemmer';
import { unique } from '../../base/collections.ts';
import { indexWords } from '../index-words.ts';
import {
  compoundsOf,
  humpPositions,
  isUnspaced,
  letterRuns,
  lowerForm,
  plainForm,
} from '../words.ts';

// The stems under which a text is indexed. A compound is a word, or an identifier with its parts.

const LONGEST_COMPOUND = 60;
const HASH_OR_UUID = /^[\da-f-]{20,}$/;
/** The pieces of a text between its ASCII spaces and punctuation. No compound lies in two. */
const CHUNKS = /[A-Za-z\d\x80-\uFFFF]+(?:(?:['-]|_+)[A-Za-z\d\x80-\uFFFF]+)*/g;
/** C++, g++, C# and F#. */
const NAMES_WITH_SIGNS = /\b[a-z](?:\+\+|#)(?![\w+#])/gi;
/** Without its apostrophe, "I'd" or "she'll" would be another word. */
const AMBIGUOUS_CONTRACTION = /'(?:d|ll)$/i;
/** TS2345 or E0308, which people also remember by the number. */
const ERROR_CODE = /^[A-Z]+(\d{3,})$/;
const CORRECTABLE = /^\p{L}{3,40}$/u;
const MAX_REMEMBERED_CHUNKS = 200_000;

/** Porter's stem, by which "redirects" and "redirection" are one word. It suits only English. */
export function stemOf(word: string): string {
  return /^[a-z]+$/.test(word) ? stemmer(word) : word;
}

/** `toggleAll` and `toggle_all` both give "toggleall", and "doesn't" gives "doesnt". */
export function joinedForm(compound: string): string {
  return lowerForm(compound.replace(/['_-]/g, ''));
}

/** `toggleAll`, `toggle_all` and `toggle-all` all give "toggle" and "all". */
export function partsOf(compound: string): string[] {
  return letterRuns(compound).flatMap((run) => {
    const starts = [0, ...humpPositions(run)];
    return starts.map((start, index) => lowerForm(run.slice(start, starts[index + 1])));
  });
}

/** Whether an index holds a compound's joined form and its parts, beside its plain words. */
export function isIdentifierLike(compound: string): boolean {
  const isShort = compound.length <= LONGEST_COMPOUND;
  const isOther = HASH_OR_UUID.test(compound) || AMBIGUOUS_CONTRACTION.test(compound);
  return isShort && !isOther && !isUnspaced(compound);
}

/** All the words by which a compound is found, before they are stemmed. */
export function formsOf(compound: string): string[] {
  const words = indexWords(compound);
  if (!isIdentifierLike(compound)) return words;
  const number = ERROR_CODE.exec(compound)?.slice(1) ?? [];
  return unique([...words, joinedForm(compound), ...partsOf(compound), ...number]);
}

/** The stems of names such as "C++". They have full-width signs, which split no word. */
export function signedNames(text: string): string[] {
  const names = text.match(NAMES_WITH_SIGNS) ?? [];
  return unique(names.map((name) => name.toLowerCase().replaceAll('+', '＋').replace('#', '＃')));
}

export function isCorrectable(word: string): boolean {
  return CORRECTABLE.test(word) && !isUnspaced(word);
}

interface Chunk {
  stems: string[];
  words: string[];
}

export interface Stemmed {
  /** Each is repeated as often as it occurs, up to a limit. */
  stems: string[];
  wordCount: number;
}

/** Stems texts. Most words come again and again, so it remembers what it made of each. */
export class TextStemmer {
  readonly #chunks = new Map<string, Chunk>();

  /** The text's words are also added to `vocabulary`. */
  stem(text: string, maxRepeats: number, vocabulary: Set<string>): Stemmed {
    const found = text.normalize().match(CHUNKS) ?? [];
    const counts = new Map<string, number>();
    const stems = signedNames(text);
    for (const chunk of maxRepeats === 1 ? new Set(found) : found) {
      const known = this.#chunks.get(chunk) ?? this.#learn(chunk);
      for (const word of known.words) vocabulary.add(word);
      for (const stem of known.stems) {
        const count = counts.get(stem) ?? 0;
        if (count === maxRepeats) continue;
        counts.set(stem, count + 1);
        stems.push(stem);
      }
    }
    return { stems, wordCount: found.length };
  }

  #learn(slice: string): Chunk {
    if (this.#chunks.size === MAX_REMEMBERED_CHUNKS) this.#chunks.clear();
    // A slice of a text keeps all of it in memory, and a copy does not.
    const chunk = ` ${slice}`.slice(1);
    const forms = /^(?:[A-Z](?!\d))?[a-z\d]*$/.test(chunk)
      ? [chunk.toLowerCase()]
      : compoundsOf(plainForm(chunk)).flatMap(({ 0: compound }) => formsOf(compound));
    // An array that was filled one by one has room to spare, and a slice of it has none.
    const stems = unique(forms.map(stemOf)).slice();
    const words = forms.filter(isCorrectable).slice();
    const known = { stems, words };
    this.#chunks.set(chunk, known);
    return known;
  }
}
