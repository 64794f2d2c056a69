import type { Machine } from '../../config/settings.ts';

/** Everything of the outside world that a command uses. */
export interface Effects {
  machine: Machine;
  stdin: NodeJS.ReadStream;
  stdout: NodeJS.WriteStream;
  stderr: NodeJS.WriteStream;
  now: () => number;
}

/** The options that every command takes. */
export interface GlobalOptions {
  source?: string[];
  claudeDir?: string[];
  allSources?: boolean;
  sample?: boolean;
  dataDir?: string;
  config?: string;
  readProjects?: boolean;
  redact?: boolean;
  jobs?: number;
  json?: boolean;
  relativeTimes?: boolean;
  quiet?: boolean;
  verbose?: boolean;
  color?: boolean;
  pager?: boolean;
  logLevel?: string;
  logFile?: string;
}
