import type { Catalog } from '../../catalog/catalog.ts';
import type { LostPrompts } from '../../catalog/queries/lost-prompts.ts';
import type { ActivePeriod } from '../../catalog/queries/report-periods.ts';
import type { Stats } from '../../catalog/queries/stats.ts';
import type { IndexCoverage } from '../../config/choices.ts';
import type { ProjectCommit } from '../../model/commit.ts';
import type { ConfigFile } from '../../model/config-file.ts';
import type { ProjectFile } from '../../model/file.ts';
import type { Project } from '../../model/summary.ts';
import type { Notes } from '../../notes/load.ts';
import type { ListedFailure } from '../browser-data/failure-list.ts';
import type { Markup } from '../markup/load.ts';

/** Everything that a page can be made from. */
export interface SiteContent extends Notes {
  catalog: Catalog;
  markup: Markup;
  coverage: IndexCoverage;
  /** Search engines may list the pages. */
  indexable: boolean;
  /** When what it shows last changed, in epoch milliseconds. A public site does not say. */
  builtAt?: number;
  /** Those known only from the prompt history too. */
  projects: Project[];
  lostPrompts: LostPrompts[];
  configs: ConfigFile[];
  /** By project. */
  commits: Map<string, ProjectCommit[]>;
  /** The weeks and months that have a report. */
  reportPeriods(): ActivePeriod[];
  /** Those that were changed, without their reads and searches. */
  files: () => ProjectFile[];
  failures(): ListedFailure[];
  stats(): Stats;
}
