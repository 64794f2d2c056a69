import { groupBy } from '../../base/collections.ts';
import { formatCost, formatNumber } from '../../base/format.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { totalSpend, UNKNOWN_USAGE } from '../../insights/cost.ts';
import { isUsageUnknown, type SessionSummary } from '../../model/summary.ts';
import type { Context } from '../common/context.ts';
import { reading, selected } from '../common/sessions.ts';
import { localClock, sessionTable } from '../common/tables.ts';

function listSessions({ out, settings }: Context, sessions: SessionSummary[]): Promise<void> {
  return out.data(sessions.map(conversationJson), () =>
    out.table(sessionTable(sessions, settings)),
  );
}

function listProjects(
  { out, settings }: Context,
  sessions: SessionSummary[],
  limit: number | undefined,
): Promise<void> {
  const groups = [...groupBy(sessions, ({ project }) => project.slug)].slice(0, limit);
  const projects = groups.map(([id, own]) => {
    const [latest] = own;
    const { name = '', path = '' } = latest?.project ?? {};
    const usage = { ...totalSpend(own), usageUnknown: own.every(isUsageUnknown) };
    return { id, name, path, sessions: own.length, ended: latest?.ended, ...usage };
  });

  const clock = localClock(settings);
  const headings = ['Project', 'Sessions>', 'Last>', 'Cost>', 'Path'];
  const rows = projects.map((project) => [
    project.name,
    formatNumber(project.sessions),
    clock(project.ended),
    project.usageUnknown ? UNKNOWN_USAGE : formatCost(project.costUsd, project.unpriced),
    project.path,
  ]);
  return out.data(projects, () => out.table({ headings, rows }));
}

export async function list(
  context: Context,
  what: 'sessions' | 'projects',
  flags: Filter & { limit?: number },
): Promise<void> {
  const sessions = await reading(context, (catalog) => selected(context, catalog, flags));
  if (sessions.length > 0 && (flags.since ?? flags.until)) {
    context.log.say('info', 'Costs are of whole sessions. "stats" has those of the dates alone.');
  }
  if (what === 'projects') return listProjects(context, sessions, flags.limit);
  return listSessions(context, sessions.slice(0, flags.limit));
}
