import { stripAnsi } from '../base/ansi.ts';
import { posixCommand, quoteForPosixShell } from '../base/shell.ts';
import type { SessionSummary } from '../model/summary.ts';

const WINDOWS_PATH = /^[A-Za-z]:\\/;

/** PowerShell takes typographic quotes as quotes too. Each kind is escaped by doubling it. */
function quoteForPowerShell(text: string): string {
  const escaped = text.replace(/['‘’‚‛]/g, '$&$&');
  return `'${escaped}'`;
}

/**
 * The command that goes to a session's folder and reopens the session. The folder's name comes from
 * a transcript, so it is quoted, or left out when it cannot be quoted safely.
 */
export function resumeCommand({ resume, cwd, placeholder }: SessionSummary): string | undefined {
  if (placeholder || resume === undefined) return undefined;
  if (!cwd) return resume;
  const hasControls = stripAnsi(cwd) !== cwd || /[\n\r\t]/.test(cwd);
  const isRedacted = cwd.includes('⟦');
  if (hasControls || isRedacted) return resume;

  if (WINDOWS_PATH.test(cwd)) return `cd -LiteralPath ${quoteForPowerShell(cwd)}; ${resume}`;
  // Fish reads a backslash inside single quotes as an escape, and other shells do not.
  if (!cwd.startsWith('/') || cwd.includes('\\')) return resume;
  return `cd ${quoteForPosixShell(cwd)} && ${resume}`;
}

/** The command that puts a session's files back where its agent looks, when they are gone. */
export function restoreCommand(
  { id, archivedOnly, resume }: SessionSummary,
  flags: string[] = [],
): string | undefined {
  // An export or a text file was never anywhere that a program looks.
  if (!archivedOnly || resume === undefined) return undefined;
  return posixCommand(['scrollback', 'restore', id, ...flags]);
}

/** Both commands as one line, or whichever of them a session has. */
export function restoreAndResume(
  summary: SessionSummary,
  flags: string[] = [],
): string | undefined {
  const commands = [restoreCommand(summary, flags), resumeCommand(summary)].filter(Boolean);
  // Windows PowerShell has no "&&".
  const separator = WINDOWS_PATH.test(summary.cwd ?? '') ? '; ' : ' && ';
  return commands.join(separator) || undefined;
}
