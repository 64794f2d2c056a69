import { compareText, groupBy, sumOf } from '../../base/collections.ts';
import { formatChanges, formatCost, plural } from '../../base/format.ts';
import { shorten } from '../../base/text.ts';
import type { ProjectCommit } from '../../catalog/queries/commits.ts';
import { type ProjectFile, projectFiles } from '../../catalog/queries/files.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import { numberedPage, projectUrl } from '../../session/site-urls.ts';
import type { Paging } from '../content/site-content.ts';
import type { SafeHtml } from '../markup/safe-html.ts';
import { staticSessionRows } from './lists.ts';
import type { Site } from './site.ts';

const ROWS_PER_PAGE = 300;
const LOST_PROMPT_LENGTH = 4000;
/** A page can hold about this many rows of a tree. The least active files are left to their sessions' pages. */
const TREE_FILES = 4000;
const LISTED_COMMITS = 1000;

export interface ProjectCard extends Project {
  url: string;
  sessions: number;
  cost: string;
  ended?: string;
}

export interface ProjectPageView {
  paging: Paging;
  rows: SafeHtml;
  lostPrompts: { timestamp?: string; body: SafeHtml }[];
}

export interface TreeNode {
  name: string;
  note: string;
  url?: string;
  changes: number;
  children: TreeNode[];
}

export interface ProjectFilesView {
  tree: TreeNode[];
  omitted: number;
  commits: ProjectCommit[];
}

function sessionsOf({ catalog }: Site, slug: string): SessionSummary[] {
  return catalog.sessions.filter(({ project }) => project.slug === slug);
}

export function projectCard(site: Site, project: Project): ProjectCard {
  const sessions = sessionsOf(site, project.slug);
  const { costUsd, unpriced } = totalSpend(sessions);
  return {
    ...project,
    url: projectUrl(project.slug),
    sessions: sessions.length,
    cost: formatCost(costUsd, unpriced),
    ended: sessions[0]?.ended,
  };
}

export function projectPageFiles(site: Site, slug: string): string[] {
  const lost = site.lostPrompts.find(({ project }) => project.slug === slug)?.prompts.length ?? 0;
  const count = Math.ceil(Math.max(1, sessionsOf(site, slug).length, lost) / ROWS_PER_PAGE);
  return Array.from({ length: count }, (_, index) => numberedPage(index + 1));
}

export function projectPage(site: Site, slug: string, file: string): ProjectPageView {
  const files = projectPageFiles(site, slug);
  const index = files.indexOf(file);
  const own = <Row>(rows: readonly Row[]): Row[] =>
    rows.slice(index * ROWS_PER_PAGE, (index + 1) * ROWS_PER_PAGE);
  const lost = site.lostPrompts.find(({ project }) => project.slug === slug)?.prompts ?? [];
  return {
    paging: { current: index + 1, files },
    rows: staticSessionRows(site.catalog, own(sessionsOf(site, slug)), '../../', false),
    lostPrompts: own(lost).map(({ timestamp, text }) => ({
      timestamp,
      body: site.markup.prompt(shorten(text, LOST_PROMPT_LENGTH)),
    })),
  };
}

function fileNode(name: string, file: ProjectFile): TreeNode {
  const changes = file.changes.length;
  const note =
    changes > 0
      ? `${plural(changes, 'change')} · ${formatChanges(file)}`
      : plural(file.reads, 'read');
  return {
    name,
    note,
    changes,
    url: file.url ?? file.events.find(({ action }) => action === 'read')?.url,
    children: [],
  };
}

function treeOf(entries: readonly { segments: string[]; file: ProjectFile }[]): TreeNode[] {
  const leaves = entries
    .filter(({ segments }) => segments.length === 1)
    .map(({ segments, file }) => fileNode(segments.join(''), file));
  const folders = [
    ...groupBy(
      entries.filter(({ segments }) => segments.length > 1),
      ({ segments }) => segments[0],
    ),
  ].map(([name = '', own]) => {
    const children = treeOf(
      own.map(({ segments, file }) => ({ segments: segments.slice(1), file })),
    );
    const [only] = children;
    // A folder that holds only another is one row.
    if (children.length === 1 && only?.children.length)
      return { ...only, name: `${name}/${only.name}` };
    const changes = sumOf(children, (child) => child.changes);
    return {
      name: `${name}/`,
      note: changes > 0 ? plural(changes, 'change') : plural(own.length, 'file'),
      changes,
      children,
    };
  });
  const byName = (a: TreeNode, b: TreeNode): number =>
    Number(/^[/~]/.test(a.name)) - Number(/^[/~]/.test(b.name)) || compareText(a.name, b.name);
  return [...folders.sort(byName), ...leaves.sort(byName)];
}

export function projectFilesPage(site: Site, slug: string): ProjectFilesView {
  const files = projectFiles(site.catalog, sessionsOf(site, slug)).filter(
    (file) => file.reads + file.changes.length > 0,
  );
  return {
    tree: treeOf(
      files
        .slice(0, TREE_FILES)
        .map((file) => ({ segments: shorten(file.path, 400).split(/[\\/]/), file })),
    ),
    omitted: Math.max(0, files.length - TREE_FILES),
    commits: site.commits.get(slug)?.slice(0, LISTED_COMMITS) ?? [],
  };
}
