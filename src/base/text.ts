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
  const start = text.trimStart().slice(0, length * 8);
  return shorten(stripAnsi(start).replace(/\s+/g, ' ').trim(), length);
}

export function firstLine(text: string, length = 160): string {
  return oneLine(text.trimStart().split('\n', 1)[0] ?? '', length);
}

export function countLines(text: string): number {
  let count = text === '' || text.endsWith('\n') ? 0 : 1;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

/** Cuts text into pieces of at most `size`, at line ends where possible, and otherwise at spaces. */
export function splitText(text: string, size: number): string[] {
  const pieces: string[] = [];
  let start = 0;
  while (text.length - start > size) {
    const window = text.slice(start, start + size);
    const gap = ['\n\n', '\n', ' ']
      .map((mark) => window.lastIndexOf(mark))
      .find((at) => at > size / 2);
    const length = gap === undefined ? size - Number(/[\uD800-\uDBFF]$/.test(window)) : gap + 1;
    pieces.push(window.slice(0, length));
    start += length;
  }
  return [...pieces, text.slice(start)];
}

/** Pagefind and SQLite refuse half of a surrogate pair, which a transcript's own truncation can leave. */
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

/** Whether decoded bytes were no text at all. Text may hold a zero or a stray byte, but not both. */
export function isBinary(decoded: string): boolean {
  return decoded.includes('\0') && decoded.includes('\uFFFD');
}
