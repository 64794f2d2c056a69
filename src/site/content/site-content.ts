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

/** Everything that a page can be made from. */
export interface SiteContent extends Notes {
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
