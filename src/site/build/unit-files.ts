import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataScript } from '../../base/data-script.ts';
import { decodeText } from '../../base/decode.ts';
import { languageOfPath } from '../../base/languages.ts';
import { packagePaths } from '../../base/package-paths.ts';
import { isBinary } from '../../base/text.ts';
import { type FileVersion, readVersion } from '../../catalog/queries/file-versions.ts';
import type { ProjectFile } from '../../catalog/queries/files.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { sessionMarkdown } from '../../export/markdown.ts';
import { sessionFolder } from '../../session/site-urls.ts';
import {
  COMMITS_FILE,
  CORRECTIONS_FILE,
  FAILURES_FILE,
  SESSION_LIST_FILE,
  type ShownVersions,
} from '../browser-data/session-list.ts';
import { filePageFiles } from '../views/file.ts';
import { listedCorrections, listedSession } from '../views/lists.ts';
import type { SessionPages } from '../views/session/pages.ts';
import { sideScript } from '../views/session/side-scripts.ts';
import type { Site } from '../views/site.ts';
import { listFiles } from './output.ts';
import type { Render } from './renderer.ts';

export type SiteFile = [path: string, content: string | Buffer];

/** Says which files a unit has. It is plain data, so any thread can make them. */
export type Content =
  | { kind: 'assets' | 'data' | 'failures' }
  | { kind: 'pages'; paths: string[] }
  | { kind: 'session'; id: string }
  | { kind: 'file'; file: ProjectFile; versions: FileVersion[] };

/** What was said, without the work: the pages have that, and `scrollback export` gives all. */
function spokenMarkdown({ opened, header: { summary } }: SessionPages): string {
  const threads = opened.session.threads.slice(0, 1).map((thread) => ({
    ...thread,
    turns: thread.turns.map((turn) => ({
      ...turn,
      items: turn.items.filter(({ kind }) => kind === 'reply'),
    })),
  }));
  return [
    ...sessionMarkdown(
      { summary, opened: { ...opened, session: { ...opened.session, threads } } },
      true,
    ),
  ].join('');
}

async function* sessionFiles(site: Site, render: Render, id: string): AsyncGenerator<SiteFile> {
  const [folder, pages] = [sessionFolder(id), site.sessionPages(id)];
  for (const file of pages.files) {
    yield [folder + file, await render(folder + file)];
    for (const [name, script] of pages.sideFiles) yield [folder + name, script];
  }
  for (const [name, bytes] of site.catalog.media(id)) yield [folder + name, bytes];
  yield [`${folder}session.md`, spokenMarkdown(pages)];
}

async function shownVersions(
  { catalog }: Site,
  path: string,
  versions: readonly FileVersion[],
): Promise<ShownVersions> {
  const shown: ShownVersions['versions'] = [];
  for (const version of versions) {
    const text = decodeText(await readVersion(catalog, version));
    shown.push({
      number: version.number,
      timestamp: version.timestamp,
      text: isBinary(text) ? undefined : text,
    });
  }
  return { language: languageOfPath(path), versions: shown };
}

async function* historyFiles(
  site: Site,
  render: Render,
  { file, versions }: Extract<Content, { kind: 'file' }>,
): AsyncGenerator<SiteFile> {
  const folder = `files/${file.id}/`;
  const script =
    versions.length > 0 ? sideScript(await shownVersions(site, file.path, versions)) : undefined;
  if (script) yield [folder + script[0], script[1]];
  // The page needs no other file, and listing them all would load every session's activity on this thread.
  const locals = { site: { ...site, files: () => [file] }, versionsScript: script?.[0] };
  for (const page of filePageFiles(file))
    yield [folder + page, await render(folder + page, locals)];
}

function* dataFiles(site: Site): Generator<SiteFile> {
  const { catalog, projects } = site;
  const commits = [...site.commits.values()]
    .flat()
    .map(({ hash, subject, url }) => ({ hash, subject, url }));
  yield [
    SESSION_LIST_FILE,
    dataScript({ projects, sessions: catalog.sessions.map(listedSession) }),
  ];
  yield [COMMITS_FILE, dataScript(commits)];
  yield [
    'api/v1/conversations.json',
    JSON.stringify({ conversations: catalog.sessions.map(conversationJson) }),
  ];
  yield ['api/v1/stats.json', JSON.stringify(site.stats())];
}

async function* failureFiles(site: Site, render: Render): AsyncGenerator<SiteFile> {
  for (const page of ['failures.html', 'corrections.html']) yield [page, await render(page)];
  yield [FAILURES_FILE, dataScript(site.failures())];
  yield [CORRECTIONS_FILE, dataScript(listedCorrections(site.catalog))];
}

function* assetFiles(): Generator<SiteFile> {
  for (const path of listFiles(packagePaths.assets))
    yield [`assets/${path}`, readFileSync(join(packagePaths.assets, path))];
  // Without this, GitHub Pages runs the site through Jekyll.
  yield ['.nojekyll', ''];
}

export async function* unitFiles(
  site: Site,
  render: Render,
  content: Content,
): AsyncGenerator<SiteFile> {
  if (content.kind === 'session') yield* sessionFiles(site, render, content.id);
  else if (content.kind === 'file') yield* historyFiles(site, render, content);
  else if (content.kind === 'failures') yield* failureFiles(site, render);
  else if (content.kind === 'pages')
    for (const path of content.paths) yield [path, await render(path)];
  else yield* content.kind === 'data' ? dataFiles(site) : assetFiles();
}
