import type { Format } from '../../../export/registry.ts';
import type { SessionSummary } from '../../../model/summary.ts';
import type { SearchResult } from '../../../search/search-archive.ts';
import type { Browser } from '../browser.ts';
import type { Presets } from '../presets.ts';
import type { Size } from '../screen.ts';

/** The files of some sessions, before they are written. */
export interface ExportPlan {
  /** The names of those that are there already. */
  existing: string[];
  write(ifExisting: 'replace' | 'keep both'): Promise<string>;
}

/** The agent's command for a session, before it is run. */
export interface ResumePlan {
  description: string;
  run(): Promise<string>;
}

/** What commands need of the world outside the screen. A text is a message for the status line. */
export interface Actions {
  presets: Presets;
  size(): Size;
  copy(text: string): void;
  /** Reads a number as the command line does. */
  parseAmount(text: string): number;
  refresh(): Promise<string>;
  /** Ranked search of the sessions that pass the filter. */
  search(query: string, limit: number): Promise<SearchResult>;
  /** A note, as Markdown. */
  readNote(name: string): Promise<string>;
  /** The format is by default that of the settings. */
  planExport(sessions: SessionSummary[], format?: Format): Promise<ExportPlan>;
  /** Those by which the sessions were found, for a command that is copied. */
  inputFlags: string[];
  /** Throws when the session cannot be resumed from here. */
  planResume(summary: SessionSummary): ResumePlan;
  openInBrowser(summary: SessionSummary): Promise<string>;
  openInEditor(summary: SessionSummary): Promise<string>;
  quit(): void;
}

/** When it gives a text, or the promise of one, that is shown in the status line. */
export type Run = (browser: Browser, actions: Actions) => unknown;

export interface Command {
  title: string;
  /** As `parseInput` names them. */
  keys: string[];
  run: Run;
}

export const NO_SESSION = 'No session is chosen.';

export function command(title: string, keys: string[], run: Run): Command {
  return { title, keys, run };
}

export function onSession(
  act: (summary: SessionSummary, actions: Actions, browser: Browser) => unknown,
): Run {
  return (browser, actions) => {
    const row = browser.sessions.current;
    return row ? act(row.summary, actions, browser) : NO_SESSION;
  };
}
