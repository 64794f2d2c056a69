import { mkdtemp } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import * as z from 'zod';
import { gatherInput } from './archive/gather.ts';
import { erase } from './base/erase.ts';
import { ExitCode, UserError } from './base/errors.ts';
import { discardSpillFilesIn } from './base/spill-file.ts';
import type { Catalog } from './catalog/catalog.ts';
import { openCatalog, withCatalog } from './catalog/open.ts';
import { type Filter, findSession } from './catalog/queries/select.ts';
import { EXPORT_FORMATS } from './config/choices.ts';
import { loadSettings } from './config/load.ts';
import { chooseContents, EVERYTHING } from './export/choose.ts';
import { conversationJson } from './export/json-shapes/conversation.ts';
import type {
  Archive,
  ArchiveOptions,
  Exporter,
  ExportFormat,
  Failure,
  SearchOptions,
  SearchResult,
  Session,
  SessionFilter,
} from './export/json-shapes/public-types.ts';
import { EXPORTERS } from './export/registry.ts';
import { CAUSES } from './model/call-view.ts';
import type { SessionSummary } from './model/summary.ts';
import { listCommits } from './operations/commits.ts';
import { listFailures } from './operations/failures.ts';
import { FILTER_SHAPE, filterFrom } from './operations/filter-request.ts';
import { readRequest } from './operations/read-request.ts';
import type { Scope } from './operations/scope.ts';
import { search, SEARCH_SHAPE, USUAL_HITS } from './operations/search.ts';
import { getCodeContext, getSession, listSessions } from './operations/sessions.ts';
import { getStats } from './operations/stats.ts';

function scopeOf(catalog: Catalog): Scope {
  return { catalog, limits: {}, now: Date.now(), cwd: process.cwd() };
}

function readFilter(given: SessionFilter = {}): Filter {
  return filterFrom(readRequest(FILTER_SHAPE, given, 'A filter'));
}

function* loadEach(catalog: Catalog, sessions: readonly SessionSummary[]): Generator<Session> {
  for (const { id } of sessions) yield getSession(scopeOf(catalog), id);
}

function failuresIn(catalog: Catalog, given: SessionFilter = {}): Failure[] {
  const shape = { ...FILTER_SHAPE, cause: z.enum(CAUSES).optional() };
  const request = readRequest(shape, given, 'A filter');
  return listFailures(scopeOf(catalog), { ...filterFrom(request), cause: request.cause });
}

async function searchIn(
  catalog: Catalog,
  query: string,
  options: SearchOptions = {},
): Promise<SearchResult> {
  const shape = {
    query: z.string(),
    ...FILTER_SHAPE,
    ...SEARCH_SHAPE,
    offset: z.int().nonnegative().optional(),
    limit: z.int().positive().default(USUAL_HITS),
  };
  const request = readRequest(shape, { ...options, query }, 'A search');
  return search(scopeOf(catalog), { ...request, filter: filterFrom(request) });
}

async function* exportSession(
  catalog: Catalog,
  id: string,
  format: ExportFormat | Exporter,
): AsyncGenerator<string> {
  if (typeof format === 'function') {
    yield* format(getSession(scopeOf(catalog), id));
    return;
  }
  // A caller in JavaScript can pass any string.
  const textFormats = EXPORT_FORMATS.filter((known) => known !== 'sqlite');
  if (!textFormats.includes(format)) {
    throw new UserError(`"${format}" is not a text format.`, {
      hint: 'Use markdown, json, jsonl, html, text, xml or csv.',
      exitCode: ExitCode.Usage,
    });
  }
  const exported = chooseContents(catalog, findSession(catalog, id), EVERYTHING);
  const exporter = await EXPORTERS[format]();
  const pieces = exporter.write([exported], { catalog, metadata: true });
  for await (const piece of pieces) yield piece.toString();
}

export async function openLibraryArchive({
  sources,
  allSources,
  dataDir,
  redact,
}: ArchiveOptions): Promise<Archive> {
  const machine = {
    env: process.env,
    platform: process.platform,
    home: homedir(),
    cwd: process.cwd(),
  };
  const settings = await loadSettings(machine, {
    sources,
    all_sources: allSources,
    data_dir: dataDir,
    'redact.enabled': redact,
  });
  const input = await gatherInput(settings, machine);
  const options = { settings, policy: settings.redact };
  // This first opening mends a damaged cache.
  await withCatalog(input, options, () => undefined);
  const catalog = await openCatalog(input, options);
  return {
    conversations: catalog.sessions.map(conversationJson),
    sessions: (filter) => loadEach(catalog, listSessions(scopeOf(catalog), readFilter(filter))),
    session: (id) => getSession(scopeOf(catalog), id),
    codeContext: (id) => getCodeContext(scopeOf(catalog), id),
    stats: async (filter) => getStats(scopeOf(catalog), readFilter(filter)),
    failures: (filter) => failuresIn(catalog, filter),
    commits: (filter) => listCommits(scopeOf(catalog), readFilter(filter)),
    search: (query, wanted) => searchIn(catalog, query, wanted),
    export: (id, format) => exportSession(catalog, id, format),
    close: () => catalog.close(),
  };
}

export async function parseLibraryFile(
  path: string,
  { redact }: Pick<ArchiveOptions, 'redact'>,
): Promise<Session> {
  // An empty folder stands in for the home, so that none of the user's settings are found.
  const folder = await mkdtemp(join(tmpdir(), 'scrollback-'));
  try {
    const machine = { env: {}, platform: process.platform, home: folder, cwd: folder };
    const settings = await loadSettings(machine, {
      sources: [resolve(path)],
      'redact.enabled': redact,
    });
    const input = await gatherInput(settings, machine);
    const options = { settings, policy: settings.redact, inMemory: true };
    return await withCatalog(input, options, (catalog) => {
      if (catalog.sessions.length > 0) return getSession(scopeOf(catalog), 'last');
      throw new UserError(`${path} holds no conversation.`, {
        hint: 'Name a transcript in which something was said.',
        exitCode: ExitCode.Data,
      });
    });
  } finally {
    discardSpillFilesIn(folder);
    erase(folder);
  }
}
