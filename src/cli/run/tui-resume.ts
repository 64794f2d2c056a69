import { existsSync, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { agentByPath } from '../../agents/choose.ts';
import { isConverted } from '../../archive/restore.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { isWithin } from '../../base/safe-path.ts';
import type { Machine } from '../../config/settings.ts';
import type { InputFile } from '../../model/input.ts';
import type { SessionSummary } from '../../model/summary.ts';
import type { Context } from '../common/context.ts';
import type { ResumePlan } from '../tui/commands/command.ts';
import type { Screen } from '../tui/screen.ts';

const COPY_INSTEAD = 'R copies the command, to run it yourself.';

function refusal(message: string, hint: string): UserError {
  return new UserError(message, { hint, exitCode: ExitCode.NotFound });
}

function isFolder(path: string): boolean {
  try {
    return isAbsolute(path) && statSync(path).isDirectory();
  } catch {
    // A recorded path may be none that this machine accepts.
    return false;
  }
}

/**
 * A relative entry of the PATH, such as ".", is passed over: a program in the recorded folder could
 * otherwise pass for the agent. On Windows a `.cmd` file is too, since it would need a shell.
 */
function findProgram(name: string, { env, platform }: Machine): string | undefined {
  const file = platform === 'win32' ? `${name}.exe` : name;
  const folders = (env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder));
  const paths = folders.map((folder) => join(folder, file));
  return paths.find((path) => existsSync(path) && !isFolder(path));
}

/** Whether a session's transcript is missing from where its agent looks on this machine. */
function needsRestoring(
  { archivedOnly }: SessionSummary,
  files: InputFile[],
  machine: Machine,
): boolean {
  const transcripts = files.filter(({ role }) => role === 'transcript');
  if (transcripts.some(isConverted)) return archivedOnly;
  const isInHome = (file: InputFile, home: string): boolean =>
    (!file.gone && isWithin(home, file.path)) || existsSync(join(home, file.relativePath));
  return !transcripts.some((file) =>
    agentByPath(file)
      .home?.locations(machine)
      .some((home) => isInHome(file, home)),
  );
}

/** Starts a session's agent in its folder. No shell is involved, so neither is read as syntax. */
export function planResume(
  context: Context,
  screen: Screen,
  { summary, files }: { summary: SessionSummary; files: InputFile[] },
  refresh: () => Promise<string>,
): ResumePlan {
  const { id, resume, placeholder, cwd = '' } = summary;
  if (context.options.sample) {
    throw refusal('The sample is invented, so no agent knows it.', 'Try one of your own.');
  }
  if (placeholder || resume === undefined) {
    throw refusal('This session cannot be resumed.', '"scrollback show --budget" hands it over.');
  }
  if (!isFolder(cwd)) {
    throw refusal(
      `The session's folder is not on this machine: ${cwd || 'unknown'}.`,
      COPY_INSTEAD,
    );
  }
  // The command is the agent's own words and an id, which has no spaces and starts with no dash.
  const [program = '', ...words] = resume.split(' ');
  const path = findProgram(program, context.machine);
  if (path === undefined) throw refusal(`${program} is not on the PATH.`, COPY_INSTEAD);

  const isRestored = needsRestoring(summary, files, context.machine);
  const run = async (): Promise<string> => {
    if (isRestored) {
      const { restore } = await import('./restore.ts');
      await screen.whileLeft(() => restore(context, id, {}));
    }
    const env = { ...context.machine.env, PWD: cwd };
    const status = await screen.lend(path, words, { cwd, env });
    const remark = await refresh();
    if (status === 0) return remark || `Back from ${program}.`;
    return `${program} did not end well. Quit to see what it printed.`;
  };

  const verb = isRestored ? 'Restore the session and run' : 'Run';
  return { description: `${verb} ${resume} in ${cwd}`, run };
}
