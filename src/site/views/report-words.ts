import { sumOf } from '../../base/collections.ts';
import { formatCost, formatDuration, plural } from '../../base/format.ts';
import { type Period, periodOf } from '../../base/periods.ts';
import type { ProjectReport, Report, ReportSession, ReportTotals } from '../../model/report.ts';

// The words of a report, which are the same on its page and in its Markdown.

const MONTHS = `January February March April May June July August September October November
  December`.split(/\s+/);

const FEW_MINOR_SESSIONS = 3;

export const NOTHING_DONE = 'No session was active in this period.';
export const ASKED_EARLIER = 'Continued from before';

function monthTitle(day: string): string {
  return `${MONTHS[Number(day.slice(5, 7)) - 1] ?? ''} ${day.slice(0, 4)}`;
}

function dayTitle(day: string): string {
  return `${Number(day.slice(8))} ${monthTitle(day)}`;
}

/** Such as "June 2026", "9 June 2026" or "15 to 21 June 2026". */
export function periodTitle({ since, until }: Pick<Period, 'since' | 'until'>): string {
  if (since === until) return dayTitle(since);
  const month = periodOf('month', since);
  if (since === month.since && until === month.until) return monthTitle(since);
  if (until <= month.until) return `${Number(since.slice(8))} to ${dayTitle(until)}`;
  const isOneYear = since.slice(0, 4) === until.slice(0, 4);
  const start = isOneYear ? dayTitle(since).replace(/ \d+$/, '') : dayTitle(since);
  return `${start} to ${dayTitle(until)}`;
}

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
  return [...counted, ...timeAndCost(whole)].join(' · ');
}

/** Minor sessions are only counted, unless there are few. */
export function splitSessions({
  sessions,
}: ProjectReport): Record<'told' | 'counted', ReportSession[]> {
  const minor = sessions.filter(({ isMinor }) => isMinor);
  const isFew = minor.length <= FEW_MINOR_SESSIONS;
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
