import { projectPath } from '../../agents/project-paths.ts';
import { parseSpan } from '../../base/dates.ts';
import { ExitCode, UserError } from '../../base/errors.ts';
import { isWithin } from '../../base/safe-path.ts';
import { epochMs } from '../../base/time.ts';
import { isUsageUnknown, type Project, type SessionSummary } from '../../model/summary.ts';
import { totalTokens } from '../../model/usage.ts';
import { canonicalModel } from '../../session/model-names.ts';
import type { Catalog } from '../catalog.ts';
import { checkAgentIds } from './agents.ts';
import {
  findProjects,
  type Naming,
  projectsToExclude,
  sessionsListedUnder,
} from './project-names.ts';

/**
 * The one set of filters, as the user typed it. Projects and sessions add up; every other filter
 * narrows.
 */
export interface Filter {
  project?: string[];
  session?: string[];
  excludeProject?: string[];
  excludeSession?: string[];
  /** Ids. A session may be any one's. */
  agent?: string[];
  since?: string;
  until?: string;
  model?: string;
  branch?: string;
  tool?: string;
  errors?: boolean;
  starred?: boolean;
  /** A session must have them all. */
  tag?: string[];
  minTokens?: number;
  maxTokens?: number;
}

export const FILTER_KEYS = [
  'project',
  'session',
  'excludeProject',
  'excludeSession',
  'agent',
  'since',
  'until',
  'model',
  'branch',
  'tool',
  'errors',
  'starred',
  'tag',
  'minTokens',
  'maxTokens',
] as const;

/** With `strict`, a session must also lie wholly within the dates. */
export interface Selecting extends Naming {
  now: number;
}

export function isFiltering(filter: Filter): boolean {
  return FILTER_KEYS.some((key) => filter[key] !== undefined);
}

export function sessionsNamed({ sessions }: Catalog, name: string): SessionSummary[] {
  if (name === 'last') return sessions.slice(0, 1);
  const exact = sessions.filter(({ id }) => id === name);
  return exact.length > 0 || name === ''
    ? exact
    : sessions.filter(({ id }) => id.toLowerCase().startsWith(name.toLowerCase()));
}

/** The session that the start of an id, or `last`, names. */
export function findSession(catalog: Catalog, name: string): SessionSummary {
  const [first, ...others] = sessionsNamed(catalog, name);
  if (first && others.length === 0) return first;
  if (!first) {
    throw new UserError(`No session is named "${name}".`, {
      hint: '"scrollback list" shows the sessions and their ids.',
      exitCode: ExitCode.NotFound,
    });
  }
  const ids = [first, ...others].slice(0, 4).map(({ id }) => id);
  throw new UserError(`"${name}" matches ${others.length + 1} sessions.`, {
    hint: `Type more of the id: ${ids.join(', ')}`,
    exitCode: ExitCode.Usage,
  });
}

/** The latest of some sessions in the project that a folder lies in. */
export function latestIn(
  sessions: readonly SessionSummary[],
  cwd: string,
): SessionSummary | undefined {
  return sessions.find(
    ({ project, worktree }) =>
      (project.path !== '' && isWithin(project.path, projectPath(cwd))) ||
      (worktree !== undefined && isWithin(worktree.folder, cwd)),
  );
}

/** The filter's dates in epoch milliseconds. */
export function spanOf(
  { settings }: Catalog,
  { since, until }: Filter,
  now: number,
): { from: number; to: number } {
  return parseSpan({ since, until }, { now, timeZone: settings.time_zone });
}

/**
 * Tests something within a chosen session against the dates. What has no time of its own goes with
 * its session.
 */
export function timeFilter(
  catalog: Catalog,
  filter: Filter,
  now: number,
): (time: string | undefined) => boolean {
  const { from, to } = spanOf(catalog, filter, now);
  return (time) => time === undefined || (epochMs(time) >= from && epochMs(time) <= to);
}

export function isModel(id: string | undefined, wanted: string): boolean {
  const dashed = (name: string): string => name.toLowerCase().replace(/[ .]/g, '-');
  if (id === undefined) return false;
  const part = dashed(canonicalModel(wanted));
  return id === wanted || [id, canonicalModel(id)].some((name) => dashed(name).includes(part));
}

export function isTool(name: string | undefined, wanted: string): boolean {
  return name?.toLowerCase() === wanted.toLowerCase();
}

/** A session whose usage is unknown is neither large nor small. */
function hasSize(session: SessionSummary, { minTokens = 0, maxTokens }: Filter): boolean {
  const tokens = totalTokens(session.tokens);
  if (tokens < minTokens) return false;
  return maxTokens === undefined || (tokens <= maxTokens && !isUsageUnknown(session));
}

/** Newest first. `known` has the projects that may be named, when the catalog has fewer. */
export function selectSessions(
  catalog: Catalog,
  filter: Filter,
  selecting: Selecting,
  known: readonly Project[] = catalog.projects,
): SessionSummary[] {
  const named = (
    projects: readonly Project[],
    sessions: string[] = [],
  ): ((session: SessionSummary) => boolean) => {
    const isListed = sessionsListedUnder(projects);
    const ids = new Set(sessions.map((name) => findSession(catalog, name).id));
    return (session) => ids.has(session.id) || isListed(session);
  };
  const { agent, model, branch, tool, errors, starred, tag: tags = [] } = filter;
  checkAgentIds(agent);
  const chosen = filter.project?.flatMap((name) => findProjects(catalog, name, selecting, known));
  const excluded = filter.excludeProject?.flatMap((name) =>
    projectsToExclude(catalog, name, selecting, known),
  );
  const isChosen =
    (chosen ?? filter.session) ? named(chosen ?? [], filter.session) : (): boolean => true;
  const isExcluded = named(excluded ?? [], filter.excludeSession);
  const { from, to } = spanOf(catalog, filter, selecting.now);
  const isInTime = ({ started, ended }: SessionSummary): boolean => {
    if (started === undefined) return (filter.since ?? filter.until) === undefined;
    const first = epochMs(started);
    const last = epochMs(ended);
    return selecting.strict ? first >= from && last <= to : last >= from && first <= to;
  };
  return catalog.sessions.filter(
    (session) =>
      isChosen(session) &&
      !isExcluded(session) &&
      isInTime(session) &&
      (agent === undefined || agent.includes(session.agent.id)) &&
      (model === undefined || session.models.some((id) => isModel(id, model))) &&
      (branch === undefined || session.branches.includes(branch)) &&
      (tool === undefined || session.tools.some((name) => isTool(name, tool))) &&
      (!errors || session.counts.errors > 0) &&
      (!starred || session.starred) &&
      tags.every((tag) => catalog.hasTag(session.id, tag)) &&
      hasSize(session, filter),
  );
}
