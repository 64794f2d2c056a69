import { terminalText } from '../../base/ansi.ts';
import { BAD_GZIP_CODES, errorCode, errorMessage, ExitCode, UserError } from '../../base/errors.ts';

interface Explanation {
  message: string;
  hint: string;
  /** Both, as they are printed. */
  text: string;
  exitCode: ExitCode;
}

/** The first whose pattern matches an error's code is used. */
const SYSTEM_FAULTS: { codes: RegExp; hint: string; exitCode: ExitCode }[] = [
  {
    codes: /^(?:EACCES|EPERM|EROFS|SQLITE_(?:READONLY|CANTOPEN|PERM))/,
    hint: 'Check the permissions of that path, or name another with --out or --data-dir.',
    exitCode: ExitCode.Permission,
  },
  {
    codes: /^(?:ENOSPC|EDQUOT|EFBIG|SQLITE_(?:FULL|IOERR))/,
    hint: 'Free some disk space, and run the command again. Nothing that was captured is lost.',
    exitCode: ExitCode.Io,
  },
  { codes: /^ENOENT/, hint: 'Check the path.', exitCode: ExitCode.NotFound },
  {
    codes: BAD_GZIP_CODES,
    hint: 'A file in the archive is damaged. "scrollback validate --repair" mends it.',
    exitCode: ExitCode.Data,
  },
  {
    codes: /^(?:E[A-Z]+|SQLITE_\w+)$/,
    hint: 'Check the path and the disk, and run the command again.',
    exitCode: ExitCode.Io,
  },
];

const OUR_FAULT = 'This is a fault in Scrollback. Please report it, with the lines above.';

function explanation(message: string, hint: string, exitCode: ExitCode): Explanation {
  return { message, hint, text: terminalText(`error: ${message}\n${hint}\n`), exitCode };
}

/** What to tell the user about an error, and how to exit. */
export function explain(error: unknown): Explanation {
  if (error instanceof UserError) return explanation(error.message, error.hint, error.exitCode);

  const code = errorCode(error) ?? '';
  const fault = SYSTEM_FAULTS.find(({ codes }) => codes.test(code));
  if (fault) return explanation(errorMessage(error), fault.hint, fault.exitCode);

  const trace = error instanceof Error ? error.stack : undefined;
  return explanation(trace || errorMessage(error), OUR_FAULT, ExitCode.General);
}
