import { groupBy, unique } from '../../base/collections.ts';
import {
  formatCost,
  formatNumber,
  formatPercent,
  formatTokens,
  plural,
} from '../../base/format.ts';
import { type Period, periodOf } from '../../base/periods.ts';
import type { Table } from '../../base/table.ts';
import { zoneName } from '../../base/time.ts';
import type { Catalog } from '../../catalog/catalog.ts';
import { breakdownOf } from '../../catalog/queries/breakdown.ts';
import { type PeriodUsage, wholeUsageByPeriod } from '../../catalog/queries/period-usage.ts';
import { turnCell, turnCosts } from '../../catalog/queries/turn-costs.ts';
import {
  bySession,
  projectIdentifier,
  sessionIdentity,
  type UsageGroup,
  usageGroups,
} from '../../catalog/queries/usage-groups.ts';
import { totalSpend, unpricedModels } from '../../insights/cost.ts';
import { PRICES_DATE } from '../../insights/prices.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { Spend } from '../../model/summary.ts';
import { totalTokens } from '../../model/usage.ts';
import { modelName } from '../../session/model-names.ts';
import { costUrl, reportUrl } from '../../session/site-urls.ts';
import type { CostPageView, ProjectCost, SessionCost } from '../content/cost-page.ts';
import type { Link } from '../content/pieces.ts';
import { costChart, periodsBetween } from './bar-charts.ts';
import { breakdownSections } from './cost-sections.ts';
import { periodTitle } from './period-names.ts';

const SESSIONS_PER_PROJECT = 100;
const TURNS_PER_SESSION = 8;

const costOf = ({ costUsd, unpriced }: Spend): string => formatCost(costUsd, unpriced);
const anchorOf = ({ key }: UsageGroup): string => `project-${key}`;

/** To the nearest periods that have usage, to those that hold a day, and to the report. */
export function periodLinks(catalog: Catalog, period: PeriodUsage): Link[] {
  const periods = wholeUsageByPeriod(catalog)[period.kind];
  const position = periods.indexOf(period);
  const linkTo = (other: Period | undefined, before = '', after = ''): Link[] =>
    other ? [{ text: before + periodTitle(other) + after, url: costUrl(other) }] : [];

  const isDay = period.kind === 'day';
  const wider = isDay ? [periodOf('week', period.key), periodOf('month', period.key)] : [];
  // Warm-ups alone make no report.
  const hasReport = !isDay && period.rows.some(({ sessionId }) => catalog.summary(sessionId));
  return [
    ...linkTo(periods[position - 1], '← '),
    ...linkTo(periods[position + 1], '', ' →'),
    ...wider.flatMap((other) => linkTo(other)),
    ...(hasReport ? [{ text: `What was done that ${period.kind}`, url: reportUrl(period) }] : []),
  ];
}

/** A group's own page would show its cost over all time, so a link is given only by `urlOf`. */
function shareTable(
  heading: string,
  groups: readonly UsageGroup[],
  urlOf?: (group: UsageGroup) => string,
): Table {
  const whole = totalSpend(groups).costUsd;
  return {
    headings: [heading, 'Cost>', 'Share>', 'Tokens>'],
    rows: groups.map((group) => [
      { text: group.name, url: urlOf?.(group) },
      costOf(group),
      formatPercent(group.costUsd, whole),
      formatTokens(totalTokens(group.tokens)),
    ]),
  };
}

/** Whether a session also spent something outside the period of some rows. */
export function isPartial(catalog: Catalog, id: string, rows: readonly UsageRow[]): boolean {
  const whole = catalog.summary(id);
  return whole !== undefined && totalTokens(whole.tokens) > totalTokens(totalSpend(rows).tokens);
}

function sessionCost(
  catalog: Catalog,
  session: UsageGroup,
  rows: readonly UsageRow[],
): SessionCost {
  const turns = turnCosts(catalog, rows, TURNS_PER_SESSION);
  return {
    title: session.name,
    url: session.url,
    cost: costOf(session),
    isPartial: isPartial(catalog, session.key, rows),
    models: unique(rows.map(({ model }) => modelName(model))).join(', '),
    turns: {
      headings: ['Turn', 'Cost>'],
      rows: turns.map((turn) => [turnCell(turn), costOf(turn)]),
    },
  };
}

function projectCost(catalog: Catalog, project: UsageGroup, rows: UsageRow[]): ProjectCost {
  const sessions = bySession(catalog, rows);
  const rowsOf = groupBy(rows, ({ sessionId }) => sessionIdentity(catalog, sessionId).key);
  const others = sessions.slice(SESSIONS_PER_PROJECT);
  const rest = { title: plural(others.length, 'other session'), cost: costOf(totalSpend(others)) };
  return {
    anchor: anchorOf(project),
    name: project.name,
    cost: costOf(project),
    sessions: sessions
      .slice(0, SESSIONS_PER_PROJECT)
      .map((session) => sessionCost(catalog, session, rowsOf.get(session.key) ?? [])),
    others: others.length > 0 ? rest : undefined,
  };
}

export function costPage(catalog: Catalog, period: PeriodUsage): CostPageView {
  const { kind, since, until, rows } = period;
  const timeZone = catalog.settings.time_zone;
  const breakdown = breakdownOf(catalog, rows);
  const by = usageGroups(catalog, [], rows);
  const projectOf = projectIdentifier(catalog);
  const rowsOf = groupBy(rows, (row) => projectOf(row).key);
  const projectLink = (project: UsageGroup): string => `${costUrl(period)}#${anchorOf(project)}`;
  const sections = [
    { title: 'By project', table: shareTable('Project', by.project, projectLink) },
    ...(by.agent.length > 1 ? [{ title: 'By agent', table: shareTable('Agent', by.agent) }] : []),
    { title: 'By model', table: shareTable('Model', by.model) },
    ...breakdownSections(breakdown, timeZone),
  ];
  return {
    title: `Costs: ${periodTitle(period)}`,
    lead:
      `Only what was spent in this ${kind}, counted in ${zoneName(timeZone)}. ` +
      `Costs are estimates at the API prices of ${PRICES_DATE}, each rounded to the cent.`,
    links: periodLinks(catalog, period),
    unpricedModels: unpricedModels(rows),
    figures: [
      ['Estimated cost', costOf(breakdown)],
      ['Tokens', formatTokens(totalTokens(breakdown.tokens))],
      ['Sessions', formatNumber(by.session.filter(({ url }) => url).length)],
      ['Lost to cache misses', formatCost(breakdown.cacheMisses.extraUsd)],
    ],
    days: kind === 'day' ? undefined : costChart(by.day, periodsBetween('day', since, until)),
    sections: sections.filter(({ table }) => table.rows.length > 0),
    projects: by.project.map((one) => projectCost(catalog, one, rowsOf.get(one.key) ?? [])),
    command: `scrollback stats --since ${since} --until ${until}`,
  };
}
