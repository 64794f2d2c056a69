import * as z from 'zod';
import { ARTIFACT_TYPES, artifactsOf } from '../export/json-shapes/artifacts.ts';
import { conversationJson } from '../export/json-shapes/conversation.ts';
import { ROLES } from '../model/session.ts';
import { listArtifacts, searchArtifacts } from '../operations/artifacts.ts';
import { pageOf, type Paging, passes } from '../operations/paging.ts';
import { listProjects } from '../operations/projects.ts';
import type { Scope } from '../operations/scope.ts';
import { search, SEARCH_SHAPE, USUAL_HITS } from '../operations/search.ts';
import { getSession, listEntries, listSessions, openNamed } from '../operations/sessions.ts';
import { listHooks, listSnapshots } from '../operations/snapshots.ts';
import { getStats } from '../operations/stats.ts';
import {
  type ApiRequest,
  filterOf,
  filters,
  pageSize,
  paging,
  plainFilters,
  readQuery,
  text,
  words,
} from './parameters.ts';

function page(name: string, all: readonly unknown[], wanted: Paging): object {
  const { items, ...position } = pageOf(all, wanted);
  return { [name]: items, ...position };
}

function conversations(scope: Scope, request: ApiRequest): object {
  const query = readQuery(request, { ...paging, ...filters });
  const filter = filterOf({ ...query, project_id: request.id || query.project_id });
  // A filter can ask for errors or a star, but not for their absence.
  const sessions = listSessions(scope, filter).filter(
    ({ counts, starred }) =>
      passes(counts.errors > 0, query.has_errors) && passes(starred, query.starred),
  );
  return page('conversations', sessions.map(conversationJson), query);
}

function projects(scope: Scope, request: ApiRequest): object {
  return page('projects', listProjects(scope), readQuery(request, paging));
}

async function conversation(scope: Scope, request: ApiRequest): Promise<object> {
  readQuery(request, {});
  const opened = openNamed(scope, request.id);
  return {
    ...getSession(scope, request.id, opened),
    artifacts: artifactsOf(opened),
    hooks: await listHooks(scope, request.id),
    snapshots: await listSnapshots(scope, { session: request.id }),
  };
}

function entries(scope: Scope, request: ApiRequest): object {
  const query = readQuery(request, { ...paging, role: z.enum(ROLES).optional() });
  return page('entries', listEntries(scope, request.id, query.role), query);
}

function artifacts(scope: Scope, request: ApiRequest): object {
  const type = z.enum(ARTIFACT_TYPES).optional();
  const query = readQuery(request, { ...paging, type, tool_name: text, outcome: text });
  const wanted = { type: query.type, tool: query.tool_name, outcome: query.outcome };
  return page('artifacts', listArtifacts(scope, request.id, wanted), query);
}

function artifactSearch(scope: Scope, request: ApiRequest): object {
  const query = readQuery(request, { ...paging, q: words, project_id: text, agent: filters.agent });
  return page('artifacts', searchArtifacts(scope, query.q, filterOf(query)), query);
}

async function rankedSearch(scope: Scope, request: ApiRequest): Promise<object> {
  const query = readQuery(request, {
    q: words,
    offset: paging.offset,
    limit: pageSize.default(USUAL_HITS),
    ...plainFilters,
    ...SEARCH_SHAPE,
  });
  const result = await search(scope, { ...query, query: query.q, filter: filterOf(query) });
  return { ...result, offset: query.offset, limit: query.limit };
}

async function snapshots(scope: Scope, request: ApiRequest): Promise<object> {
  const query = readQuery(request, {
    ...paging,
    project_id: text,
    conversation_id: text,
    file_type: text,
  });
  const wanted = {
    project: query.project_id,
    session: query.conversation_id,
    fileType: query.file_type,
  };
  return page('snapshots', await listSnapshots(scope, wanted), query);
}

function stats(scope: Scope, request: ApiRequest): Promise<object> {
  return getStats(scope, filterOf(readQuery(request, plainFilters)));
}

type Route = (scope: Scope, request: ApiRequest) => object | Promise<object>;

/** The read-only API, by path under `/api/v1/`. */
export const ROUTES: Record<string, Route> = {
  conversations,
  'projects/:id/conversations': conversations,
  projects,
  'conversations/:id': conversation,
  'conversations/:id/entries': entries,
  'conversations/:id/artifacts': artifacts,
  'artifacts/search': artifactSearch,
  search: rankedSearch,
  'config-snapshots': snapshots,
  stats,
};
