import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-lite.js';

// Text is UTF-8, unless a byte-order mark says otherwise, as after a redirect in PowerShell.

export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, 'utf-8');
}

/** The same for a stream, in which a character may be split between two chunks. */
export async function* decodeStream(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  for await (const chunk of chunks) {
    decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? 'utf-8');
    yield decoder.decode(chunk, { stream: true });
  }
  if (decoder) yield decoder.decode();
}
