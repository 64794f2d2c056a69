import type { Catalog } from '../../catalog/catalog.ts';
import type { ProjectCommit } from '../../catalog/queries/commits.ts';
import type { ProjectFile } from '../../catalog/queries/files.ts';
import type { LostPrompts } from '../../catalog/queries/lost-prompts.ts';
import type { ConfigFile } from '../../catalog/queries/snapshots.ts';
import type { Stats } from '../../catalog/queries/stats.ts';
import type { IndexCoverage } from '../../config/choices.ts';
import type { Project } from '../../model/summary.ts';
import type { Notes } from '../../notes/load.ts';
import type { ListedFailure } from '../markup/failure-rows.ts';
import type { Markup } from '../markup/load.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import type { SessionPages } from './session/pages.ts';

/** Everything that a page can be made from. The content loaders receive it in their filter. */
export interface Site extends Notes {
  catalog: Catalog;
  markup: Markup;
  coverage: IndexCoverage;
  /** Search engines may list the pages. */
  indexable: boolean;
  /** Those known only from the prompt history too. */
  projects: Project[];
  lostPrompts: LostPrompts[];
  configs: ConfigFile[];
  /** By project. */
  commits: Map<string, ProjectCommit[]>;
  /** Those that were changed, without their reads and searches. */
  files: () => ProjectFile[];
  failures(): ListedFailure[];
  stats(): Stats;
  sessionPages(id: string): SessionPages;
}

/** What a template knows of the page that it is rendering. */
export interface PageLocals {
  site: Site;
  /** The page's file, from the site's root. */
  path: string;
  /** The way back to the site's root. */
  root: string;
  /** What `Once.astro` has rendered for earlier pages. */
  rendered?: Map<string, SafeHtml>;
  /** On a file's page, the script that holds its versions. */
  versionsScript?: string;
  /** Set when the page is a file on its own, which links to nothing and loads nothing. */
  standalone?: { head: SafeHtml; policy: string };
}

export interface Link {
  text: string;
  /** From the site's root. */
  url: string;
}

export interface Paging {
  current: number;
  /** The file of each page, in the same folder. */
  files: string[];
}
