import * as z from 'zod';
import type { SessionFile } from '../../agents/agent.ts';
import { readText } from '../../agents/shared/stored.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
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

const FORMAT_FIELD = new RegExp(`"format":\\s*"${LOSSLESS_FORMAT}"`);
const HEAD_BYTES = 400;

async function isLosslessExport(file: InputFile): Promise<boolean> {
  if (!/\.json$/i.test(file.path)) return false;
  // A file that cannot be read is reported when it is read as a transcript.
  const head = await readText(latestBytes(file), HEAD_BYTES).catch(() => '');
  return FORMAT_FIELD.test(head);
}

/** A record that was no JSON object is exported as a string, which holds its line. */
function asLines(records: readonly unknown[]): Buffer {
  const lines = records.map((one) => (typeof one === 'string' ? one : JSON.stringify(one)));
  return Buffer.from(lines.map((line) => `${line}\n`).join(''));
}

/** The files in one of our own lossless exports. It gives nothing for any other file. */
export async function* splitLossless(file: InputFile): AsyncGenerator<SessionFile> {
  if (!(await isLosslessExport(file))) return;
  const parsed = bundleSchema.safeParse(tryParseJson(await readText(latestBytes(file))));
  if (!parsed.success) {
    const fault = `${file.path} is a lossless export that is damaged, or from a newer Scrollback.`;
    throw new UserError(fault, {
      hint: 'Export it again, or upgrade Scrollback.',
      exitCode: ExitCode.Data,
    });
  }
  for (const { id, files } of parsed.data.sessions) {
    for (const { path, role, records, base64 } of files) {
      const content = base64 === undefined ? asLines(records) : Buffer.from(base64, 'base64');
      yield { sessionId: id, relativePath: path, role, content };
    }
  }
}
