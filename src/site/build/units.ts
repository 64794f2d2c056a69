import { compareText, ensure, groupBy } from '../../base/collections.ts';
import { respellingsIn } from '../../catalog/queries/file-spellings.ts';
import { type FileVersion, fileVersions } from '../../catalog/queries/file-versions.ts';
import { ownPrice } from '../../insights/cost.ts';
import type { ActivePeriod } from '../../catalog/queries/report-periods.ts';
import { wholeReadsIn } from '../../catalog/queries/files.ts';
import type { FileEvent, ProjectFile } from '../../model/file.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { projectUrl, reportUrl, sessionFolder } from '../../session/site-urls.ts';
import { notesOnFile } from '../views/file.ts';
import { projectPageFiles } from '../views/project.ts';
import { reportInputs } from '../views/report.ts';
import { sessionHeader } from '../views/session/header.ts';
import type { Site } from '../views/site.ts';
import { costPageInputs } from './cost-inputs.ts';
import { redirectsOf } from './redirects.ts';
import type { Content } from './unit-files.ts';

/** Some files that are made together, and only when `inputs` has changed. */
export interface Unit {
  key: string;
  inputs: unknown;
  content: Content;
}

const OVERVIEWS = ['index', 'sessions', 'search', 'files', 'usage', 'config', 'notes', 'guide'];

function pagesUnit(key: string, inputs: unknown, paths: string[]): Unit {
  return { key, inputs, content: { kind: 'pages', paths } };
}

function sessionUnit(site: Site, summary: SessionSummary): Unit {
  const respellings = [...respellingsIn(site.catalog, summary.project)];
  const prices = summary.models.map((model) => ownPrice(site.catalog.settings.prices, model));
  const inputs = [sessionHeader(site, summary), respellings, prices];
  return { key: sessionFolder(summary.id), inputs, content: { kind: 'session', id: summary.id } };
}

function fileUnits(site: Site): Unit[] {
  const { catalog } = site;
  const backups = new Map<string, Map<string, FileVersion[]>>();
  const reads = new Map<string, Map<string, FileEvent[]>>();
  const describe = ({ sessionId, url, timestamp, hash }: FileEvent): unknown[] => [
    url,
    timestamp,
    hash,
    catalog.summary(sessionId)?.title,
  ];
  const unitOf = (file: ProjectFile): Unit => {
    const { project, path, changes } = file;
    const versions =
      ensure(backups, project.slug, () => fileVersions(catalog, project.slug)).get(path) ?? [];
    const readsIn = (): Map<string, FileEvent[]> =>
      wholeReadsIn(catalog, catalog.sessions, project);
    const wholeReads = ensure(reads, project.slug, readsIn).get(path) ?? [];
    const calls = [...changes, ...wholeReads].map(describe);
    const inputs = [project, calls, versions, notesOnFile(site, file)];
    return {
      key: `files/${file.id}/`,
      inputs,
      content: { kind: 'file', file: { ...file, events: [] }, backups: versions, wholeReads },
    };
  };
  return site.files().map(unitOf);
}

function reportUnits(site: Site): Unit[] {
  const periods = site.reportPeriods();
  const unitOf = (period: ActivePeriod): Unit => {
    const inputs = reportInputs(site, period);
    return pagesUnit(reportUrl(period), inputs, [reportUrl(period)]);
  };
  return [pagesUnit('reports', periods, ['reports.html']), ...periods.map(unitOf)];
}

function projectUnits(site: Site): Unit[] {
  const sessions = groupBy(site.catalog.sessions, ({ project }) => project.slug);
  return site.projects.map(({ slug, name }) => {
    const lost = site.lostPrompts.find(({ project }) => project.slug === slug);
    const paths = [...projectPageFiles(site, slug), 'files.html'].map((page) =>
      projectUrl(slug, page),
    );
    return pagesUnit(
      projectUrl(slug),
      [name, sessions.get(slug), site.commits.get(slug), lost],
      paths,
    );
  });
}

/**
 * Most messages add no failure or correction, and listing them all takes longer than any other
 * overview.
 */
function failuresUnit({ catalog }: Site): Unit {
  const inputs = catalog.sessions
    .filter(({ id }) => catalog.insights(id).failuresHash)
    .toSorted((a, b) => compareText(a.id, b.id))
    .map(({ id, title, project, forkOf }) => [
      id,
      title,
      project,
      forkOf,
      catalog.insights(id).failuresHash,
    ]);
  return { key: 'failures', inputs: [inputs, catalog.agents], content: { kind: 'failures' } };
}

/** Which file the advice is for depends on the agents of all of a project's sessions. */
function adviceUnit({ catalog }: Site): Unit {
  const inputs = catalog.sessions
    .toSorted((a, b) => compareText(a.id, b.id))
    .map(({ id, project, agent, forkOf }) => [
      id,
      project,
      agent.id,
      forkOf,
      catalog.insights(id).observationsHash,
    ]);
  return pagesUnit('advice', inputs, ['advice.html']);
}

/**
 * Everything in a site but its search index. `everything` is the fingerprint of all that it is made
 * from.
 */
export function planUnits(site: Site, everything: string): Unit[] {
  const redirects = redirectsOf(site);
  const overviews = [
    ...OVERVIEWS.map((name) => `${name}.html`),
    ...site.notes.map(({ url }) => url),
  ];
  return [
    { key: 'assets', inputs: null, content: { kind: 'assets' } },
    ...site.catalog.sessions.map((summary) => sessionUnit(site, summary)),
    ...fileUnits(site),
    ...projectUnits(site),
    ...reportUnits(site),
    ...site.configs.map((file) => pagesUnit(file.url, file, [file.url])),
    ...costPageInputs(site.catalog).map(({ path, inputs }) => pagesUnit(path, inputs, [path])),
    failuresUnit(site),
    adviceUnit(site),
    { key: 'redirects', inputs: redirects, content: { kind: 'redirects', redirects } },
    pagesUnit('overviews', everything, overviews),
    { key: 'data', inputs: everything, content: { kind: 'data' } },
  ];
}
