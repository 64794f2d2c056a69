import { groupBy } from '../../base/collections.ts';
import { formatCost, formatNumber } from '../../base/format.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { isActive } from '../../catalog/queries/active.ts';
import type { Filter } from '../../catalog/queries/select.ts';
import { conversationJson } from '../../export/json-shapes/conversation.ts';
import { totalSpend, UNKNOWN_USAGE } from '../../insights/cost.ts';
import { isUsageUnknown, type SessionSummary } from '../../model/summary.ts';
import { chosenClock } from '../common/clock.ts';
import type { Context } from '../common/context.ts';
import { misuse } from '../common/misuse.ts';
import { ACTIVE_MARK, type ListedSession, sessionTable } from '../common/session-table.ts';
import { reading, selected } from '../common/sessions.ts';

interface Flags extends Filter {
  keyword?: string;
  regex?: boolean;
  limit?: number;
}

function listSessions(context: Context, sessions: ListedSession[]): Promise<void> {
  const { out } = context;
  const json = sessions.map((session) => ({
    ...conversationJson(session),
    active: session.active,
  }));
  return out.data(json, () => out.table(sessionTable(context, sessions)));
}

function listProjects(
  context: Context,
  sessions: ListedSession[],
  limit: number | undefined,
): Promise<void> {
  const { out } = context;
  const groups = [...groupBy(sessions, ({ project }) => project.slug)].slice(0, limit);
  const projects = groups.map(([id, own]) => {
    const [latest] = own;
    const { name = '', path = '' } = latest?.project ?? {};
    const usage = { ...totalSpend(own), usageUnknown: own.every(isUsageUnknown) };
    const active = own.some((session) => session.active);
    return { id, name, path, sessions: own.length, ended: latest?.ended, active, ...usage };
  });

  const clock = chosenClock(context);
  const headings = ['Project', 'Sessions>', 'Last>', 'Cost>', 'Path'];
  const rows = projects.map((project) => [
    project.name,
    formatNumber(project.sessions),
    project.active ? ACTIVE_MARK : clock(project.ended),
    project.usageUnknown ? UNKNOWN_USAGE : formatCost(project.costUsd, project.unpriced),
    project.path,
  ]);
  return out.data(projects, () => out.table({ headings, rows }));
}

async function matching(
  context: Context,
  catalog: Catalog,
  flags: Flags,
): Promise<SessionSummary[]> {
  const sessions = selected(context, catalog, flags);
  if (flags.keyword === undefined) return sessions;
  const { createMatcher } = await import('../../search/matcher.ts');
  const { sessionsWith } = await import('../../search/sessions-with.ts');
  return sessionsWith(catalog, sessions, createMatcher(flags.keyword, { regex: flags.regex }));
}

export async function list(
  context: Context,
  what: 'sessions' | 'projects',
  flags: Flags,
): Promise<void> {
  if (flags.regex && flags.keyword === undefined) {
    throw misuse('--regex needs --keyword.', 'Give the expression with --keyword.');
  }
  const now = context.now();
  const sessions = await reading(context, async (catalog) => {
    const found = await matching(context, catalog, flags);
    return found.map((session) => ({ ...session, active: isActive(catalog, session, now) }));
  });
  if (sessions.length === 0 && flags.keyword !== undefined) {
    context.log.say('info', 'No session has that. "search --loose" allows for typos.');
  }
  if (sessions.length > 0 && (flags.since ?? flags.until)) {
    context.log.say('info', 'Costs are of whole sessions. "stats" has those of the dates alone.');
  }
  if (what === 'projects') return listProjects(context, sessions, flags.limit);
  return listSessions(context, sessions.slice(0, flags.limit));
}
