import { isUtf8 } from 'node:buffer';

/** UTF-16 is what a PowerShell redirect writes. Without a byte-order mark, it shows as a zero in every other byte. */
export function utf16Encoding(head: Uint8Array): 'utf-16le' | 'utf-16be' | undefined {
  const [a, b, c, d] = head;
  if ((a === 0xff && b === 0xfe) || (a && b === 0 && c && d === 0)) return 'utf-16le';
  if ((a === 0xfe && b === 0xff) || (a === 0 && b && c === 0 && d)) return 'utf-16be';
  return undefined;
}

/** UTF-8, or Windows-1252 when nothing in the bytes suggests UTF-8. */
export function decodeLine(bytes: Buffer): string {
  const text = bytes.toString('utf8');
  if (isUtf8(bytes) || /[\u0080-\uFFFC]/.test(text)) return text;
  // Node's shortcut for whole buffers reads this encoding as Latin-1. Streaming avoids the shortcut.
  return new TextDecoder('windows-1252').decode(bytes, { stream: true });
}

/** A whole file's text, without any byte-order mark. */
export function decodeText(bytes: Buffer): string {
  const encoding = utf16Encoding(bytes);
  return encoding
    ? new TextDecoder(encoding).decode(bytes)
    : decodeLine(bytes).replace(/^\uFEFF/, '');
}
