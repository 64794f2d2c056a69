export const ExitCode = {
  General: 1,
  Parse: 2,
  NotFound: 3,
  Permission: 4,
  Config: 5,
  Export: 6,
  Search: 7,
  Usage: 64,
  Data: 65,
  Io: 74,
  BackgroundRun: 75,
  Interrupted: 130,
} as const;
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

export const EXIT_MEANINGS: Record<ExitCode | 0, string> = {
  0: 'Success, which includes a search that finds nothing',
  1: 'A fault of no other kind, or a question that was answered with no',
  2: '`validate` found damaged records',
  3: 'No such file, source, session or project',
  4: 'Permission denied',
  5: 'A wrong config file or setting',
  6: 'An export could not be written',
  7: 'A search or its index failed',
  64: 'A wrong command line, or a request that was refused',
  65: 'Unusable data: a damaged or newer archive, or a secret in a public build',
  74: 'Reading, writing or pushing failed',
  75: 'A background run started and failed. `status` says why',
  130: 'Interrupted',
};

interface UserErrorOptions {
  /** What to do next. */
  hint: string;
  exitCode: ExitCode;
  cause?: unknown;
}

/** A failure that the user can act on. Only the CLI's entry point prints it. */
export class UserError extends Error {
  readonly hint: string;
  readonly exitCode: ExitCode;

  constructor(message: string, { hint, exitCode, cause }: UserErrorOptions) {
    super(message, { cause });
    this.name = 'UserError';
    this.hint = hint;
    this.exitCode = exitCode;
  }
}

/** The code of a system error, such as ENOENT. */
export function errorCode(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error && typeof error.code === 'string'
    ? error.code
    : undefined;
}

/** The codes of zlib's errors, such as Z_DATA_ERROR. */
export const BAD_GZIP_CODES = /^Z_/;

/** Whether an error says that compressed data is damaged or cut short. */
export function isBadGzip(error: unknown): boolean {
  return BAD_GZIP_CODES.test(errorCode(error) ?? '');
}

const NOT_READ = 'Not read';
const DAMAGED = 'Damaged, and read as far as it goes.';

/** Whether a message came from `unreadable`. */
export function saysUnreadable(message: string): boolean {
  return message.startsWith(NOT_READ) || message.startsWith(DAMAGED);
}

/** Why a file was passed over, and what to do about it. */
export function unreadable(error: unknown): string {
  if (isBadGzip(error)) {
    return `${DAMAGED} "scrollback validate --repair" mends an archive.`;
  }
  const isDenied = ['EACCES', 'EPERM'].includes(errorCode(error) ?? '');
  const remedy = isDenied ? 'Give your user permission to read it' : 'Check the file';
  return `${NOT_READ} (${errorMessage(error)}). ${remedy}, and run the command again.`;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
