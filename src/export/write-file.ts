import { createWriteStream, lstatSync, statSync } from 'node:fs';
import { copyFile, mkdir, rename } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { erase, isInUse } from '../base/erase.ts';
import { ExitCode, UserError } from '../base/errors.ts';

export function refuseExisting(path: string): void {
  if (!lstatSync(path, { throwIfNoEntry: false })) return;
  const isDatabase = /\.(?:db|sqlite3?)$/i.test(path);
  const orUpdate = isDatabase ? '--update to add to it, or ' : '';
  throw new UserError(`${path} exists already.`, {
    hint: `Add ${orUpdate}--overwrite to replace it, or choose another name.`,
    exitCode: ExitCode.Export,
  });
}

/** Writes beside the file and then renames, so that it is never seen half written. */
export async function writeExport(
  path: string,
  pieces: Iterable<string | Buffer> | AsyncIterable<string | Buffer>,
  overwrite = false,
): Promise<void> {
  if (!overwrite) refuseExisting(path);
  // Renaming would replace a device or a pipe, such as /dev/null, with a plain file.
  const existing = statSync(path, { throwIfNoEntry: false });
  if (existing && !existing.isFile()) return pipeline(pieces, createWriteStream(path));

  const partial = `${path}.${process.pid}.partial`;
  await mkdir(dirname(path), { recursive: true });
  try {
    await pipeline(pieces, createWriteStream(partial, { flush: true }));
    if (!overwrite) refuseExisting(path);
    await rename(partial, path).catch((error: unknown) => {
      if (!isInUse(error)) throw error;
      // On Windows, a file that a viewer has open cannot be replaced, but it can be written to.
      return copyFile(partial, path);
    });
  } finally {
    erase(partial);
  }
}
