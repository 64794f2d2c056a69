import { decodeLine, utf16Encoding } from './decode.ts';

/** V8 cannot hold a string of twice this, and parsing one needs several times its size. */
export const MAX_LINE_BYTES = 256 * 1024 * 1024;
const LINE_FEED = 0x0a;

export interface Line {
  number: number;
  /** Without its line end. Empty when the line is too long. */
  text: string;
  tooLong: boolean;
  /** False for a last line that has no line feed. */
  ended: boolean;
}

async function* asUtf8(chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let first = true;
  for await (const chunk of chunks) {
    const encoding = first ? utf16Encoding(chunk) : undefined;
    if (encoding) decoder = new TextDecoder(encoding);
    first = false;
    yield decoder ? Buffer.from(decoder.decode(chunk, { stream: true })) : chunk;
  }
}

/** Splits on line feeds only: strings in a transcript can hold U+2028. Gives a batch at a time, which is faster. */
export async function* readLines(
  chunks: AsyncIterable<Buffer>,
  maxBytes = MAX_LINE_BYTES,
): AsyncGenerator<Line[]> {
  let held: Buffer[] = [];
  let heldBytes = 0;
  let number = 0;

  const finish = (last: Buffer, ended: boolean): Line => {
    const tooLong = heldBytes + last.length > maxBytes;
    let text = tooLong ? '' : decodeLine(held.length > 0 ? Buffer.concat([...held, last]) : last);
    // Files that were joined have a byte-order mark at each seam.
    if (text.startsWith('\uFEFF')) text = text.slice(1);
    if (text.endsWith('\r')) text = text.slice(0, -1);
    held = [];
    heldBytes = 0;
    return { number: ++number, text, tooLong, ended };
  };

  for await (const chunk of asUtf8(chunks)) {
    const batch: Line[] = [];
    let start = 0;
    for (
      let end = chunk.indexOf(LINE_FEED);
      end >= 0;
      end = chunk.indexOf(LINE_FEED, (start = end + 1))
    ) {
      batch.push(finish(chunk.subarray(start, end), true));
    }
    heldBytes += chunk.length - start;
    if (heldBytes > maxBytes) held = [];
    else if (start < chunk.length) held.push(chunk.subarray(start));
    yield batch;
  }
  if (heldBytes > 0) yield [finish(Buffer.alloc(0), false)];
}
