import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataScript } from '../../base/data-script.ts';
import { shortHash } from '../../base/hash.ts';
import { languageOfPath } from '../../base/languages.ts';
import { packagePaths } from '../../base/package-paths.ts';
import { type FileHistory, loadHistory, versionName } from '../../catalog/queries/file-history.ts';
import type { FileVersion } from '../../catalog/queries/file-versions.ts';
import { movedProjects } from '../../catalog/queries/moved-pages.ts';
import type { FileEvent, ProjectFile } from '../../model/file.ts';
import { sessionFolder } from '../../session/site-urls.ts';
import { PAGE_LIST_FILE } from '../browser-data/page-list.ts';
import {
  COMMITS_FILE,
  CORRECTIONS_FILE,
  FAILURES_FILE,
  SESSION_LIST_FILE,
  SESSION_LIST_VERSION_FILE,
} from '../browser-data/session-list.ts';
import { differenceFrom, type ShownVersions } from '../browser-data/versions.ts';
import { filePageFiles } from '../views/file.ts';
import { agentNames, listedCorrections, listedSession } from '../views/lists.ts';
import { pageList } from '../views/session/page-list.ts';
import { sideScript } from '../views/session/side-scripts.ts';
import type { Site } from '../views/site.ts';
import type { SiteExports } from './exports.ts';
import { listFiles } from './output.ts';
import { type Redirect, redirectPage } from './redirects.ts';
import type { Render } from './renderer.ts';

export type SiteFile = [path: string, content: string | Buffer];

/** Says which files a unit has. It is plain data, so any thread can make them. */
export type Content =
  | { kind: 'assets' | 'data' | 'failures' }
  | { kind: 'pages'; paths: string[] }
  | { kind: 'redirects'; redirects: Redirect[] }
  | { kind: 'session'; id: string }
  | { kind: 'file'; file: ProjectFile; backups: FileVersion[]; wholeReads: FileEvent[] };

type SiteFiles = Iterable<SiteFile> | AsyncIterable<SiteFile>;

/** Some of a unit's files. With an identity, they stay for as long as that is the same. */
export interface UnitPart {
  identity?: { name: string; fingerprint: string };
  files: () => SiteFiles;
}

/** What a unit's files are made with. */
export interface Making {
  site: Site;
  render: Render;
  exports: SiteExports;
}

function* sessionParts({ site, render, exports }: Making, id: string): Generator<UnitPart> {
  const folder = sessionFolder(id);
  const pages = site.sessionPages(id);
  // A single page changes whenever its session does, so nothing is gained by comparing it.
  const isCompared = pages.opened.layout.pages.length > 1;
  const identify = (name: string, inputs: () => unknown): UnitPart['identity'] =>
    isCompared ? { name, fingerprint: shortHash(JSON.stringify(inputs())) } : undefined;

  for (const file of pages.files) {
    yield {
      identity: identify(file, () => pages.inputsOf(file)),
      async *files() {
        yield [folder + file, await render(folder + file)];
        for (const [name, script] of pages.sideFiles) yield [folder + name, script];
      },
    };
  }
  yield {
    identity: identify('media', () => site.catalog.store.mediaFiles(id)),
    *files() {
      for (const [name, bytes] of site.catalog.media(id)) yield [folder + name, bytes];
    },
  };
  yield {
    async *files() {
      yield [folder + PAGE_LIST_FILE, dataScript(pageList(pages.opened))];
      yield [`${folder}session.md`, await exports.markdown(pages.summary, pages.opened)];
    },
  };
}

function shownVersions(path: string, { versions }: FileHistory): ShownVersions {
  let previous = '';
  const shown = versions.map((version) => {
    const { text, timestamp } = version;
    const difference = text === undefined ? undefined : differenceFrom(previous, text);
    previous = text ?? previous;
    return { name: versionName(version), timestamp, difference };
  });
  return { language: languageOfPath(path), versions: shown };
}

async function* historyFiles(
  { site, render }: Making,
  { file, backups, wholeReads }: Extract<Content, { kind: 'file' }>,
): AsyncGenerator<SiteFile> {
  const folder = `files/${file.id}/`;
  const history = await loadHistory(site.catalog, { ...file, backups, wholeReads });
  const hasVersions = history.versions.length > 0;
  const script = hasVersions ? sideScript(shownVersions(file.path, history)) : undefined;
  if (script) yield [folder + script[0], script[1]];
  // The page needs no other file, and listing them all would load every session's activity on this
  // thread.
  const ownSite = { ...site, files: () => [file], fileHistory: history };
  const locals = { site: ownSite, versionsScript: script?.[0] };
  for (const page of filePageFiles(file)) {
    yield [folder + page, await render(folder + page, locals)];
  }
}

function* dataFiles({ site, exports }: Making): Generator<SiteFile> {
  const { catalog, projects } = site;
  const commits = [...site.commits.values()]
    .flat()
    .filter(({ hash }) => hash !== '')
    .map(({ hash, subject, url }) => ({ hash, subject, url }));
  const badges = agentNames(catalog.agents.length > 1 ? catalog.agents : []);
  const moved = movedProjects(catalog, projects).map(({ slug, now }) => [slug, now]);
  const list = dataScript({
    projects,
    movedProjects: moved.length > 0 ? moved : undefined,
    badges,
    sessions: catalog.sessions.map(listedSession),
  });
  yield [SESSION_LIST_FILE, list];
  yield [SESSION_LIST_VERSION_FILE, dataScript(shortHash(list))];
  yield [COMMITS_FILE, dataScript(commits)];
  yield [
    'api/v1/conversations.json',
    JSON.stringify({
      conversations: catalog.sessions.map((summary) => exports.conversation(summary)),
    }),
  ];
  yield ['api/v1/stats.json', JSON.stringify(site.stats())];
}

async function* failureFiles({ site, render }: Making): AsyncGenerator<SiteFile> {
  for (const page of ['failures.html', 'corrections.html']) yield [page, await render(page)];
  yield [FAILURES_FILE, dataScript(site.failures())];
  yield [CORRECTIONS_FILE, dataScript(listedCorrections(site.catalog))];
}

function* assetFiles(): Generator<SiteFile> {
  for (const path of listFiles(packagePaths.assets)) {
    yield [`assets/${path}`, readFileSync(join(packagePaths.assets, path))];
  }
  // Without this, GitHub Pages runs the site through Jekyll.
  yield ['.nojekyll', ''];
}

async function* pageFiles({ render }: Making, paths: readonly string[]): AsyncGenerator<SiteFile> {
  for (const path of paths) yield [path, await render(path)];
}

function unitFiles(making: Making, content: Exclude<Content, { kind: 'session' }>): SiteFiles {
  switch (content.kind) {
    case 'file':
      return historyFiles(making, content);
    case 'failures':
      return failureFiles(making);
    case 'pages':
      return pageFiles(making, content.paths);
    case 'redirects':
      return content.redirects.map((redirect) => [redirect[0], redirectPage(redirect)]);
    case 'data':
      return dataFiles(making);
    case 'assets':
      return assetFiles();
  }
}

export function unitParts(making: Making, content: Content): Iterable<UnitPart> {
  if (content.kind === 'session') return sessionParts(making, content.id);
  return [{ files: () => unitFiles(making, content) }];
}
