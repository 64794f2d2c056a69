import type { Catalog } from '../catalog/catalog.ts';
import type { SessionSummary } from '../model/summary.ts';
import { findHits } from './find.ts';
import type { Matcher } from './matcher.ts';

/** The sessions whose title matches or in which the exact search has a hit, in the same order. */
export function sessionsWith(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  matcher: Matcher,
): SessionSummary[] {
  const byTitle = sessions.filter(({ title }) => matcher.matches(title).length > 0);
  const found = new Set<string>(byTitle.map(({ id }) => id));
  const others = sessions.filter(({ id }) => !found.has(id));
  // One hit is enough, so the rest of that session's text is not matched.
  const hits = findHits(catalog, others, matcher, ({ sessionId }) => !found.has(sessionId));
  for (const { sessionId } of hits) found.add(sessionId);
  return sessions.filter(({ id }) => found.has(id));
}
