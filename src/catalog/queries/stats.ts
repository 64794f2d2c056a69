import { compareText, groupBy, sumOf } from '../../base/collections.ts';
import { DAY_MS, epochMs, zoneKey, zoneName } from '../../base/time.ts';
import { unpricedModels } from '../../insights/cost.ts';
import type { ItemCounts } from '../../insights/counts.ts';
import { PRICES_DATE } from '../../insights/prices.ts';
import type { ToolUse } from '../../insights/session-insights.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import { type UsageWindow, usageWindows } from '../../insights/windows.ts';
import type { ProjectFile } from '../../model/file.ts';
import { isUsageUnknown, type SessionSummary } from '../../model/summary.ts';
import { promptTokens } from '../../model/usage.ts';
import type { Catalog } from '../catalog.ts';
import { hasUsageWindows } from './agents.ts';
import { type Breakdown, breakdownOf } from './breakdown.ts';
import { copiedWork } from './copied.ts';
import { projectFiles } from './files.ts';
import { type Grouping, type UsageGroup, usageGroups } from './usage-groups.ts';

/** `api/v1/stats.json`, and most of `scrollback stats --json`. */
export interface Stats extends Breakdown {
  conversations: { total: number; thisWeek: number };
  artifacts: { codeBlocks: number; toolCalls: number; errors: number };
  configSnapshots: { total: number };
  messages: { prompts: number; replies: number };
  activeSeconds: number;
  /** The share of all prompt tokens that were read from the cache. */
  cacheHitRate: number;
  thinking: Breakdown['thinking'] & { blocks: number; characters: number };
  responseSeconds: Record<'firstMedian' | 'firstP90' | 'wholeMedian' | 'wholeP90', number>;
  unpricedModels: string[];
  /** How many sessions record no usage, and so are missing from the tokens and the cost. */
  sessionsWithoutUsage: number;
  timeZone: string;
  pricesDate: string;
  by: Record<Grouping, UsageGroup[]>;
  tools: ToolUse[];
  mostChangedFiles: {
    project: string;
    path: string;
    changes: number;
    added: number;
    removed: number;
    url?: string;
  }[];
  /** Only of the agents whose subscriptions have them. */
  windows: UsageWindow[];
}

const MOST_CHANGED = 20;

function negated({ tool, calls, errors, outcomes }: ToolUse): ToolUse {
  const counts = Object.entries(outcomes).map(([outcome, count]) => [outcome, -count] as const);
  return { tool, calls: -calls, errors: -errors, outcomes: Object.fromEntries(counts) };
}

function totalToolUse(uses: readonly ToolUse[]): ToolUse[] {
  const tools = [...groupBy(uses, ({ tool }) => tool)].map(([tool, own]) => {
    const outcomes = groupBy(
      own.flatMap((use) => Object.entries(use.outcomes)),
      ([outcome]) => outcome,
    );
    return {
      tool,
      calls: sumOf(own, ({ calls }) => calls),
      errors: sumOf(own, ({ errors }) => errors),
      outcomes: Object.fromEntries(
        [...outcomes].map(([outcome, counts]) => [outcome, sumOf(counts, ([, count]) => count)]),
      ),
    };
  });
  return tools.sort((a, b) => b.calls - a.calls || compareText(a.tool, b.tool));
}

function percentileSeconds(ms: number[], share: number): number {
  return (ms.toSorted((a, b) => a - b)[Math.floor((ms.length - 1) * share)] ?? 0) / 1000;
}

export function countThisWeek(sessions: readonly SessionSummary[], now: number): number {
  return sessions.filter(({ ended }) => epochMs(ended) > now - 7 * DAY_MS).length;
}

export interface StatsScope {
  sessions: readonly SessionSummary[];
  usage: readonly UsageRow[];
  /** The changed files, when the caller has them already. */
  files?: readonly ProjectFile[];
  snapshots: number;
  now: number;
  /** How many turns and cache misses to list, when the usual few are not enough. */
  limit?: number;
}

export function computeStats(
  catalog: Catalog,
  { sessions, usage, files, snapshots, now, limit }: StatsScope,
): Stats {
  const insights = sessions.map(({ id }) => catalog.insights(id));
  const ids = new Set<string | undefined>(sessions.map(({ id }) => id));
  const forks = sessions.filter(({ forkOf }) => ids.has(forkOf));
  const doubled = forks.map((fork) => copiedWork(catalog, fork));
  const count = (name: keyof ItemCounts): number =>
    sumOf(sessions, ({ counts }) => counts[name]) - sumOf(doubled, ({ counts }) => counts[name]);
  const waits = insights.flatMap((one) => one.waits);
  const first = waits.map((wait) => wait.first);
  const whole = waits.map((wait) => wait.whole);
  const spend = breakdownOf(catalog, usage, limit);
  const windowed = usage.filter(({ sessionId }) => hasUsageWindows(catalog.agentOf(sessionId)));
  const changedFiles = files ?? projectFiles(catalog, sessions, 'changes');
  return {
    conversations: { total: sessions.length, thisWeek: countThisWeek(sessions, now) },
    artifacts: {
      codeBlocks: count('codeBlocks'),
      toolCalls: count('calls'),
      errors: count('errors'),
    },
    configSnapshots: { total: snapshots },
    ...spend,
    messages: { prompts: count('prompts'), replies: count('replies') },
    activeSeconds: Math.round(sumOf(sessions, ({ activeMs }) => activeMs) / 1000),
    cacheHitRate: spend.tokens.cacheRead / (promptTokens(spend.tokens) || 1),
    thinking: {
      blocks: sumOf(insights, ({ thinking }) => thinking.blocks),
      characters: sumOf(insights, ({ thinking }) => thinking.characters),
      ...spend.thinking,
    },
    responseSeconds: {
      firstMedian: percentileSeconds(first, 0.5),
      firstP90: percentileSeconds(first, 0.9),
      wholeMedian: percentileSeconds(whole, 0.5),
      wholeP90: percentileSeconds(whole, 0.9),
    },
    unpricedModels: unpricedModels(usage),
    sessionsWithoutUsage: sessions.filter(isUsageUnknown).length,
    timeZone: zoneName(catalog.settings.time_zone),
    pricesDate: PRICES_DATE,
    by: usageGroups(catalog, sessions, usage),
    tools: totalToolUse([
      ...insights.flatMap(({ tools }) => tools),
      ...doubled.flatMap(({ tools }) => tools.map(negated)),
    ]),
    mostChangedFiles: changedFiles
      .slice(0, MOST_CHANGED)
      .map(({ project, path, changes, added, removed, url }) => ({
        project: project.name,
        path,
        changes: changes.length,
        added,
        removed,
        url,
      })),
    windows: usageWindows(windowed, catalog.settings.usage.window_limit_usd),
  };
}

/** The figures for everything in the catalog. */
export function wholeStats(
  catalog: Catalog,
  snapshots: number,
  now: number,
  files?: () => ProjectFile[],
): Stats {
  const { sessions, settings } = catalog;
  const compute = (): Stats =>
    computeStats(catalog, {
      sessions,
      usage: catalog.links().usage,
      files: files?.(),
      snapshots,
      now,
    });
  return catalog.memo(
    'stats',
    compute,
    snapshots,
    countThisWeek(sessions, now),
    zoneKey(settings.time_zone),
    settings.usage,
  );
}
