import { existsSync, mkdirSync, statSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as z from 'zod';
import { bytesOnDisk, readText } from '../../agents/shared/stored.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { shortHash } from '../../base/hash.ts';
import { tryParseJson } from '../../base/json.ts';
import { isSafeRelativePath } from '../../base/safe-path.ts';
import { FILE_ROLES, type InputFile, latestBytes } from '../../model/input.ts';
import { LOSSLESS_FORMAT } from '../../model/lossless.ts';

const bundleSchema = z.object({
  version: z.literal(1),
  sessions: z.array(
    z.object({
      id: z.string(),
      files: z.array(
        z.object({
          path: z.string().refine(isSafeRelativePath),
          role: z.enum(FILE_ROLES),
          records: z.array(z.unknown()).default([]),
          base64: z.string().optional(),
        }),
      ),
    }),
  ),
});

export async function isLosslessExport(file: InputFile): Promise<boolean> {
  if (file.role !== 'transcript' || !/\.json$/i.test(file.path)) return false;
  return new RegExp(`"format":\\s*"${LOSSLESS_FORMAT}"`).test(
    await readText(latestBytes(file), 400),
  );
}

/** Unpacks an export into the cache, after which its files are read and captured like any others. */
export async function unpackLossless(bundle: InputFile, cacheDir: string): Promise<InputFile[]> {
  const bytes = latestBytes(bundle);
  const parsed = bundleSchema.safeParse(tryParseJson(await readText(bytes)));
  if (!parsed.success) {
    throw new UserError(
      `${bundle.path} is a lossless export that is damaged, or from a newer Scrollback.`,
      {
        hint: 'Export it again, or upgrade Scrollback.',
        exitCode: ExitCode.Data,
      },
    );
  }
  const folder = join(cacheDir, 'unpacked', shortHash(bundle.path, bytes.fingerprint));
  return parsed.data.sessions.flatMap(({ id, files }) =>
    files.map(({ path, role, records, base64 }): InputFile => {
      const location = join(folder, path);
      const lines = records.map(
        (record) => `${typeof record === 'string' ? record : JSON.stringify(record)}\n`,
      );
      const content =
        base64 === undefined ? Buffer.from(lines.join('')) : Buffer.from(base64, 'base64');
      if (!existsSync(location) || statSync(location).size !== content.length) {
        mkdirSync(dirname(location), { recursive: true, mode: 0o700 });
        writeFileSync(location, content, { mode: 0o600 });
      }
      const generations = [bytesOnDisk(location, statSync(location))];
      return {
        path: join(bundle.path, path),
        relativePath: path,
        role,
        sessionId: id,
        generations,
        gone: false,
      };
    }),
  );
}
