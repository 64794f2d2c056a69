import type { Description } from '../../../session/tools/define.ts';
import { code } from '../../../session/tools/parts.ts';
import { commitsIn, reachedPush } from './commits.ts';

export interface ShellCommand {
  command: string;
  /** What it printed, without the agent's own header or footer. */
  output: string;
  /** The model's words for it, which stand in the row in place of the command. */
  description?: string;
  /** Shown unless it is 0. That of a call which failed comes from `Toolkit.readError`. */
  exitCode?: number;
  /** By default, `bash`. */
  language?: string;
  isInBackground?: boolean;
  /** What it printed if it failed. A commit stands even when the push after it does not. */
  errorText?: string;
  /** The hash of its commit, where the agent records that. */
  commitHash?: string;
}

/** A command and its terminal, with the commits that it made. */
export function describeCommand(ran: ShellCommand): Description {
  const { command, output, description, exitCode, language = 'bash' } = ran;
  const status = exitCode ? { exitCode } : undefined;
  const hasTerminal = output.trim() !== '' || status !== undefined;
  const printed = output || (ran.errorText ?? '');
  const commits = commitsIn(command, printed, ran.commitHash);
  // Without a hash, only the command's success or its push shows that it committed.
  const failedAfterCommits = reachedPush(command, printed);
  const hasCommitted = failedAfterCommits || (!ran.isInBackground && !exitCode);
  return {
    target: description?.trim() || command,
    note: ran.isInBackground ? 'in the background' : undefined,
    parts: [
      code(command, language, 'command'),
      hasTerminal && { kind: 'terminal', text: output, role: 'output', ...status },
    ],
    commits: commits.filter(({ hash }) => hasCommitted || hash !== ''),
    failedAfterCommits,
  };
}
