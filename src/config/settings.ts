import type { IndexCoverage } from '../model/search.ts';

/** What the process can see of the machine. Passed in, so that tests never meet a real home directory. */
export interface Machine {
  env: Readonly<Record<string, string | undefined>>;
  platform: NodeJS.Platform;
  home: string;
  cwd: string;
}

export interface RedactionSettings {
  enabled: boolean;
  /** Regular expressions whose matches are removed. */
  patterns: string[];
  /** Literal words that are removed, in any case. */
  words: string[];
  /** Literal values that are kept even when a rule matches them. */
  allow: string[];
}

/** Defaults, the config file, the environment and flags, as one value. Paths are absolute. */
export interface Settings {
  /** Empty when none was named, and sources are to be discovered. */
  sources: string[];
  allSources: boolean;
  sample: boolean;
  /** Holds `archive/` and `cache/`. */
  dataDir: string;
  capture: boolean;
  /** Read allowlisted files in project folders even though the source was named. */
  readProjects: boolean;
  /** Forget sessions that ended longer ago than this. Off when undefined. */
  retentionDays: number | undefined;
  index: IndexCoverage;
  redact: RedactionSettings;
  debounceMs: number;
  /** Folders that count as another project: from a folder to the project's path. */
  joinProjects: Record<string, string>;
}
