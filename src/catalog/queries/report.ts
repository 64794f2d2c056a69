import { compareText, groupBy } from '../../base/collections.ts';
import { epochMs, type TimeSpan, zoneName } from '../../base/time.ts';
import { totalSpend } from '../../insights/cost.ts';
import { summariseFiles } from '../../insights/file-summary.ts';
import { distinctPullRequests } from '../../insights/git-activity.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { ProjectCommit } from '../../model/commit.ts';
import type { ProjectReport, Report } from '../../model/report.ts';
import type { Project, SessionSummary } from '../../model/summary.ts';
import type { Catalog } from '../catalog.ts';
import { reportSession, type SessionShare, sessionShare, totalsOf } from './report-session.ts';

export interface ReportScope {
  title: string;
  /** Its first and last moments. */
  span: TimeSpan;
  sessions: readonly SessionSummary[];
  /** Already narrowed to the period. */
  usage: readonly UsageRow[];
  commits: readonly ProjectCommit[];
}

/** Oldest first, without those that the next commit of their session amended. */
function finalCommits(commits: readonly ProjectCommit[]): ProjectCommit[] {
  const inOrder = commits.toSorted((a, b) => compareText(a.timestamp, b.timestamp));
  const bySession = groupBy(inOrder, ({ sessionId }) => sessionId);
  const amended = new Set(
    [...bySession.values()].flatMap((own) => own.filter((_one, index) => own[index + 1]?.amends)),
  );
  return inOrder.filter((commit) => !amended.has(commit));
}

function changedFiles(project: Project, shares: readonly SessionShare[]): ProjectReport['files'] {
  const changes = shares
    .flatMap((share) => share.changes)
    .sort((a, b) => compareText(a.timestamp, b.timestamp));
  // Paths in the project are relative. The others are mostly scratch files.
  const isOutside = ({ path }: { path: string }): number => Number(/^(?:[/~]|\w:)/.test(path));
  return summariseFiles(changes, project)
    .map(({ path, added, removed, events }) => {
      return { path, added, removed, url: events.at(-1)?.url ?? '' };
    })
    .sort(
      (a, b) =>
        isOutside(a) - isOutside(b) ||
        b.added + b.removed - (a.added + a.removed) ||
        compareText(a.path, b.path),
    );
}

function pullRequestsIn(shares: readonly SessionShare[]): ProjectReport['pullRequests'] {
  const mentions = shares
    .flatMap((share) => share.pullRequests)
    .sort((a, b) => compareText(a.timestamp, b.timestamp));
  return distinctPullRequests(mentions).map(({ name, title, url, forgeUrl }) => {
    return { name, title, url, forgeUrl };
  });
}

export function computeReport(catalog: Catalog, scope: ReportScope): Report {
  const usage = groupBy(scope.usage, ({ sessionId }) => sessionId);
  const commits = groupBy(scope.commits, ({ sessionId }) => sessionId);
  const startOf = ({ spans, requests }: SessionShare): number =>
    spans[0]?.[0] ?? epochMs(requests[0]?.timestamp);
  const didSomething = (share: SessionShare): boolean =>
    commits.has(share.summary.id) ||
    share.requests.length + share.changes.length + share.pullRequests.length > 0 ||
    share.usage.length + share.spans.length > 0;
  const shares = scope.sessions
    .map((session) => sessionShare(catalog, session, scope.span, usage.get(session.id) ?? []))
    .filter(didSomething)
    .sort((a, b) => startOf(a) - startOf(b) || compareText(a.summary.id, b.summary.id));

  const projects: ProjectReport[] = [];
  for (const own of groupBy(shares, ({ summary }) => summary.project.slug).values()) {
    const project = own[0]?.summary.project;
    if (!project) continue;
    projects.push({
      ...project,
      ...totalsOf(own),
      sessions: own.map((share) => reportSession(catalog, share, commits.has(share.summary.id))),
      commits: finalCommits(own.flatMap(({ summary }) => commits.get(summary.id) ?? [])),
      pullRequests: pullRequestsIn(own),
      files: changedFiles(project, own),
    });
  }
  projects.sort((a, b) => b.activeSeconds - a.activeSeconds || compareText(a.slug, b.slug));

  const [since, until] = scope.span.map((time) =>
    Number.isFinite(time) ? new Date(time).toISOString() : undefined,
  );
  const timeZone = zoneName(catalog.settings.time_zone);
  const warmUps = scope.usage.filter(({ sessionId }) => !catalog.summary(sessionId));
  const { costUsd, unpriced } = totalSpend(scope.usage);
  const totals = {
    ...totalsOf(shares),
    costUsd,
    unpriced,
    warmUpsUsd: totalSpend(warmUps).costUsd,
  };
  return { title: scope.title, since, until, timeZone, ...totals, projects };
}
