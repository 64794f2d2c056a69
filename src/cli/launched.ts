import { spawn } from 'node:child_process';
import { constants, getPriority, setPriority } from 'node:os';
import { parse } from 'node:path';
import { ExitCode, UserError } from '../base/errors.ts';
import { packagePaths } from '../base/package-paths.ts';
import type { Mode } from '../setup/launcher.ts';
import type { Effects } from './common/effects.ts';
import { explain } from './common/explain.ts';

// `scrollback background RECORD MODE`, which only the hooks and jobs that setup installs run.

/** The child has a process group and no streams, so nothing waits for it or kills it with us. */
function detach(recordFile: string): void {
  const mode: Mode = 'requested';
  const child = spawn(process.execPath, [packagePaths.command, 'background', recordFile, mode], {
    // On Windows, a project's folder could not be deleted while a process was in it.
    cwd: parse(recordFile).root,
    detached: true,
    stdio: 'ignore',
    windowsHide: true,
  });
  child.unref();
}

/** Leaves the processor to whatever the user is doing. */
function stepBack(): void {
  const low = constants.priority.PRIORITY_BELOW_NORMAL;
  try {
    if (getPriority() < low) setPriority(low);
  } catch {
    // Some sandboxes forbid it.
  }
}

export async function launched(effects: Effects, recordFile: string, mode: string): Promise<void> {
  // A hook is killed after a moment, so it loads nothing more than it needs for this.
  if (mode === 'hook') {
    detach(recordFile);
    return;
  }

  const { readRecord } = await import('../setup/record.ts');
  const record = readRecord(recordFile);
  if (!record) {
    throw new UserError(`${recordFile} is missing or damaged.`, {
      hint: 'Run "scrollback setup" again, with the options that you gave it before.',
      exitCode: ExitCode.Config,
    });
  }
  if (mode === 'check') return;

  const { followMovedProgram } = await import('../setup/launcher.ts');
  const { noteOutcome } = await import('../setup/outcomes.ts');
  const { answerRequest } = await import('../setup/requests.ts');
  const { dataDir } = record.options;
  stepBack();
  // Dates take their zone from the process itself.
  if (record.variables.TZ) process.env.TZ = record.variables.TZ;
  else delete process.env.TZ;

  const run = async (): Promise<void> => {
    // Setup may have been undone while this process waited.
    const current = readRecord(recordFile);
    if (!current) return;
    const { runInBackground } = await import('./run/background.ts');
    try {
      await runInBackground(current, effects);
      await followMovedProgram(current, effects.machine);
    } catch (error) {
      // `status` reports it too. After any other code, the launcher would try another Node.
      process.exitCode = ExitCode.BackgroundRun;
      effects.stderr.write(explain(error).text);
    }
  };
  if (mode === 'requested') return answerRequest(dataDir, run, () => process.exit());
  await noteOutcome(dataDir, 'schedule', { succeeded: new Date(effects.now()).toISOString() });
  await run();
}
