import * as z from 'zod';
import { groupBy } from '../base/collections.ts';
import { ExitCode, UserError } from '../base/errors.ts';
import type { Catalog } from '../catalog/catalog.ts';
import { openSession } from '../catalog/open-session.ts';
import { findProjects, findSession, isTool, selectSessions } from '../catalog/queries/select.ts';
import { configFiles } from '../catalog/queries/snapshots.ts';
import { wholeStats } from '../catalog/queries/stats.ts';
import { ARTIFACT_TYPES, artifactsOf } from '../export/json-shapes/artifacts.ts';
import { conversationJson } from '../export/json-shapes/conversation.ts';
import { entriesJson, sessionJson } from '../export/json-shapes/session.ts';
import { snapshotsJson } from '../export/json-shapes/snapshots.ts';
import { ROLES } from '../model/session.ts';
import type { SessionSummary } from '../model/summary.ts';
import { preparePassages, rankedPassages } from '../search/passages.ts';
import { holdsAll, parseQuery } from '../search/query.ts';
import type { OpenSession } from '../session/display/open-session.ts';

export interface ApiRequest {
  catalog: Catalog;
  now: number;
  /** What stood at the route's `:id`. */
  id: string;
  query: Record<string, string>;
}

const text = z.string().min(1).optional();
const whole = z.coerce.number().int().nonnegative();
const paging = { offset: whole.default(0), limit: whole.min(1).max(1000).default(100) };
const sessionFilters = {
  ...paging,
  project_id: text,
  since: text,
  until: text,
  model: text,
  branch: text,
  tool_name: text,
  has_errors: z.stringbool().optional(),
};

function parsed<Shape extends z.ZodRawShape>(
  { query }: ApiRequest,
  shape: Shape,
): z.infer<z.ZodObject<Shape>> {
  const result = z.strictObject(shape).safeParse(query);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  throw new UserError(`${issue?.path.join('.') || 'The query'}: ${issue?.message ?? ''}.`, {
    hint: `This route takes: ${Object.keys(shape).join(', ') || 'no parameters'}.`,
    exitCode: ExitCode.Usage,
  });
}

function page(
  name: string,
  items: readonly unknown[],
  { offset, limit }: { offset: number; limit: number },
): object {
  return { [name]: items.slice(offset, offset + limit), total: items.length, offset, limit };
}

function sessionsFor(
  { catalog, now }: ApiRequest,
  query: Partial<z.infer<z.ZodObject<typeof sessionFilters>>>,
): SessionSummary[] {
  const {
    project_id: project,
    since,
    until,
    model,
    branch,
    tool_name: tool,
    has_errors: errors,
  } = query;
  const sessions = selectSessions(
    catalog,
    {
      project: project === undefined ? undefined : [project],
      since,
      until,
      model,
      branch,
      tool,
      errors,
    },
    { now, cwd: '/' },
  );
  return errors === false ? sessions.filter(({ counts }) => counts.errors === 0) : sessions;
}

function opened({ catalog, id }: ApiRequest): OpenSession {
  return openSession(catalog.session(findSession(catalog, id).id));
}

function conversations(request: ApiRequest): object {
  const query = parsed(request, sessionFilters);
  return page(
    'conversations',
    sessionsFor(request, { ...query, project_id: request.id || query.project_id }).map(
      conversationJson,
    ),
    query,
  );
}

async function searchArtifacts(request: ApiRequest): Promise<object> {
  const query = parsed(request, { ...paging, q: z.string().trim().min(1), project_id: text });
  const { catalog } = request;
  const [sessions, terms] = [sessionsFor(request, query), parseQuery(query.q)];
  await preparePassages(catalog, sessions);
  const found = [
    ...groupBy(rankedPassages(catalog, sessions, terms), ({ sessionId }) => sessionId),
  ].flatMap(([id, passages]) => {
    const urls = new Set(passages.map(({ url }) => url));
    const { title, project } = findSession(catalog, id);
    const artifacts = artifactsOf(opened({ ...request, id })).filter(
      ({ url, content }) => urls.has(url) && holdsAll(content.replace(/\\[nt]/g, ' '), terms),
    );
    return artifacts.map((artifact) => ({
      ...artifact,
      conversationTitle: title,
      projectId: project.slug,
    }));
  });
  return page('artifacts', found, query);
}

/** The read-only API, by path under `/api/v1/`. */
export const ROUTES: Record<string, (request: ApiRequest) => object | Promise<object>> = {
  conversations,
  'projects/:id/conversations': conversations,
  projects: (request) =>
    page(
      'projects',
      request.catalog.projects.map(({ slug: id, name, path }) => ({ id, name, path })),
      parsed(request, paging),
    ),
  'conversations/:id'(request) {
    parsed(request, {});
    const session = opened(request);
    return {
      ...sessionJson(findSession(request.catalog, request.id), session),
      artifacts: artifactsOf(session),
    };
  },
  'conversations/:id/entries'(request) {
    const query = parsed(request, { ...paging, role: z.enum(ROLES).optional() });
    return page(
      'entries',
      entriesJson(opened(request)).filter(({ role }) => (query.role ?? role) === role),
      query,
    );
  },
  'conversations/:id/artifacts'(request) {
    const query = parsed(request, {
      ...paging,
      type: z.enum(ARTIFACT_TYPES).optional(),
      tool_name: text,
      outcome: text,
    });
    const artifacts = artifactsOf(opened(request)).filter(
      ({ type, toolName, outcome }) =>
        (query.type ?? type) === type &&
        (query.outcome ?? outcome) === outcome &&
        (!query.tool_name || isTool(toolName, query.tool_name)),
    );
    return page('artifacts', artifacts, query);
  },
  'artifacts/search': searchArtifacts,
  async 'config-snapshots'(request) {
    const query = parsed(request, { ...paging, project_id: text, file_type: text });
    const slugs =
      query.project_id === undefined
        ? undefined
        : findProjects(request.catalog.projects, query.project_id, { cwd: '/' }).map(
            ({ slug }) => slug,
          );
    const snapshots = snapshotsJson(await configFiles(request.catalog)).filter(
      ({ projectId = '', fileType }) =>
        (query.file_type ?? fileType) === fileType && (slugs?.includes(projectId) ?? true),
    );
    return page('snapshots', snapshots, query);
  },
  async stats(request) {
    parsed(request, {});
    return wholeStats(
      request.catalog,
      snapshotsJson(await configFiles(request.catalog)).length,
      request.now,
    );
  },
};
