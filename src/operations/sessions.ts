import { type Filter, findSession, selectSessions } from '../catalog/queries/select.ts';
import { codeContextJson } from '../export/json-shapes/code-context.ts';
import type { CodeContext, EntryJson, Session } from '../export/json-shapes/public-types.ts';
import { entriesJson, sessionJson } from '../export/json-shapes/session.ts';
import type { Role } from '../model/session.ts';
import type { SessionSummary } from '../model/summary.ts';
import type { OpenSession } from '../session/display/open-session.ts';
import { passes } from './paging.ts';
import type { Scope } from './scope.ts';

/** Newest first. */
export function listSessions(scope: Scope, filter: Filter): SessionSummary[] {
  return selectSessions(scope.catalog, filter, scope);
}

export function openNamed({ catalog }: Scope, name: string): OpenSession {
  const summary = findSession(catalog, name);
  return catalog.open(summary.id);
}

export function getSession(scope: Scope, name: string, opened = openNamed(scope, name)): Session {
  return sessionJson(findSession(scope.catalog, name), opened);
}

export function listEntries(scope: Scope, name: string, role: Role | undefined): EntryJson[] {
  return entriesJson(openNamed(scope, name)).filter((entry) => passes(entry.role, role));
}

export function getCodeContext({ catalog }: Scope, name: string): CodeContext {
  const summary = findSession(catalog, name);
  return codeContextJson(catalog.insights(summary.id).files);
}
