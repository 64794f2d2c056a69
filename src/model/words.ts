// What counts as a word, for the search index and for matching alike.

const LOOKALIKES = new Map([
  ['‘', "'"],
  ['’', "'"],
  ['“', '"'],
  ['”', '"'],
  // The emoji selector is a combining mark, and would otherwise begin the word that follows an emoji.
  ['\uFE0F', '\u200B'],
]);

/** Scripts in which a word may begin at any character. */
const UNSPACED =
  '\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}ー';
const LETTER_RUNS = /[\p{L}\p{N}\p{M}]+/gu;
const LETTER = `(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}]`;
const HUMP = '(?<=[\\p{Ll}\\p{N}])\\p{Lu}|(?<=\\p{Lu})\\p{Lu}(?=\\p{Ll})';

/** Each of these patterns takes a millisecond or two to build, and most searches need none of them. */
function lazyPattern(source: string, flags: string): () => RegExp {
  let pattern: RegExp | undefined;
  return () => (pattern ??= new RegExp(source, flags));
}

const hasUnspaced = lazyPattern(`[${UNSPACED}]`, 'u');
const scriptRuns = lazyPattern(`[${UNSPACED}]+|[^${UNSPACED}]+`, 'gu');
const insideWord = lazyPattern(`(?<=${LETTER})${LETTER}`, 'uy');
const atHump = lazyPattern(HUMP, 'uy');
const humps = lazyPattern(HUMP, 'gu');
const BEYOND_ASCII = /[\x80-\uFFFF]/;
const AFTER_ASCII_GAP = /(?<![A-Za-z\d\x80-\uFFFF])/y;

function plainCharacter(character: string): string {
  const base = character.normalize('NFKD').replace(/[\u0300-\u036F]/g, '');
  return LOOKALIKES.get(character) ?? (base.length === 1 ? base : character);
}

/** Without accents or typographic variants. Every character keeps its position. */
export function plainForm(text: string): string {
  return text.replace(/[\u00A0-\u2FFF\u3000\uF900-\uFFEF]/g, plainCharacter);
}

/** Lowers a plain form. Every character keeps its position. */
export function lowerForm(plain: string): string {
  return plain.toLowerCase().replaceAll('ς', 'σ');
}

export function isUnspaced(word: string): boolean {
  return BEYOND_ASCII.test(word) && hasUnspaced().test(word);
}

/** The runs of letters and digits. A run of an unspaced script is one word, apart from its neighbours. */
export function splitWords(plain: string): string[] {
  const runs = plain.match(LETTER_RUNS) ?? [];
  return isUnspaced(plain) ? runs.flatMap((run) => run.match(scriptRuns()) ?? []) : runs;
}

/** Where the later parts of a camel-case word begin: at "HTTP" and "Server" in "newHTTPServer". */
export function humpPositions(word: string): number[] {
  return Array.from(word.matchAll(humps()), (hump) => hump.index);
}

function matchesAt(pattern: RegExp, text: string, position: number): boolean {
  pattern.lastIndex = position;
  return pattern.test(text);
}

export function isWordEdge(plain: string, position: number): boolean {
  return matchesAt(AFTER_ASCII_GAP, plain, position) || !matchesAt(insideWord(), plain, position);
}

export function isWordStart(plain: string, position: number): boolean {
  return isWordEdge(plain, position) || matchesAt(atHump(), plain, position);
}
