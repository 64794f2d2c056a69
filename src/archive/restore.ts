import { createWriteStream, lstatSync } from 'node:fs';
import { link, mkdir, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { streamBytes } from '../agents/shared/stored.ts';
import { errorCode, ExitCode, UserError } from '../base/errors.ts';
import { OWNER_ONLY } from '../base/file-modes.ts';
import { type InputFile, latestBytes } from '../model/input.ts';

/** Of the copies of a file that several sources hold, the one written last. */
export function newestCopies(files: readonly InputFile[]): InputFile[] {
  const newest = new Map<string, InputFile>();
  for (const file of files) {
    const rival = newest.get(file.relativePath);
    if (!rival || latestBytes(rival).modified <= latestBytes(file).modified) {
      newest.set(file.relativePath, file);
    }
  }
  return [...newest.values()];
}

/** The file appears whole or not at all. */
async function restoreFile(file: InputFile, path: string): Promise<void> {
  const partial = `${path}.${process.pid}.partial`;
  await mkdir(dirname(path), { recursive: true, mode: OWNER_ONLY.folder });
  try {
    const output = createWriteStream(partial, { mode: OWNER_ONLY.file });
    await pipeline(streamBytes(latestBytes(file)), output);
    // Unlike renaming, linking fails if the file has appeared meanwhile. Not every file system has
    // links, though.
    await link(partial, path).catch((error: unknown) => {
      if (errorCode(error) === 'EEXIST') throw error;
      return rename(partial, path);
    });
  } finally {
    await rm(partial, { force: true });
  }
}

/** Writes files out as their agent's home holds them. If any is there already, it writes none. */
export async function restore(files: readonly InputFile[], folder: string): Promise<string[]> {
  const targets = newestCopies(files).map((file) => ({
    file,
    path: join(folder, file.relativePath),
  }));
  const taken = targets.find(({ path }) => lstatSync(path, { throwIfNoEntry: false }));
  if (taken) {
    throw new UserError(`${taken.path} exists already, so nothing was restored.`, {
      hint: 'Restore to another folder, or move that file away first.',
      exitCode: ExitCode.Io,
    });
  }
  for (const { file, path } of targets) await restoreFile(file, path);
  return targets.map(({ path }) => path);
}
