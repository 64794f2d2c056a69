import { sumOf } from '../../base/collections.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { openSession } from '../../catalog/open-session.ts';
import { type ProjectFile, projectFiles } from '../../catalog/queries/files.ts';
import { type Stats, wholeStats } from '../../catalog/queries/stats.ts';
import type { OpenSession } from '../../session/display/open-session.ts';
import type { ListedFailure } from '../markup/failure-rows.ts';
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
  let files: ProjectFile[] | undefined;
  let failures: ListedFailure[] | undefined;
  let stats: Stats | undefined;
  let opened: OpenSession | undefined;
  let pages: SessionPages | undefined;
  const site: OpenSite = {
    ...facts,
    catalog,
    markup: await loadMarkup((key, find) => catalog.store.constant(key, find)),
    files: () => (files ??= projectFiles(catalog, catalog.sessions, 'changes')),
    stats: () =>
      (stats ??= wholeStats(
        catalog,
        sumOf(facts.configs, ({ snapshots }) => snapshots.length),
        now,
        site.files,
      )),
    failures: () => (failures ??= listedFailures(catalog)),
    keepOnly(id) {
      files = failures = pages = undefined;
      if (opened?.session.id !== id) opened = undefined;
      catalog.release();
    },
    open(id) {
      return opened?.session.id === id ? opened : (opened = openSession(catalog.session(id)));
    },
    sessionPages(id) {
      const summary = catalog.summary(id);
      if (!summary) throw new Error(`The catalog has no session ${id}.`);
      return pages?.opened.session.id === id
        ? pages
        : (pages = new SessionPages(site, summary, site.open(id)));
    },
  };
  return site;
}
