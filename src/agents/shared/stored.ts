import { createReadStream, readFileSync, type Stats } from 'node:fs';
import { pipeline } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { decodeText } from '../../base/decode.ts';
import { isBadGzip } from '../../base/errors.ts';
import { asObject, type JsonObject, tryParseJson } from '../../base/json.ts';
import { closeFile } from '../../base/read-chunks.ts';
import { salvageMembers } from '../../base/salvage.ts';
import { type InputFile, latestBytes, type StoredBytes } from '../../model/input.ts';

const CHUNK_BYTES = 256 * 1024;
const MAX_SIDE_FILE_BYTES = 1024 * 1024;

/** A file as it is now. */
export function bytesOnDisk(
  location: string,
  { size, mtimeMs, ctimeMs, mtime, ctime }: Stats,
): StoredBytes {
  // A restored backup can keep its size and modification time, but never its change time.
  const fingerprint = `${size}-${mtimeMs}-${ctimeMs}`;
  const times = { modified: mtime.toISOString(), placed: ctime.toISOString() };
  return { location, gzip: false, length: size, size, fingerprint, ...times };
}

export async function* streamBytes({
  location,
  gzip,
  length,
}: StoredBytes): AsyncGenerator<Buffer> {
  if (length === 0) return;
  const file = createReadStream(location, { end: length - 1, highWaterMark: CHUNK_BYTES });
  // A failure destroys the last stream, so the reader meets it there.
  const stream = gzip
    ? pipeline(file, createGunzip({ chunkSize: CHUNK_BYTES }), () => undefined)
    : file;
  try {
    yield* stream as AsyncIterable<Buffer>;
  } finally {
    await closeFile(file);
  }
}

/** Like `streamBytes`. Of a damaged blob it gives all that can be read, and only then throws. */
export async function* readableBytes(stored: StoredBytes): AsyncGenerator<Buffer> {
  let given = 0;
  try {
    for await (const chunk of streamBytes(stored)) {
      given += chunk.length;
      yield chunk;
    }
  } catch (error) {
    if (!isBadGzip(error)) throw error;
    const blob = readFileSync(stored.location).subarray(0, stored.length);
    for (const { content, state } of salvageMembers(blob)) {
      if (given < content.length) yield content.subarray(given);
      given = Math.max(0, given - content.length);
      // What follows a gap must not be joined to the line before it.
      if (state !== 'whole') yield Buffer.from('\n');
    }
    throw error;
  }
}

/** The content, or as much of its start as `limit` allows. */
export async function readBytes(stored: StoredBytes, limit = Infinity): Promise<Buffer> {
  const pieces: Buffer[] = [];
  let length = 0;
  for await (const piece of streamBytes(stored)) {
    pieces.push(piece);
    length += piece.length;
    if (length >= limit) break;
  }
  return Buffer.concat(pieces, Math.min(length, limit));
}

export async function readText(stored: StoredBytes, limit?: number): Promise<string> {
  return decodeText(await readBytes(stored, limit));
}

/** A small side file's object. It is empty when the file is missing, unreadable or no such JSON. */
export async function readJsonObject(file: InputFile | undefined): Promise<JsonObject> {
  if (!file) return {};
  const text = await readText(latestBytes(file), MAX_SIDE_FILE_BYTES).catch(() => '');
  return asObject(tryParseJson(text));
}
