import { ExitCode, UserError } from '../base/errors.ts';
import { MINUTE_MS } from '../base/time.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { sessionOpener } from '../catalog/session-opener.ts';
import { knownProjects, lostPrompts } from '../catalog/queries/lost-prompts.ts';
import { findProjects } from '../catalog/queries/project-names.ts';
import {
  type Filter,
  isFiltering,
  isModel,
  isTool,
  type Selecting,
  selectSessions,
  spanOf,
} from '../catalog/queries/select.ts';
import { configFiles } from '../catalog/queries/snapshots.ts';
import type { Progress } from '../model/input.ts';
import type { Note } from '../model/note.ts';
import type { Project } from '../model/summary.ts';
import { loadNotes } from '../notes/load.ts';
import { indexablesOf } from './indexables.ts';
import { type PlaceFilter, placeTest } from './place-filter.ts';
import type { Match } from './query.ts';
import type { TurnHit } from './ranking/evidence.ts';
import { type Correction, rank } from './ranking/rank.ts';
import type { Sort } from './ranking/score.ts';
import { parseLooseQuery } from './ranking/wanted.ts';
import type { Place, SearchRole } from './ranking/word-index.ts';
import { openStoredIndex } from './stored-index.ts';

export interface SearchRequest {
  query: string;
  filter: Filter;
  /** The filter that made the catalog. It must hold for notes, config and lost prompts too. */
  limits?: Filter;
  selecting: Selecting;
  role?: SearchRole;
  sort?: Sort;
  offset?: number;
  limit: number;
  progress?: Progress;
}

export interface FoundTurn {
  /** Absent from a note, a config file, and a prompt whose session is gone. */
  sessionId?: string;
  /** The id of that session's agent. */
  agent?: string;
  /** The name of the note that it is in. */
  note?: string;
  title: string;
  /** Its name. */
  project?: string;
  turn?: number;
  /** The subagent in whose thread it is. That was started in `turn`. */
  subagent?: string;
  role: SearchRole;
  tool?: string;
  failed: boolean;
  /** To the minute. */
  timestamp?: string;
  url: string;
  excerpt: string;
  /** Offsets into the excerpt. */
  matches: Match[];
  missing: string[];
}

export interface SearchResult {
  /** Up to three turns of each session, and the best session first. */
  hits: FoundTurn[];
  hasMore: boolean;
  corrections: Correction[];
  absent: string[];
  ignored: string[];
}

/** A note or a config file has no agent, star, tag or tokens, so such a filter leaves it out. */
function documentTest(
  catalog: Catalog,
  filter: Filter,
  projects: readonly Project[],
  selecting: Selecting,
): PlaceFilter['keepsDocumentsOf'] {
  const { project, session, excludeProject, agent, starred, tag, minTokens, maxTokens } = filter;
  const isForSessions = starred === true || (agent ?? tag ?? minTokens ?? maxTokens) !== undefined;
  if (isForSessions) return () => false;

  const slugsOf = (names: string[] = []): (string | undefined)[] =>
    names
      .flatMap((name) => findProjects(catalog, name, selecting, projects))
      .map(({ slug }) => slug);
  const chosen = slugsOf(project);
  const excluded = slugsOf(excludeProject);
  return (slug) =>
    ((project ?? session) ? chosen.includes(slug) : true) && !excluded.includes(slug);
}

function timeTest(catalog: Catalog, filter: Filter, now: number): (place: Place) => boolean {
  const { from, to } = spanOf(catalog, filter, now);
  return ({ time }) => time === undefined || (time + MINUTE_MS > from && time <= to);
}

/** Under limits, a document is seen only if it is of a project and a time that they let through. */
function limitsTest(catalog: Catalog, limits: Filter, now: number): (place: Place) => boolean {
  if (!isFiltering(limits)) return () => true;
  const { project: _project, excludeProject: _excluded, since, until, ...others } = limits;
  const slugs = isFiltering(others) ? [] : catalog.projects.map(({ slug }) => slug);
  const isInTime = timeTest(catalog, { since, until }, now);
  return (place) =>
    place.session !== undefined || (slugs.includes(place.project ?? '') && isInTime(place));
}

function foundTurn(
  hit: TurnHit,
  catalog: Catalog,
  projects: readonly Project[],
  notes: readonly Note[],
): FoundTurn {
  const { session, turn, subagent, role, tool, failed = false, time } = hit.place;
  const summary = session === undefined ? undefined : catalog.summary(session);
  const project = summary?.project ?? projects.find(({ slug }) => slug === hit.place.project);
  return {
    sessionId: session,
    agent: summary?.agent.id,
    note: notes.find(({ url }) => url === hit.place.document)?.slug,
    title: summary?.title ?? hit.place.title ?? '',
    project: project?.name,
    turn: role === 'title' ? undefined : turn,
    subagent,
    role,
    tool,
    failed,
    timestamp: time === undefined ? undefined : new Date(time).toISOString(),
    url: hit.url,
    excerpt: hit.excerpt.text,
    matches: hit.excerpt.matches,
    missing: hit.missing,
  };
}

/** Ranked search of a catalog, by the same rules as on the site. */
export async function searchArchive(
  catalog: Catalog,
  request: SearchRequest,
): Promise<SearchResult> {
  const { query, filter, selecting, role, sort = 'relevance', offset = 0, limit } = request;
  if (parseLooseQuery(query).wanted.length === 0) {
    throw new UserError('There is nothing to search for.', {
      hint: 'Give at least one letter or digit.',
      exitCode: ExitCode.Usage,
    });
  }

  const lost = await lostPrompts(catalog);
  const projects = knownProjects(catalog, lost);
  const chosen = selectSessions(catalog, filter, selecting, projects);
  const sessions = new Set<string>(chosen.map(({ id }) => id));
  const { tool, model, branch, errors } = filter;
  const passesFilter = placeTest({
    sessions,
    keepsDocumentsOf: documentTest(catalog, filter, projects, selecting),
    role,
    isTool: tool === undefined ? undefined : (name) => isTool(name, tool),
    isModel: model === undefined ? undefined : (id) => isModel(id, model),
    branch,
    failedOnly: errors,
    isInTime: timeTest(catalog, filter, selecting.now),
  });

  const isWithinLimits = limitsTest(catalog, request.limits ?? {}, selecting.now);
  const keeps = (place: Place): boolean => passesFilter(place) && isWithinLimits(place);

  const { notes } = await loadNotes(catalog);
  const sources = indexablesOf({
    catalog,
    coverage: 'all',
    notes,
    configs: await configFiles(catalog),
    lostPrompts: lost,
    open: sessionOpener(catalog).open,
  });
  const index = openStoredIndex(catalog.store, sources, (done, total) =>
    request.progress?.('Indexing', done, total),
  );

  const byTurn = sessions.size === 1;
  const { hits, ...caveats } = await rank(index, query, {
    keeps,
    sees: isWithinLimits,
    sort,
    byTurn,
  });
  const turns: TurnHit[] = [];
  for await (const hit of hits) {
    turns.push(...hit.turns);
    if (turns.length > offset + limit) break;
  }
  return {
    hits: turns
      .slice(offset, offset + limit)
      .map((hit) => foundTurn(hit, catalog, projects, notes)),
    hasMore: turns.length > offset + limit,
    ...caveats,
  };
}
