import { unique } from '../../base/collections.ts';
import { epochMs } from '../../base/time.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { Catalog } from '../catalog.ts';
import {
  type Filter,
  isFiltering,
  isModel,
  type Selecting,
  selectSessions,
  spanOf,
} from './select.ts';

/**
 * The usage that a filter chooses. Dates and the model are tested on each response, so a long
 * session adds only what it spent within them, and a period's total is the one on its page.
 */
export function filteredUsage(catalog: Catalog, filter: Filter, selecting: Selecting): UsageRow[] {
  const { usage, slugs, responsesOf } = catalog.links();
  const ofSessions = { ...filter, since: undefined, until: undefined, model: undefined };
  const sessions = selectSessions(catalog, ofSessions, selecting);
  const ids = new Set<string>(sessions.map(({ id }) => id));
  const projects = new Set<string | undefined>(sessions.map(({ project }) => project.slug));

  // A warm-up without a session has a project, and nothing else that a filter could test.
  const takesAll = !isFiltering(ofSessions);
  const takesProjects = !isFiltering({ ...ofSessions, project: undefined });
  const isChosen = (id: string): boolean => {
    if (catalog.summary(id)) return ids.has(id);
    return takesAll || (takesProjects && projects.has(slugs.get(id)));
  };

  const { from, to } = spanOf(catalog, filter, selecting.now);
  const hasDates = (filter.since ?? filter.until) !== undefined;
  const isWanted = ({ timestamp, until, model }: UsageRow): boolean => {
    if (filter.model && !isModel(model, filter.model)) return false;
    if (timestamp === undefined) return !hasDates;
    return epochMs(until) >= from && epochMs(timestamp) <= to;
  };
  const spenders = unique(usage.filter(isWanted).map(({ sessionId }) => sessionId));
  return spenders.filter(isChosen).flatMap(responsesOf).filter(isWanted);
}
