import { isUtf8 } from 'node:buffer';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { conversationJson } from '../api/conversation.ts';
import { type FileVersion, fileVersions } from '../catalog/file-versions.ts';
import type { ProjectFile } from '../catalog/moments.ts';
import { sessionMarkdown } from '../exporters/markdown.ts';
import { ensure } from '../model/collections.ts';
import { dataScript } from '../model/data-script.ts';
import { languageOfPath } from '../model/languages.ts';
import {
  COMMITS_FILE,
  CORRECTIONS_FILE,
  FAILURES_FILE,
  SESSION_LIST_FILE,
  type ShownVersions,
} from '../model/session-list.ts';
import { projectUrl, sessionFolder } from '../model/site-urls.ts';
import type { SessionSummary } from '../model/summary.ts';
import { packagePaths } from '../package-paths.ts';
import { filePageFiles, notesOnFile } from '../views/file.ts';
import { listedCorrections, listedFailures, listedSession } from '../views/lists.ts';
import { projectPageFiles } from '../views/project.ts';
import { sessionHeader } from '../views/session/header.ts';
import { sideScript } from '../views/session/side-scripts.ts';
import type { OpenSite } from './open-site.ts';
import { listFiles } from './output.ts';
import type { Render } from './renderer.ts';

export type SiteFile = [path: string, content: string | Buffer];

/** Some files that are made together, and only when `inputs` has changed. */
export interface Unit {
  key: string;
  inputs: unknown;
  files(render: Render): AsyncIterable<SiteFile> | Iterable<SiteFile>;
}

const OVERVIEWS = [
  'index',
  'sessions',
  'search',
  'failures',
  'corrections',
  'files',
  'usage',
  'config',
  'notes',
  'guide',
];

function pagesUnit(key: string, inputs: unknown, paths: () => string[]): Unit {
  return {
    key,
    inputs,
    async *files(render) {
      for (const path of paths()) yield [path, await render(path)];
    },
  };
}

function sessionUnit(site: OpenSite, summary: SessionSummary): Unit {
  const { id } = summary;
  const folder = sessionFolder(id);
  return {
    key: folder,
    inputs: [sessionHeader(site, summary), site.catalog.settings.prices],
    async *files(render) {
      const pages = site.sessionPages(id);
      for (const file of pages.files) {
        yield [folder + file, await render(folder + file)];
        for (const [name, script] of pages.sideFiles) yield [folder + name, script];
      }
      for (const [name, bytes] of site.catalog.media(id)) yield [folder + name, bytes];
      // What was said, without the work: the pages have that, and `scrollback export` gives all.
      const { session } = pages.opened;
      const turns = (session.threads[0]?.turns ?? []).map((turn) => ({
        ...turn,
        items: turn.items.filter(({ kind }) => kind === 'reply'),
      }));
      const said = {
        ...pages.opened,
        session: { ...session, threads: session.threads.slice(0, 1).map((thread) => ({ ...thread, turns })) },
      };
      yield [`${folder}session.md`, [...sessionMarkdown({ summary, opened: said }, true)].join('')];
    },
  };
}

async function shownVersions(path: string, versions: readonly FileVersion[]): Promise<ShownVersions> {
  const texts = await Promise.all(versions.map(async (version) => ({ version, bytes: await version.read() })));
  return {
    language: languageOfPath(path),
    versions: texts.map(({ version: { number, timestamp }, bytes }) => ({
      number,
      timestamp,
      text: isUtf8(bytes) ? bytes.toString() : undefined,
    })),
  };
}

function fileUnit(site: OpenSite, file: ProjectFile, versions: readonly FileVersion[]): Unit {
  const folder = `files/${file.id}/`;
  const sessions = [...file.changes, ...versions].map(({ sessionId }) => site.catalog.summary(sessionId));
  return {
    key: folder,
    inputs: [
      file.project,
      file.changes.map(({ url }) => url),
      sessions.map((one) => [one?.fingerprint, one?.title]),
      notesOnFile(site, file),
    ],
    async *files(render) {
      const script = versions.length > 0 ? sideScript(await shownVersions(file.path, versions)) : undefined;
      if (script) yield [folder + script[0], script[1]];
      for (const page of filePageFiles(file))
        yield [folder + page, await render(folder + page, { versionsScript: script?.[0] })];
    },
  };
}

function* dataFiles(site: OpenSite): Generator<SiteFile> {
  const { catalog, projects } = site;
  const commits = [...site.commits.values()].flat().map(({ hash, subject, url }) => ({ hash, subject, url }));
  yield [SESSION_LIST_FILE, dataScript({ projects, sessions: catalog.sessions.map(listedSession) })];
  yield [COMMITS_FILE, dataScript(commits)];
  yield [FAILURES_FILE, dataScript(listedFailures(catalog))];
  yield [CORRECTIONS_FILE, dataScript(listedCorrections(catalog))];
  yield ['api/v1/conversations.json', JSON.stringify({ conversations: catalog.sessions.map(conversationJson) })];
  yield ['api/v1/stats.json', JSON.stringify(site.stats())];
}

function* assetFiles(): Generator<SiteFile> {
  for (const path of listFiles(packagePaths.assets))
    yield [`assets/${path}`, readFileSync(join(packagePaths.assets, path))];
  // Without this, GitHub Pages runs the site through Jekyll.
  yield ['.nojekyll', ''];
}

/** Everything in a site but its search index. `everything` is the fingerprint of all that it is made from. */
export function planUnits(site: OpenSite, everything: string): Unit[] {
  const { catalog } = site;
  const versions = new Map<string, Map<string, FileVersion[]>>();
  const versionsOf = ({ project: { slug }, path }: ProjectFile): FileVersion[] =>
    ensure(versions, slug, () => fileVersions(catalog, slug)).get(path) ?? [];
  return [
    { key: 'assets', inputs: null, files: assetFiles },
    ...catalog.sessions.map((summary) => sessionUnit(site, summary)),
    ...site.files().flatMap((file) => (file.url ? fileUnit(site, file, versionsOf(file)) : [])),
    ...site.projects.map(({ slug, name }) => {
      const sessions = catalog.sessions.filter(({ project }) => project.slug === slug);
      const inputs = [
        name,
        sessions,
        site.commits.get(slug),
        site.lostPrompts.find(({ project }) => project.slug === slug),
      ];
      return pagesUnit(projectUrl(slug), inputs, () =>
        [...projectPageFiles(site, slug), 'files.html'].map((page) => projectUrl(slug, page)),
      );
    }),
    ...site.configs.map((file) => pagesUnit(file.url, file, () => [file.url])),
    pagesUnit('overviews', everything, () => [
      ...OVERVIEWS.map((name) => `${name}.html`),
      ...site.notes.map(({ url }) => url),
    ]),
    { key: 'data', inputs: everything, files: () => dataFiles(site) },
  ];
}
