import { sumOf } from '../../base/collections.ts';
import { formatCost } from '../../base/format.ts';
import type { Stats } from '../../catalog/queries/stats.ts';
import type { Grouping } from '../../catalog/queries/usage-groups.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { TableSection, Totals, UsagePageView } from '../content/usage-page.ts';
import { rangedCharts } from './bar-charts.ts';
import { costCalendar, recentActivity } from './calendars.ts';
import { mcpServersUsed } from './config.ts';
import { breakdownSections } from './cost-sections.ts';
import type { Site } from './site.ts';
import {
  changedFilesTable,
  headlineFigures,
  missingUsageNote,
  toolTable,
  totalCost,
  usageTable,
  windowOwners,
  windowTable,
} from './stats-tables.ts';

const SHOWN_STARS = 5;
const HALF_A_CENT = 0.005;
const PERIODS = ['day', 'week', 'month'] as const;

export function totalsOf(site: Site): Totals {
  const stats = site.stats();
  const starred = site.catalog.sessions.filter((session) => session.starred);
  return {
    starred: { count: starred.length, newest: starred.slice(0, SHOWN_STARS) },
    cost: totalCost(stats),
    failedCalls: sumOf(stats.tools, ({ outcomes }) => outcomes.error ?? 0),
    activity: recentActivity(site.catalog.sessions, stats, site.catalog.settings.time_zone),
    changedFiles: site.files().length,
    snapshots: stats.configSnapshots.total,
    mcpServers: mcpServersUsed(site),
  };
}

export function usagePage(stats: Stats): UsagePageView {
  const ranking = (title: string, grouping: Grouping, limit: number): TableSection => ({
    title,
    table: usageTable(stats, grouping, limit),
  });
  const undatedUsd = stats.costUsd - totalSpend(stats.by.month).costUsd;
  const tables = [
    ...(stats.by.agent.length > 1 ? [ranking('By agent', 'agent', 50)] : []),
    ranking('By project', 'project', 50),
    ranking('By model', 'model', 50),
    ranking('Costliest sessions', 'session', 15),
    ranking('Costliest subagents', 'subagent', 10),
    ...breakdownSections(stats, stats.timeZone),
    { title: 'Tools', table: toolTable(stats), limit: 20 },
    { title: 'Most changed files', table: changedFilesTable(stats), limit: 10 },
    { title: `Five-hour windows${windowOwners(stats)}`, table: windowTable(stats), limit: 15 },
  ];
  return {
    pricesDate: stats.pricesDate,
    timeZone: stats.timeZone,
    hasUsage: stats.by.model.length > 0,
    hasWindows: stats.windows.length > 0,
    missingUsage: missingUsageNote(stats),
    undatedCost: undatedUsd >= HALF_A_CENT ? formatCost(undatedUsd) : undefined,
    unpricedModels: stats.unpricedModels,
    figures: headlineFigures(stats),
    calendar: costCalendar(stats),
    periods: PERIODS.map((period) => ({
      period,
      ranges: rangedCharts(period, stats.by[period], stats.by.day),
      table: usageTable(stats, period),
    })),
    tables: tables.filter(({ table }) => table.rows.length > 0),
  };
}
