import { compareText, groupBy, sumOf, unique } from '../../base/collections.ts';
import { wallClock } from '../../base/time.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { ItemCounts } from '../../insights/counts.ts';
import { isUsageUnknown, type SessionSummary } from '../../model/summary.ts';
import { promptTokens, totalTokens } from '../../model/usage.ts';
import { modelName } from '../../session/model-names.ts';
import type { Catalog } from '../catalog.ts';
import { copiedWork } from './copied.ts';
import { projectFiles } from './files.ts';
import { originsOf } from './report-session.ts';

/** What some whole sessions took for the work done. A ratio is null with nothing to divide by. */
export interface EfficiencyGroup {
  name: string;
  sessions: number;
  /** Some of the models have no price, so the costs are lower bounds. */
  unpriced: boolean;
  usdPerSession: number | null;
  usdPerPrompt: number | null;
  /** Lines added and removed both count. */
  usdPer100Lines: number | null;
  tokensPerPrompt: number | null;
  callsPerPrompt: number | null;
  /** The share of calls whose result is an error. */
  errorRate: number | null;
  cacheHitRate: number | null;
}

/** A session counts for the month in which it ended, and for the model that it used most. */
export interface Efficiency {
  all: EfficiencyGroup;
  by: Record<'month' | 'project' | 'model', EfficiencyGroup[]>;
}

/** A session's own work. A fork did not pay for what it copied, so that is left out. */
interface Work extends Pick<ItemCounts, 'prompts' | 'calls' | 'errors'> {
  session: SessionSummary;
  lines: number;
}

function workOf(catalog: Catalog, sessions: readonly SessionSummary[]): Work[] {
  // A copied change counts for the origin only when the origin is among the sessions.
  const origins = sessions.flatMap((session) => originsOf(catalog, session));
  const withOrigins = unique([...sessions, ...origins]);
  const changed = projectFiles(catalog, withOrigins, 'changes');
  const allChanges = changed.flatMap(({ changes }) => changes);
  const changesBySession = groupBy(allChanges, ({ sessionId }) => sessionId);

  return sessions.map((session) => {
    const copied = session.forkOf === undefined ? undefined : copiedWork(catalog, session).counts;
    const own = (name: keyof ItemCounts): number => session.counts[name] - (copied?.[name] ?? 0);
    const changes = changesBySession.get(session.id) ?? [];
    const lines = sumOf(changes, ({ added = 0, removed = 0 }) => added + removed);
    return { session, prompts: own('prompts'), calls: own('calls'), errors: own('errors'), lines };
  });
}

function ratio(part: number, whole: number): number | null {
  return whole === 0 ? null : part / whole;
}

function groupOf(name: string, work: readonly Work[]): EfficiencyGroup {
  const { costUsd, unpriced, tokens } = totalSpend(work.map(({ session }) => session));
  const total = (count: Exclude<keyof Work, 'session'>): number => sumOf(work, (one) => one[count]);
  return {
    name,
    sessions: work.length,
    unpriced,
    usdPerSession: ratio(costUsd, work.length),
    usdPerPrompt: ratio(costUsd, total('prompts')),
    usdPer100Lines: ratio(100 * costUsd, total('lines')),
    tokensPerPrompt: ratio(totalTokens(tokens), total('prompts')),
    callsPerPrompt: ratio(total('calls'), total('prompts')),
    errorRate: ratio(total('errors'), total('calls')),
    cacheHitRate: ratio(tokens.cacheRead, promptTokens(tokens)),
  };
}

/** Sessions that record no usage are left out, since they would seem free. */
export function efficiencyOf(catalog: Catalog, sessions: readonly SessionSummary[]): Efficiency {
  const work = workOf(catalog, sessions).filter(({ session }) => !isUsageUnknown(session));
  const groups = (nameOf: (session: SessionSummary) => string | undefined): EfficiencyGroup[] =>
    [...groupBy(work, ({ session }) => nameOf(session))]
      .flatMap(([name, own]) => (name ? groupOf(name, own) : []))
      .sort((a, b) => compareText(a.name, b.name));
  const clock = wallClock(catalog.settings.time_zone);
  return {
    all: groupOf('All sessions', work),
    by: {
      month: groups(({ ended }) => ended && clock(ended).slice(0, '2026-06'.length)),
      project: groups(({ project }) => project.name),
      model: groups(({ models: [mostUsed] }) => mostUsed && modelName(mostUsed)),
    },
  };
}
