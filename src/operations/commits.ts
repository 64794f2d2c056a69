import { chosenCommits } from '../catalog/queries/commits.ts';
import { type Filter, selectSessions, timeFilter } from '../catalog/queries/select.ts';
import type { Scope } from './scope.ts';

/** Newest first. The dates are tested on each commit, and not only on its session. */
export function listCommits(scope: Scope, filter: Filter): ReturnType<typeof chosenCommits> {
  const { catalog, now } = scope;
  const sessions = selectSessions(catalog, filter, scope);
  return chosenCommits(catalog, sessions, timeFilter(catalog, filter, now));
}
