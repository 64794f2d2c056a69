import { formatCost, formatDuration, formatNumber } from '../../base/format.ts';
import type { Table } from '../../base/table.ts';
import { shortId } from '../../model/ids.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { listTags } from '../../model/tags.ts';
import { modelName } from '../../session/model-names.ts';
import { chosenClock } from './clock.ts';
import type { Context } from './context.ts';

export interface ListedSession extends SessionSummary {
  active?: boolean;
}

/** Stands in place of the time at which a session ended, since it has not. */
export const ACTIVE_MARK = '● active';

export function sessionTable(context: Context, sessions: readonly ListedSession[]): Table {
  const clock = chosenClock(context);
  const hasTags = sessions.some(({ tags }) => tags.length > 0);
  const tagsColumn = (cell: string): string[] => (hasTags ? [cell] : []);
  const hasAgents = new Set(sessions.map(({ agent }) => agent.id)).size > 1;
  const agentColumn = (cell: string): string[] => (hasAgents ? [cell] : []);

  const rowOf = (session: ListedSession): string[] => {
    const { project, host, title, activeMs, counts, costUsd, unpriced } = session;
    return [
      shortId(session.id),
      session.active ? ACTIVE_MARK : clock(session.ended),
      host ? `${host}: ${project.name}` : project.name,
      session.starred ? `★ ${title}` : title,
      ...tagsColumn(listTags(session.tags)),
      modelName(session.models[0] ?? ''),
      activeMs > 0 ? formatDuration(activeMs) : '',
      counts.errors > 0 ? formatNumber(counts.errors) : '',
      costUsd > 0 || unpriced ? formatCost(costUsd, unpriced) : '',
      ...agentColumn(session.agent.id),
    ];
  };
  const headings = [
    'Id>',
    'Ended>',
    'Project',
    'Title',
    ...tagsColumn('Tags'),
    'Model',
    'Time>',
    'Errors>',
    'Cost>',
    ...agentColumn('Agent'),
  ];
  return { headings, rows: sessions.map(rowOf) };
}
