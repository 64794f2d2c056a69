import { sumOf } from '../../base/collections.ts';
import { epochMs, joinedSpans, type TimeSpan } from '../../base/time.ts';
import type { TurnActivity } from '../../insights/activity.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { PullRequestEvent } from '../../insights/git-activity.ts';
import type { FileEvent } from '../../model/file.ts';
import type { ReportRequest, ReportSession, ReportTotals } from '../../model/report.ts';
import type { SessionSummary, Spend } from '../../model/summary.ts';
import { sessionUrl } from '../../session/site-urls.ts';
import type { Catalog } from '../catalog.ts';

/** What one session did within a period. What it copied from another is left out. */
export interface SessionShare {
  summary: SessionSummary;
  requests: ReportRequest[];
  changes: FileEvent[];
  pullRequests: PullRequestEvent[];
  spans: TimeSpan[];
  usage: Spend[];
}

/** How many requests of a session a short report shows. */
const MAIN_REQUESTS = 3;
/** A session that changed nothing in less time than this is not worth a line. */
const MINOR_SECONDS = 60;
/** An agent keeps its plans outside the project, in a folder such as `~/.claude/plans`. */
const AGENT_PLAN = /^(?:[/~]|\w:).*[\\/]\.[\w-]+[\\/]plans[\\/]/;

export function totalsOf(shares: readonly SessionShare[]): ReportTotals {
  const { costUsd, unpriced } = totalSpend(shares.flatMap(({ usage }) => usage));
  const spans = joinedSpans(shares.flatMap((share) => share.spans));
  const activeMs = sumOf(spans, ([start, end]) => end - start);
  return { costUsd, unpriced, activeSeconds: Math.round(activeMs / 1000) };
}

/** A fork's origin, the origin of that, and so on. */
export function originsOf(catalog: Catalog, session: SessionSummary): SessionSummary[] {
  const origins: SessionSummary[] = [];
  let origin = catalog.summary(session.forkOf ?? '');
  while (origin && origin !== session && !origins.includes(origin)) {
    origins.push(origin);
    origin = catalog.summary(origin.forkOf ?? '');
  }
  return origins;
}

/** How many of its first turns a fork copied. Some forks keep only the ids of the responses. */
function copiedCount(catalog: Catalog, session: SessionSummary, turns: TurnActivity[]): number {
  const earlier = originsOf(catalog, session).flatMap(({ id }) => catalog.activity(id));
  const keys = new Set(earlier.map(({ key }) => key));
  const responses = new Set<string | undefined>(catalog.copiedResponseIds(session.id));
  return (
    turns.findLastIndex((turn) => keys.has(turn.key) || responses.has(turn.lastResponseId)) + 1
  );
}

function clipped(spans: readonly TimeSpan[], [from, to]: TimeSpan): TimeSpan[] {
  // A period ends on its last millisecond, and a span ends after its last.
  return spans
    .map(([start, end]): TimeSpan => [Math.max(start, from), Math.min(end, to + 1)])
    .filter(([start, end]) => start < end);
}

function requestsIn(
  turns: readonly TurnActivity[],
  isInPeriod: (time: string | undefined) => boolean,
): ReportRequest[] {
  const found: { request: ReportRequest; calls: number; isAside?: true }[] = [];
  for (const turn of turns.filter(({ asked }) => asked !== '')) {
    // The longest answer sums up the work.
    const [answer] = turn.answers
      .filter(({ timestamp }) => isInPeriod(timestamp))
      .sort((a, b) => b.fullLength - a.fullLength);
    const outcome = answer && { text: answer.text, url: answer.url };
    const wasAskedNow = isInPeriod(turn.timestamp);
    if (!wasAskedNow && !outcome) continue;

    // After an interruption, what follows "continue" is what came of the request before it.
    const previous = found.at(-1);
    if (turn.isFollowUp && previous && !(outcome && previous.request.outcome)) {
      previous.request.outcome = outcome ?? previous.request.outcome;
      previous.calls += turn.calls;
      continue;
    }
    const asking = wasAskedNow ? { asked: turn.asked, timestamp: turn.timestamp } : {};
    const request = { turn: turn.number, ...asking, url: turn.url, isMain: false };
    // A word put in during a job does not replace it, so the work that follows is the job's.
    const job = turn.breaksIn ? found.findLast(({ isAside }) => !isAside) : undefined;
    if (job && !job.request.outcome) {
      job.request.outcome = outcome;
      job.calls += turn.calls;
      found.push({ request, calls: 0, isAside: true });
    } else {
      found.push({ request: { ...request, outcome }, calls: turn.calls });
    }
  }

  // The first request says what the session was for, and the busiest say where it went.
  const busiest = found
    .slice(1)
    .filter(({ isAside }) => !isAside)
    .sort((a, b) => Number(!a.request.outcome) - Number(!b.request.outcome) || b.calls - a.calls);
  const main = new Set([found[0], ...busiest].slice(0, MAIN_REQUESTS));
  return found.map((one) => ({ ...one.request, isMain: main.has(one) }));
}

export function sessionShare(
  catalog: Catalog,
  summary: SessionSummary,
  period: TimeSpan,
  usage: Spend[],
): SessionShare {
  const allTurns = catalog.activity(summary.id);
  const copied = copiedCount(catalog, summary, allTurns);
  const copiedUntil = epochMs(allTurns[copied - 1]?.ended);
  const turns = allTurns.slice(copied);

  const [from, to] = period;
  // What has no time of its own goes with the start of its session.
  const isInPeriod = (time = summary.started): boolean =>
    epochMs(time) >= from && epochMs(time) <= to;
  const isOwn = ({ timestamp }: { timestamp?: string }): boolean =>
    isInPeriod(timestamp) && (timestamp === undefined || epochMs(timestamp) > copiedUntil);
  const insights = catalog.insights(summary.id);
  const spansOf = ({ spans }: TurnActivity): TimeSpan[] => clipped(spans, period);
  return {
    summary,
    requests: requestsIn(turns, isInPeriod),
    changes: insights.changes.filter((change) => isOwn(change) && !AGENT_PLAN.test(change.path)),
    pullRequests: insights.pullRequests.filter(isOwn),
    spans: turns.flatMap(spansOf),
    usage,
  };
}

/** A title that only repeats the first prompt would misname what was done on a later day. */
function titleOf(catalog: Catalog, { summary, requests }: SessionShare): string {
  const opening = catalog.activity(summary.id).find(({ asked }) => asked !== '');
  const hasOpening = requests.some(({ turn, asked }) => turn === opening?.number && asked);
  const isNamedAfterOpening =
    catalog.store.column(summary.id, 'head').openingTitle === summary.title;
  if (!opening || hasOpening || !isNamedAfterOpening) return summary.title;
  return requests.find(({ asked }) => asked)?.asked ?? `${summary.title} (continued)`;
}

export function reportSession(
  catalog: Catalog,
  share: SessionShare,
  hasCommits: boolean,
): ReportSession {
  const { summary, requests, changes, pullRequests } = share;
  const totals = totalsOf([share]);
  const hasResults = hasCommits || changes.length + pullRequests.length > 0;
  const wasBrief = totals.activeSeconds < MINOR_SECONDS;
  return {
    id: summary.id,
    title: titleOf(catalog, share),
    url: requests[0]?.url ?? sessionUrl(summary.id),
    ...totals,
    isMinor: !hasResults && (summary.automated || wasBrief || requests.length === 0),
    requests,
  };
}
