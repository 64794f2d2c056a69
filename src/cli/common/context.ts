import { UserError } from '../../base/errors.ts';
import { loadSettings } from '../../config/load.ts';
import { resolveUserPath } from '../../config/locations.ts';
import type { Machine, Overrides, Settings } from '../../config/settings.ts';
import type { Effects, GlobalOptions } from './effects.ts';
import { Log } from './log.ts';
import { Output } from './output.ts';

/** What a running command has at hand. */
export interface Context extends Pick<Effects, 'machine' | 'now'> {
  effects: Effects;
  options: GlobalOptions;
  settings: Settings;
  /** Why the settings are only salvaged ones, for a command that asked to start regardless. */
  configFault?: UserError;
  /** The command's output is for others, so it takes no more sources than it was given. */
  isPublic?: boolean;
  /** Standard error. */
  log: Log;
  /** Standard output. */
  out: Output;
  /** A path that the user typed, made absolute. */
  pathOf: (path: string) => string;
}

function logLevelOf({ logLevel, verbose, quiet }: GlobalOptions): string | undefined {
  if (logLevel !== undefined) return logLevel;
  if (verbose) return 'debug';
  return quiet ? 'error' : undefined;
}

export interface Tolerance {
  /** Start even if a config file or a variable is wrong. */
  salvage?: boolean;
}

async function readSettings(
  machine: Machine,
  overrides: Overrides,
  file: string | undefined,
  { salvage }: Tolerance,
): Promise<Pick<Context, 'settings' | 'configFault'>> {
  try {
    return { settings: await loadSettings(machine, overrides, file) };
  } catch (error) {
    if (!salvage || !(error instanceof UserError)) throw error;
    const { salvageSettings } = await import('../../config/salvage.ts');
    return { settings: salvageSettings(machine, overrides, file), configFault: error };
  }
}

export async function createContext(
  effects: Effects,
  options: GlobalOptions,
  overrides: Overrides = {},
  tolerance: Tolerance = {},
): Promise<Context> {
  const sources = [...(options.source ?? []), ...(options.claudeDir ?? [])];
  const flags = {
    sources: sources.length > 0 ? sources : undefined,
    data_dir: options.dataDir,
    read_projects: options.readProjects,
    jobs: options.jobs,
    relative_times: options.relativeTimes,
    'redact.enabled': options.redact === false ? false : undefined,
    'log.level': logLevelOf(options),
    'log.file': options.logFile,
  };
  const { machine, now } = effects;
  const given = { ...flags, ...overrides };
  const { settings, configFault } = await readSettings(machine, given, options.config, tolerance);
  return {
    effects,
    options,
    machine,
    now,
    settings,
    configFault,
    log: new Log(effects, settings.log),
    out: new Output(effects, options),
    pathOf: (path) => resolveUserPath(path, machine.cwd, machine.home),
  };
}
