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
const LETTER = '[\\p{L}\\p{N}\\p{M}]';
const SPACED_LETTER = `(?![${UNSPACED}])${LETTER}`;
const HUMP = '(?<=[\\p{Ll}\\p{N}])[\\p{Lu}]|(?<=[\\p{Lu}])[\\p{Lu}](?=[\\p{Ll}])';

/** What each Unicode property holds of ASCII. The others hold none. */
const ASCII_RANGES: Record<string, string> = { L: 'A-Za-z', Ll: 'a-z', Lu: 'A-Z', N: '0-9' };

/** Gives the form of a pattern that suits some text. */
type Pattern = (text: string) => RegExp;

/** A pattern with Unicode properties takes milliseconds to build, so ASCII text gets a form without them. */
function pattern(source: string, flags: string): Pattern {
  const asciiSource = source.replace(
    /\\p\{(.+?)\}/g,
    (_, name: string) => ASCII_RANGES[name] ?? '',
  );
  let ascii: RegExp | undefined;
  let unicode: RegExp | undefined;
  return (text) =>
    /[\x80-\uFFFF]/.test(text)
      ? (unicode ??= new RegExp(source, flags))
      : (ascii ??= new RegExp(asciiSource, flags));
}

const letters = pattern(`${LETTER}+`, 'gu');
const anyUnspaced = pattern(`[${UNSPACED}]`, 'u');
const scriptRuns = pattern(`[${UNSPACED}]+|[^${UNSPACED}]+`, 'gu');
const insideWord = pattern(`(?<=${SPACED_LETTER})${SPACED_LETTER}`, 'uy');
const atHump = pattern(HUMP, 'uy');
const humps = pattern(HUMP, 'gu');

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
  return anyUnspaced(word).test(word);
}

/** The runs of letters and digits. */
export function letterRuns(plain: string): string[] {
  return plain.match(letters(plain)) ?? [];
}

/** The same, but a run of an unspaced script is one word, apart from its neighbours. */
export function splitWords(plain: string): string[] {
  const runs = letterRuns(plain);
  return isUnspaced(plain) ? runs.flatMap((run) => run.match(scriptRuns(run)) ?? []) : runs;
}

/** Where the later parts of a camel-case word begin: at "HTTP" and "Server" in "newHTTPServer". */
export function humpPositions(word: string): number[] {
  return Array.from(word.matchAll(humps(word)), (hump) => hump.index);
}

function matchesAt(form: Pattern, text: string, position: number): boolean {
  const sticky = form(text.slice(Math.max(0, position - 1), position + 2));
  sticky.lastIndex = position;
  return sticky.test(text);
}

export function isWordEdge(plain: string, position: number): boolean {
  return !matchesAt(insideWord, plain, position);
}

export function isWordStart(plain: string, position: number): boolean {
  return isWordEdge(plain, position) || matchesAt(atHump, plain, position);
}
