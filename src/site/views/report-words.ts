import { sumOf } from '../../base/collections.ts';
import { formatCost, formatDuration, plural } from '../../base/format.ts';
import type { ProjectReport, Report, ReportSession, ReportTotals } from '../../model/report.ts';

// The words of a report, which are the same on its page and in its Markdown.

const CENT_USD = 0.01;
const FEW_MINOR_SESSIONS = 3;

export const NOTHING_DONE = 'No session was active in this period.';
export const ASKED_EARLIER = 'Continued from before';

export function timeAndCost({ activeSeconds, costUsd, unpriced }: ReportTotals): string[] {
  const time = activeSeconds < 60 ? `${activeSeconds} s` : formatDuration(activeSeconds * 1000);
  // Working time is never given in days, which would be taken for working days.
  const hours = `${Math.round(activeSeconds / 3600)} h`;
  return [
    ...(activeSeconds > 0 ? [time.endsWith('days') ? hours : time] : []),
    ...(costUsd > 0 || unpriced ? [formatCost(costUsd, unpriced)] : []),
  ];
}

/** Such as "3 sessions · 5 commits · 2 h · $4.20". */
export function figuresOf(whole: Report | ProjectReport): string {
  const projects = 'projects' in whole ? whole.projects : [whole];
  const counts = [
    ['project', projects.length > 1 ? projects.length : 0],
    ['session', sumOf(projects, ({ sessions }) => sessions.length)],
    ['commit', sumOf(projects, ({ commits }) => commits.length)],
    ['pull request', sumOf(projects, ({ pullRequests }) => pullRequests.length)],
  ] as const;
  const counted = counts.filter(([, count]) => count > 0).map(([noun, n]) => plural(n, noun));
  const clauses = [[...counted, ...timeAndCost(whole)].join(' · ')];
  const warmUpsUsd = 'warmUpsUsd' in whole ? whole.warmUpsUsd : 0;
  if (warmUpsUsd >= CENT_USD) clauses.push(`of which warm-ups ${formatCost(warmUpsUsd)}`);
  if (whole.unpriced) clauses.push('leaving out models that have no price');
  return clauses.join(', ');
}

/** Minor sessions are only counted, unless a few are all that there is. */
export function splitSessions({
  sessions,
}: ProjectReport): Record<'told' | 'counted', ReportSession[]> {
  const minor = sessions.filter(({ isMinor }) => isMinor);
  const isFew = minor.length === sessions.length && minor.length <= FEW_MINOR_SESSIONS;
  if (isFew) return { told: sessions, counted: [] };
  return { told: sessions.filter(({ isMinor }) => !isMinor), counted: minor };
}

export function minorSessionsLine(sessions: readonly ReportSession[]): string {
  const costUsd = sumOf(sessions, (session) => session.costUsd);
  const unpriced = sessions.some((session) => session.unpriced);
  const count = plural(sessions.length, 'brief or scripted session');
  return `${count} that changed nothing (${formatCost(costUsd, unpriced)})`;
}

/** Whether a session's title says no more than one of its requests does. */
export function repeatsTitle({ title }: ReportSession, asked: string | undefined): boolean {
  return asked?.startsWith(title.replace(/…$/, '')) === true;
}
