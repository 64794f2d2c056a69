import { mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { SessionFile } from '../../agents/agent.ts';
import { AGENTS } from '../../agents/list.ts';
import { bytesOnDisk } from '../../agents/shared/stored.ts';
import { OWNER_ONLY } from '../../base/file-modes.ts';
import { shortHash } from '../../base/hash.ts';
import { type InputFile, latestBytes } from '../../model/input.ts';
import { splitLossless } from './lossless.ts';

const SPLITTERS = [splitLossless, ...AGENTS.flatMap(({ split }) => split ?? [])];

function writePiece(bundle: InputFile, piece: SessionFile, cacheDir: string): InputFile {
  const { content, ...file } = piece;
  const folder = shortHash(bundle.path, latestBytes(bundle).fingerprint);
  const location = join(cacheDir, 'unpacked', folder, file.relativePath);
  if (statSync(location, { throwIfNoEntry: false })?.size !== content.length) {
    mkdirSync(dirname(location), { recursive: true, mode: OWNER_ONLY.folder });
    writeFileSync(location, content, { mode: OWNER_ONLY.file });
  }
  const generations = [bytesOnDisk(location, statSync(location))];
  return { ...file, path: join(bundle.path, file.relativePath), generations, gone: false };
}

/**
 * Unpacks a file that holds many sessions into the cache, after which its pieces are read and
 * captured like any other files. A file of any other kind is given back as it is.
 */
export async function unpack(file: InputFile, cacheDir: string): Promise<InputFile[]> {
  if (file.role !== 'transcript') return [file];
  for (const split of SPLITTERS) {
    const pieces: InputFile[] = [];
    for await (const piece of split(file)) pieces.push(writePiece(file, piece, cacheDir));
    if (pieces.length > 0) return pieces;
  }
  return [file];
}
