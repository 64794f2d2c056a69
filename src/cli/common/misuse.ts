import { ExitCode, UserError } from '../../base/errors.ts';

/** A wrong command line, or a request that is refused. */
export function misuse(message: string, hint: string): UserError {
  return new UserError(message, { hint, exitCode: ExitCode.Usage });
}
