import { decodeStream } from './decode.ts';

/** V8 cannot hold a string of twice this, and parsing one needs several times its size. */
export const MAX_LINE_LENGTH = 256 * 1024 * 1024;

export interface TextLine {
  number: number;
  /** Without its line end. Empty when the line is too long. */
  text: string;
  tooLong: boolean;
  /** False for a last line that has no line feed. */
  ended: boolean;
}

/**
 * Gives the lines of each chunk as a batch. `node:readline` would not do: it has no limit on a
 * line's length, and does not say whether the last line was finished.
 */
export async function* readLines(
  chunks: AsyncIterable<Uint8Array>,
  maxLength = MAX_LINE_LENGTH,
): AsyncGenerator<TextLine[]> {
  let number = 0;
  let text = '';
  let length = 0;

  const extendLine = (piece: string): void => {
    length += piece.length;
    text = length > maxLength ? '' : text + piece;
  };
  const finishLine = (ended: boolean): TextLine => {
    // Files that were joined have a byte-order mark at each seam.
    if (text.startsWith('\uFEFF')) text = text.slice(1);
    if (text.endsWith('\r')) text = text.slice(0, -1);
    number += 1;
    const line = { number, text, tooLong: length > maxLength, ended };
    text = '';
    length = 0;
    return line;
  };

  for await (const decoded of decodeStream(chunks)) {
    const pieces = decoded.split('\n');
    const unfinished = pieces.pop() ?? '';
    const batch: TextLine[] = [];
    for (const piece of pieces) {
      extendLine(piece);
      batch.push(finishLine(true));
    }
    extendLine(unfinished);
    yield batch;
  }
  if (length > 0) yield [finishLine(false)];
}
