/** In a session's folder. It keeps its name, so that closed pages need not change with it. */
export const PAGE_LIST_FILE = 'pages.js';

/** What each page of a session knows of the others. */
export interface ListedPage {
  file: string;
  /** The title of the subagent whose page it is. */
  subagent?: string;
  /** The number of each turn on it. All of a subagent's have that of the turn that started it. */
  turns: number[];
  /**
   * What went wrong on it, in order. A failure in a subagent is `at` the call that started that,
   * and has the address of its own page.
   */
  failures: { at: string; href?: string }[];
  /** The address of the failure that comes after those, going round after the last. */
  nextFailure?: string;
}
