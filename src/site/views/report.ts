import { groupBy, unique } from '../../base/collections.ts';
import { formatCost } from '../../base/format.ts';
import { epochMs, type TimeSpan } from '../../base/time.ts';
import { wholeUsageByPeriod } from '../../catalog/queries/period-usage.ts';
import { computeReport } from '../../catalog/queries/report.ts';
import type { ActivePeriod } from '../../catalog/queries/report-periods.ts';
import { originsOf, reportSession, sessionShare } from '../../catalog/queries/report-session.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { ProjectCommit } from '../../model/commit.ts';
import type { SessionSummary } from '../../model/summary.ts';
import { costUrl, reportUrl } from '../../session/site-urls.ts';
import type { ListedReport, ReportLink, ReportPage } from '../content/report-page.ts';
import { periodTitle } from './period-names.ts';
import { reportMarkdown } from './report-markdown.ts';
import type { Site } from './site.ts';

/** What a report's page is made from, short of loading any session's turns. */
interface ReportSources {
  span: TimeSpan;
  sessions: SessionSummary[];
  commits: ProjectCommit[];
  neighbours: Pick<ReportPage, 'previous' | 'next' | 'overlapping'>;
}

export function listedReport(period: ActivePeriod): ListedReport {
  const { kind, projects, spend } = period;
  const cost = spend && { text: formatCost(spend.costUsd, spend.unpriced), url: costUrl(period) };
  return { kind, title: periodTitle(period), url: reportUrl(period), projects, cost };
}

function isWithin([from, to]: TimeSpan, time: string | undefined): boolean {
  return epochMs(time) >= from && epochMs(time) <= to;
}

function reportSources(site: Site, period: ActivePeriod): ReportSources {
  const { catalog } = site;
  const { span } = period;
  const sessions = period.sessionIds.flatMap((id) => catalog.summary(id) ?? []);
  const commits = unique(sessions.map(({ project }) => project.slug))
    .flatMap((slug) => site.commits.get(slug) ?? [])
    .filter(({ timestamp }) => isWithin(span, timestamp));

  const sameKind = site.reportPeriods().filter(({ kind }) => kind === period.kind);
  const previous = sameKind.find(({ since }) => since < period.since);
  const next = sameKind.findLast(({ since }) => since > period.since);
  const overlapping = site
    .reportPeriods()
    .filter(({ kind }) => kind !== period.kind)
    .filter(({ since, until }) => since <= period.until && until >= period.since)
    .reverse();
  const linkTo = (other: ActivePeriod): ReportLink => ({
    title: periodTitle(other),
    url: reportUrl(other),
  });
  const neighbours = {
    previous: previous && linkTo(previous),
    next: next && linkTo(next),
    overlapping: overlapping.map(linkTo),
  };
  return { span, sessions, commits, neighbours };
}

function usageIn({ catalog }: Site, { kind, key }: ActivePeriod): UsageRow[] {
  return wholeUsageByPeriod(catalog)[kind].find((period) => period.key === key)?.rows ?? [];
}

export function reportPage(site: Site, period: ActivePeriod): ReportPage {
  const { catalog } = site;
  const { neighbours, ...sources } = reportSources(site, period);
  const usage = usageIn(site, period);
  const report = computeReport(catalog, { ...sources, title: periodTitle(period), usage });
  return { report, markdown: reportMarkdown(report), ...neighbours };
}

/** Changes whenever a report's page would. */
export function reportInputs(site: Site, period: ActivePeriod): unknown {
  const { catalog } = site;
  const sources = reportSources(site, period);
  // The earlier reports of a long session must not be rendered again for each new message.
  const inputsOf = (session: SessionSummary): unknown => {
    if (epochMs(session.ended) <= sources.span[1]) return session;
    const share = sessionShare(catalog, session, sources.span, []);
    const told = reportSession(catalog, share, false);
    return [session.project, told, share.changes, share.pullRequests, share.spans];
  };
  // What a fork copied, and so leaves out, depends on its origins.
  const origins = sources.sessions.flatMap((session) => originsOf(catalog, session));
  const spent = [...groupBy(usageIn(site, period), ({ sessionId }) => sessionId).values()];
  const sessions = sources.sessions.map(inputsOf);
  return [period, { ...sources, sessions }, origins, spent.map(totalSpend)];
}
