import { stripAnsi } from '../../base/ansi.ts';
import { readLines, type TextLine } from '../../base/lines.ts';
import type { StoredBytes } from '../../model/input.ts';
import type { Skim } from '../../session/entries/skim.ts';
import { readableBytes } from './stored.ts';

/** Turns one file's lines into records. A record may span several lines. */
export interface LineParser<Parsed> {
  read(line: TextLine): Parsed[];
  /** Gives whatever is still held at the end of the file. */
  end?(): Parsed[];
}

/** One way in which records are laid out in a text file. */
export interface Format<Parsed> {
  /** `head` is the start of the file's text. */
  recognises(head: string, path: string): boolean;
  parser(path: string): LineParser<Parsed>;
}

const HEAD_LINE_LENGTH = 400;

function isBlank({ text, tooLong }: TextLine): boolean {
  return !tooLong && text.trim() === '';
}

function headOf(lines: readonly TextLine[]): string {
  return lines.map(({ text }) => stripAnsi(text.slice(0, HEAD_LINE_LENGTH))).join('\n');
}

/** The start of each line in a file's first quarter of a megabyte, without colours. */
export async function readHead(bytes: StoredBytes): Promise<string> {
  for await (const lines of readLines(readableBytes(bytes))) {
    if (!lines.every(isBlank)) return headOf(lines);
  }
  return '';
}

/** A file's records, in the first of some formats that recognises it. In any other it has none. */
export async function* readRecords<Parsed>(
  formats: readonly Format<Parsed>[],
  bytes: StoredBytes,
  path: string,
  skim?: Skim,
): AsyncGenerator<Parsed> {
  let parser: LineParser<Parsed> | undefined;
  for await (const lines of readLines(readableBytes(bytes))) {
    if (!parser) {
      if (lines.every(isBlank)) continue;
      const head = headOf(lines);
      parser = formats.find((format) => format.recognises(head, path))?.parser(path);
      if (!parser) return;
    }
    for (const line of lines) {
      if (skim?.skips(line)) continue;
      for (const record of parser.read(line)) yield record;
    }
  }
  yield* parser?.end?.() ?? [];
}
