import { existsSync } from 'node:fs';
import type { HookCommand } from '../agents/agent.ts';
import { ExitCode } from '../base/errors.ts';
import { packagePaths } from '../base/package-paths.ts';
import { writePrivateFile } from '../base/private-file.ts';
import { posixCommand, quoteForPosixShell as quote } from '../base/shell.ts';
import type { Machine } from '../config/settings.ts';
import { setupPaths } from './paths.ts';
import { runProgram } from './programs.ts';
import { type Program, recordText, type SetupRecord } from './record.ts';

// How hooks and schedulers start Scrollback. nvm and Homebrew move Node with every version, so they
// run a small script that finds it. On Windows, where Node stays in place, they run it directly.

/**
 * Installed launchers hold these words, so they never change. `hook` starts `requested` as a
 * process of its own. `check` does nothing, and so shows that Scrollback can be started.
 */
export type Mode = 'hook' | 'requested' | 'scheduled' | 'check';

type Launch = Pick<SetupRecord, 'program' | 'home' | 'options'>;

const SYSTEM_NODES = [
  '/opt/homebrew/bin/node',
  '/home/linuxbrew/.linuxbrew/bin/node',
  '/usr/local/bin/node',
  '/usr/bin/node',
];
/** Under the home folder, as patterns for the shell. */
const MANAGED_NODES = [
  '.nvm/versions/node/*/bin/node',
  '.local/share/fnm/aliases/default/bin/node',
  '.local/share/mise/installs/node/*/bin/node',
  '.asdf/installs/nodejs/*/bin/node',
  '.volta/bin/node',
];
/** What cron gives a job. */
const BARE_PATH = '/usr/bin:/bin';

export function thisProgram(): Program {
  return { node: process.execPath, script: packagePaths.command };
}

export function usesLauncher({ platform }: Machine): boolean {
  return platform !== 'win32';
}

export function launcherScript({ program, home, options }: Launch): string {
  const record = quote(setupPaths(options.dataDir).record);
  const managed = MANAGED_NODES.map((pattern) => `"$home"/${pattern}`);
  const nodes = [quote(program.node), '"$(command -v node)"', ...managed, ...SYSTEM_NODES];
  return `#!/bin/sh
# Written by "scrollback setup". It finds Node and Scrollback, even after they have moved.
home=${quote(home)}
record=${record}
unset NODE_OPTIONS
cd /
for node in \\
  ${nodes.join(' \\\n  ')}
do
  for script in ${quote(program.script)} "\${node%/*}/scrollback" "$(command -v scrollback)"; do
    [ -x "$node" ] && [ -f "$script" ] || continue
    "$node" "$script" background "$record" "$1"
    code=$?
    case $code in 0 | ${ExitCode.BackgroundRun}) exit $code ;; esac
  done
done
echo "Node or Scrollback was not found." >&2
exit 1
`;
}

export function launchCommand(launch: Launch, machine: Machine, mode: Mode): string[] {
  const { launcher, record } = setupPaths(launch.options.dataDir);
  if (usesLauncher(machine)) return ['/bin/sh', launcher, mode];
  return [launch.program.node, launch.program.script, 'background', record, mode];
}

export function hookCommand(launch: Launch, machine: Machine): HookCommand {
  const words = launchCommand(launch, machine, 'hook');
  const [command = '', ...args] = words;
  // Windows may give a line to any of three shells, which quote differently.
  if (!usesLauncher(machine)) return { command, args };
  // What a hook prints may reach the model. Settings that are shared with another machine, where
  // there is no such script, must cause no error there.
  return { command: `${posixCommand(words)} >/dev/null 2>&1 || true` };
}

/** Tries the launch as a scheduler would, without the PATH of the user's shell. */
export function canLaunch(launch: Launch, machine: Machine): boolean {
  const env = usesLauncher(machine) ? { HOME: launch.home, PATH: BARE_PATH } : machine.env;
  return runProgram(env, launchCommand(launch, machine, 'check')).ok;
}

/** A hook has the user's PATH, so it may find a program that has moved where a scheduler cannot. */
export async function followMovedProgram(record: SetupRecord, machine: Machine): Promise<void> {
  const isInPlace = Object.values(record.program).every((path) => existsSync(path));
  if (isInPlace || !usesLauncher(machine)) return;
  const moved = { ...record, program: thisProgram() };
  const paths = setupPaths(record.options.dataDir);
  await writePrivateFile(paths.launcher, launcherScript(moved));
  await writePrivateFile(paths.record, recordText(moved));
}
