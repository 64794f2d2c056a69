import { stripAnsi } from '../base/ansi.ts';
import type { SessionSummary } from '../model/summary.ts';

/** The command that reopens a session. Its folder comes from a transcript, so it is quoted for the shell it suggests. */
export function resumeCommand({ resume, cwd, placeholder }: SessionSummary): string | undefined {
  if (placeholder || resume === undefined) return undefined;
  if (!cwd || stripAnsi(cwd) !== cwd || /[\n\r\t⟦]/.test(cwd)) return resume;
  if (/^[A-Za-z]:\\/.test(cwd))
    return `cd -LiteralPath '${cwd.replace(/['‘’‚‛]/g, '$&$&')}'; ${resume}`;
  // Fish reads a backslash inside single quotes as an escape, and other shells do not.
  if (!cwd.startsWith('/') || cwd.includes('\\')) return resume;
  return `cd ${/^[\w./-]+$/.test(cwd) ? cwd : `'${cwd.replaceAll("'", "'\\''")}'`} && ${resume}`;
}
