import { terminalText } from '../../base/ansi.ts';
import { errorCode, errorMessage, ExitCode, UserError } from '../../base/errors.ts';

const SYSTEM_FAULTS: [codes: RegExp, hint: string, exitCode: ExitCode][] = [
  [
    /^(?:EACCES|EPERM|EROFS|SQLITE_(?:READONLY|CANTOPEN|PERM))/,
    'Check the permissions of that path, or name another with --out or --data-dir.',
    ExitCode.Permission,
  ],
  [
    /^(?:ENOSPC|EDQUOT|EFBIG|SQLITE_(?:FULL|IOERR))/,
    'Free some disk space, and run the command again. Nothing that was captured is lost.',
    ExitCode.Io,
  ],
  [/^ENOENT/, 'Check the path.', ExitCode.NotFound],
  [/^Z_/, 'A file in the archive is damaged. "scrollback validate" names it.', ExitCode.Data],
  [
    /^(?:E[A-Z]+|SQLITE_\w+)$/,
    'Check the path and the disk, and run the command again.',
    ExitCode.Io,
  ],
];

/** What to tell the user about an error, and how to exit. */
export function explain(error: unknown): { text: string; exitCode: ExitCode } {
  const said = (message: string, hint: string): string =>
    terminalText(`error: ${message}\n${hint}\n`);
  if (error instanceof UserError)
    return { text: said(error.message, error.hint), exitCode: error.exitCode };
  const [, hint, exitCode] =
    SYSTEM_FAULTS.find(([codes]) => codes.test(errorCode(error) ?? '')) ?? [];
  if (hint && exitCode) return { text: said(errorMessage(error), hint), exitCode };
  const trace = (error instanceof Error && error.stack) || errorMessage(error);
  return {
    text: said(trace, 'This is a fault in Scrollback. Please report it, with the lines above.'),
    exitCode: ExitCode.General,
  };
}
