import { stripAnsi } from './ansi.ts';
import { ensure } from './collections.ts';

/** Cuts text to a length, never inside a character or a redaction mark. */
export function shorten(text: string, length: number): string {
  if (text.length <= length) return text;
  const head = text.slice(0, length - 1).replace(/⟦[^⟧]*$|[\uD800-\uDBFF]$/, '');
  return `${head.trimEnd()}…`;
}

/** The start of some text as a single line. */
export function oneLine(text: string, length = 160): string {
  // The text may be huge. Eight times the length leaves room for what is dropped below.
  const start = text.trimStart().slice(0, length * 8);
  return shorten(stripAnsi(start).replace(/\s+/g, ' ').trim(), length);
}

/** The first line that is not blank, as it was written. */
export function wholeFirstLine(text: string): string {
  return text.trim().split('\n', 1)[0] ?? '';
}

/** That line, made fit to show. */
export function firstLine(text: string, length = 160): string {
  return oneLine(wholeFirstLine(text), length);
}

export function countLines(text: string): number {
  const lines = text.split('\n');
  return lines.at(-1) === '' ? lines.length - 1 : lines.length;
}

/** Where to cut some text: after a gap in its second half, or else after its last character. */
function cutPosition(text: string): number {
  for (const gap of ['\n\n', '\n', ' ']) {
    const position = text.lastIndexOf(gap);
    if (position > text.length / 2) return position + 1;
  }
  const endsInHalfCharacter = /[\uD800-\uDBFF]$/.test(text);
  return endsInHalfCharacter ? text.length - 1 : text.length;
}

/** Cuts text into pieces of at most `size`, at line ends where possible, or else at spaces. */
export function splitText(text: string, size: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > size) {
    const end = start + cutPosition(text.slice(start, start + size));
    pieces.push(text.slice(start, end));
    start = end;
  }
  return [...pieces, text.slice(start)];
}

/** Pagefind and SQLite refuse half a surrogate pair, which an agent can leave when it cuts text. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Cs}/gu, '\uFFFD');
}

/** Gives one copy of each distinct string, so that repeats take no memory. */
export function stringPool(): (text: string) => string {
  const strings = new Map<string, string>();
  return (text) => ensure(strings, text, () => text);
}

export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Whether decoded bytes were binary. Text may hold a zero or an invalid byte, but not both. */
export function isBinary(decoded: string): boolean {
  return decoded.includes('\0') && decoded.includes('\uFFFD');
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
