import { compareText, ensure, groupBy, unique } from '../../base/collections.ts';
import type { GROUPINGS } from '../../config/choices.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { AgentProfile } from '../../model/agent.ts';
import { MAIN_THREAD } from '../../model/session.ts';
import { isUsageUnknown, type SessionSummary, type Spend } from '../../model/summary.ts';
import { totalTokens } from '../../model/usage.ts';
import { modelName } from '../../session/model-names.ts';
import { costUrl, projectUrl, sessionUrl } from '../../session/site-urls.ts';
import type { Catalog } from '../catalog.ts';
import { type PeriodUsage, usageByPeriod } from './period-usage.ts';

export type Grouping = (typeof GROUPINGS)[number];

export interface UsageGroup extends Spend {
  key: string;
  name: string;
  /** From the site's root: the page behind the figure. */
  url?: string;
  /** Set for an agent whose sessions record no usage. Its figures are then zeros. */
  usageUnknown?: true;
}

type Identity = Pick<UsageGroup, 'key' | 'name' | 'url'>;

/** Usage that belongs to no listed session. */
const UNLISTED: Identity = { key: '', name: 'Warm-ups without a session' };

function periodGroup(period: PeriodUsage): UsageGroup {
  return { key: period.key, name: period.key, url: costUrl(period), ...totalSpend(period.rows) };
}

/** Identifies rows by their session alone. A session has many rows, and is looked up once. */
function perSession(identify: (id: string) => Identity): (row: UsageRow) => Identity {
  const known = new Map<string, Identity>();
  return ({ sessionId }) => ensure(known, sessionId, () => identify(sessionId));
}

/** The costliest first. A row that `identify` gives nothing for is left out. */
function ranked(
  rows: readonly UsageRow[],
  identify: (row: UsageRow) => Identity | undefined,
): UsageGroup[] {
  const groups = new Map<string, { identity: Identity; own: UsageRow[] }>();
  for (const row of rows) {
    const identity = identify(row);
    if (identity) ensure(groups, identity.key, () => ({ identity, own: [] })).own.push(row);
  }
  return [...groups.values()]
    .map(({ identity, own }) => ({ ...identity, ...totalSpend(own) }))
    .sort(
      (a, b) =>
        b.costUsd - a.costUsd ||
        totalTokens(b.tokens) - totalTokens(a.tokens) ||
        compareText(a.key, b.key),
    );
}

function agentIdentity({ id, name }: AgentProfile): Identity {
  return { key: id, name, url: `sessions.html?agent=${id}` };
}

/** An agent that records no usage has a row too, or it would seem not to have been used. */
function byAgent(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  rows: readonly UsageRow[],
): UsageGroup[] {
  const counted = rows.filter(({ tokens }) => totalTokens(tokens) > 0);
  const agentOf = perSession((id) => agentIdentity(catalog.agentOf(id)));
  const known = ranked(counted, agentOf);
  const withoutUsage = new Set(sessions.filter(isUsageUnknown).map(({ agent }) => agent.id));
  const unknown = catalog.agents
    .filter(({ id }) => withoutUsage.has(id) && !known.some(({ key }) => key === id))
    .map((agent): UsageGroup => ({
      ...agentIdentity(agent),
      ...totalSpend([]),
      usageUnknown: true,
    }));
  return [...known, ...unknown];
}

/** A model has several ids, with and without a date or a provider. The first stands for all. */
function byModel(rows: readonly UsageRow[]): UsageGroup[] {
  const ids = unique(rows.map(({ model }) => model)).sort();
  const identities = new Map<string, Identity>();
  for (const [name, same] of groupBy(ids, modelName)) {
    const [key = ''] = same;
    const url = `sessions.html?model=${encodeURIComponent(key)}`;
    for (const id of same) identities.set(id, { key, name, url });
  }
  return ranked(rows, ({ model }) => identities.get(model));
}

export function projectIdentifier(catalog: Catalog): (row: UsageRow) => Identity {
  const projects = new Map(catalog.projects.map((project) => [project.slug, project]));
  const { slugs } = catalog.links();
  return perSession((id) => {
    const project = projects.get(slugs.get(id) ?? '');
    if (!project) return UNLISTED;
    return { key: project.slug, name: project.name, url: projectUrl(project.slug) };
  });
}

export function sessionIdentity(catalog: Catalog, id: string): Identity {
  const summary = catalog.summary(id);
  return summary ? { key: id, name: summary.title, url: sessionUrl(id) } : UNLISTED;
}

export function bySession(catalog: Catalog, rows: readonly UsageRow[]): UsageGroup[] {
  const sessionOf = perSession((id) => sessionIdentity(catalog, id));
  return ranked(rows, sessionOf);
}

export function usageGroups(
  catalog: Catalog,
  sessions: readonly SessionSummary[],
  rows: readonly UsageRow[],
): Record<Grouping, UsageGroup[]> {
  const periods = usageByPeriod(rows, catalog.settings.time_zone);
  return {
    day: periods.day.map(periodGroup),
    week: periods.week.map(periodGroup),
    month: periods.month.map(periodGroup),
    project: ranked(rows, projectIdentifier(catalog)),
    agent: byAgent(catalog, sessions, rows),
    model: byModel(rows),
    session: bySession(catalog, rows),
    subagent: ranked(rows, ({ sessionId, threadId }) => {
      if (threadId === MAIN_THREAD || !catalog.summary(sessionId)) return undefined;
      const found = catalog.insights(sessionId).subagents.find((one) => one.threadId === threadId);
      return found && { key: `${sessionId}/${threadId}`, name: found.title, url: found.url };
    }),
  };
}
