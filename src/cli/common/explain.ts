import { CommanderError } from '@commander-js/extra-typings';
import { terminalText } from '../../base/ansi.ts';
import { BAD_GZIP_CODES, errorCode, errorMessage, ExitCode, UserError } from '../../base/errors.ts';
import { safeJson } from '../../base/json.ts';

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

/** Scripts depend on these names. */
export const ERROR_KINDS: Record<ExitCode, string> = {
  [ExitCode.General]: 'general',
  [ExitCode.Parse]: 'parse',
  [ExitCode.NotFound]: 'not-found',
  [ExitCode.Permission]: 'permission',
  [ExitCode.Config]: 'config',
  [ExitCode.Export]: 'export',
  [ExitCode.Search]: 'search',
  [ExitCode.Usage]: 'usage',
  [ExitCode.Data]: 'data',
  [ExitCode.Io]: 'io',
  [ExitCode.BackgroundRun]: 'background-run',
  [ExitCode.Interrupted]: 'interrupted',
};

const OUR_FAULT = 'This is a fault in Scrollback. Please report it, with the lines above.';

function explanation(message: string, hint: string, exitCode: ExitCode): Explanation {
  return { message, hint, text: terminalText(`error: ${message}\n${hint}\n`), exitCode };
}

export const HELP_HINT = 'Add --help to see the commands and options.';

/** Commander's message may have a second line, such as "(Did you mean --since?)". */
function explainUsage({ code, message }: CommanderError): Explanation {
  // Without a command it prints the help, and has no message.
  if (code === 'commander.help') {
    return explanation('No known command was named.', HELP_HINT, ExitCode.Usage);
  }
  const [, fault = message, guess] =
    /^error: (.*?)(?:\n\((Did you mean .*)\))?$/s.exec(message) ?? [];
  return explanation(fault, guess ?? HELP_HINT, ExitCode.Usage);
}

/** What to tell the user about an error, and how to exit. */
export function explain(error: unknown): Explanation {
  if (error instanceof UserError) return explanation(error.message, error.hint, error.exitCode);
  if (error instanceof CommanderError) return explainUsage(error);

  const code = errorCode(error) ?? '';
  const fault = SYSTEM_FAULTS.find(({ codes }) => codes.test(code));
  if (fault) return explanation(errorMessage(error), fault.hint, fault.exitCode);

  const trace = error instanceof Error ? error.stack : undefined;
  return explanation(trace || errorMessage(error), OUR_FAULT, ExitCode.General);
}

/** An error as it is printed under `--json`: on one line, since warnings may come before it. */
export function errorJson({ message, hint, exitCode }: Explanation): string {
  return `${safeJson({ error: { kind: ERROR_KINDS[exitCode], message, hint, exitCode } })}\n`;
}
