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
  Interrupted: 130,
} as const;
export type ExitCode = (typeof ExitCode)[keyof typeof ExitCode];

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
  return error instanceof Error && 'code' in error && typeof error.code === 'string' ? error.code : undefined;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
