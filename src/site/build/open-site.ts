import { sumOf } from '../../base/collections.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { projectFiles } from '../../catalog/queries/files.ts';
import { type ActivePeriod, activePeriods } from '../../catalog/queries/report-periods.ts';
import { type Stats, wholeStats } from '../../catalog/queries/stats.ts';
import { sessionOpener } from '../../catalog/session-opener.ts';
import type { ProjectFile } from '../../model/file.ts';
import type { OpenSession } from '../../session/display/open-session.ts';
import type { ListedFailure } from '../browser-data/failure-list.ts';
import { loadMarkup } from '../markup/load.ts';
import { listedFailures } from '../views/lists.ts';
import { SessionPages } from '../views/session/pages.ts';
import type { Site } from '../views/site.ts';
import type { SiteFacts } from './facts.ts';

export interface OpenSite extends Site {
  /** Remembers the last session, which the index and the pages often want in turn. */
  open: (id: string) => OpenSession;
  /** Lets go of all that has been loaded, but for one session. */
  keepOnly(id: string | undefined): void;
}

export async function openSite(catalog: Catalog, facts: SiteFacts, now: number): Promise<OpenSite> {
  // Each of these is loaded when it is first asked for.
  let reportPeriods: ActivePeriod[] | undefined;
  let files: ProjectFile[] | undefined;
  let failures: ListedFailure[] | undefined;
  let stats: Stats | undefined;
  let pages: SessionPages | undefined;
  const opener = sessionOpener(catalog);
  const snapshotCount = sumOf(facts.configs, ({ snapshots }) => snapshots.length);

  const site: OpenSite = {
    ...facts,
    catalog,
    markup: await loadMarkup((key, find) => catalog.store.constant(key, find)),
    reportPeriods() {
      reportPeriods ??= activePeriods(catalog);
      return reportPeriods;
    },
    files() {
      files ??= projectFiles(catalog, catalog.sessions, 'changes');
      return files;
    },
    stats() {
      stats ??= wholeStats(catalog, snapshotCount, now, site.files);
      return stats;
    },
    failures() {
      failures ??= listedFailures(catalog);
      return failures;
    },
    keepOnly(id) {
      files = undefined;
      failures = undefined;
      pages = undefined;
      opener.keepOnly(id);
      catalog.release();
    },
    open: opener.open,
    sessionPages(id) {
      const summary = catalog.summary(id);
      if (!summary) throw new Error(`The catalog has no session ${id}.`);
      if (pages?.opened.session.id !== id) pages = new SessionPages(site, summary, site.open(id));
      return pages;
    },
  };
  return site;
}

/** A site of nothing but sessions, for showing one of them on its own. */
export function openBareSite(catalog: Catalog): Promise<OpenSite> {
  const facts: SiteFacts = {
    coverage: 'none',
    indexable: false,
    projects: [],
    lostPrompts: [],
    configs: [],
    notes: [],
    faults: [],
    commits: new Map(),
  };
  return openSite(catalog, facts, 0);
}
