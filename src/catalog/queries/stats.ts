import { compareText, groupBy, sumOf, unique } from '../../base/collections.ts';
import { DAY_MS, epochMs, wallClock, zoneKey, zoneName } from '../../base/time.ts';
import type { GROUPINGS } from '../../config/choices.ts';
import { totalSpend } from '../../insights/cost.ts';
import { PRICES_DATE } from '../../insights/prices.ts';
import type { ToolUse } from '../../insights/session-insights.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import { type UsageWindow, usageWindows } from '../../insights/windows.ts';
import type { ProjectFile } from '../../model/file.ts';
import { MAIN_THREAD } from '../../model/session.ts';
import type { Project, SessionSummary, Spend } from '../../model/summary.ts';
import { promptTokens, totalTokens } from '../../model/usage.ts';
import { modelName } from '../../session/model-names.ts';
import { projectUrl, sessionUrl } from '../../session/site-urls.ts';
import type { Catalog } from '../catalog.ts';
import { projectFiles } from './files.ts';

export type Grouping = (typeof GROUPINGS)[number];

export interface UsageGroup extends Spend {
  key: string;
  name: string;
  /** From the site's root: the sessions behind the figure. */
  url?: string;
}

/** `api/v1/stats.json` and `scrollback stats --json`. */
export interface Stats extends Spend {
  conversations: { total: number; thisWeek: number };
  artifacts: { codeBlocks: number; toolCalls: number; errors: number };
  configSnapshots: { total: number };
  messages: { prompts: number; replies: number };
  activeSeconds: number;
  /** The share of all prompt tokens that were read from the cache. */
  cacheHitRate: number;
  /** Tokens are known only for responses that record them. */
  thinking: { blocks: number; characters: number; recordedTokens: number };
  responseSeconds: Record<'firstMedian' | 'firstP90' | 'wholeMedian' | 'wholeP90', number>;
  unpricedModels: string[];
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
  windows: UsageWindow[];
}

const MOST_CHANGED = 20;

function shiftDay(day: string, days: number): string {
  return new Date(Date.parse(day) + days * DAY_MS).toISOString().slice(0, 10);
}

function usageGroups(catalog: Catalog, rows: readonly UsageRow[]): Stats['by'] {
  const clock = wallClock(catalog.settings.time_zone);
  const byDay = [
    ...groupBy(rows, ({ timestamp }) => (timestamp ? clock(timestamp).slice(0, 10) : '')),
  ]
    .filter(([day]) => day !== '')
    .map(([day, own]) => [day, totalSpend(own)] as const);
  const period = (
    span: (day: string) => [name: string, since: string, until: string],
  ): UsageGroup[] =>
    [...groupBy(byDay, ([day]) => span(day).join())]
      .map(([joined, days]) => {
        const [key = '', since = '', until = ''] = joined.split(',');
        return {
          key,
          name: key,
          url: `sessions.html?since=${since}&until=${until}`,
          ...totalSpend(days.map(([, spend]) => spend)),
        };
      })
      .sort((a, b) => compareText(a.key, b.key));
  const ranked = (
    some: readonly UsageRow[],
    keyOf: (row: UsageRow) => string,
    describe: (row: UsageRow) => { name: string; url?: string },
  ): UsageGroup[] =>
    [...groupBy(some, keyOf)]
      .flatMap(([key, own]) => (own[0] ? { key, ...describe(own[0]), ...totalSpend(own) } : []))
      .sort(
        (a, b) =>
          b.costUsd - a.costUsd ||
          totalTokens(b.tokens) - totalTokens(a.tokens) ||
          compareText(a.key, b.key),
      );
  const subagentOf = ({
    sessionId,
    threadId,
  }: UsageRow): { title: string; url: string } | undefined =>
    threadId === MAIN_THREAD || !catalog.summary(sessionId)
      ? undefined
      : catalog.insights(sessionId).subagents.find((one) => one.threadId === threadId);
  const projects = new Map(catalog.projects.map((project) => [project.slug, project]));
  const { slugs } = catalog.links();
  const projectOf = ({ sessionId }: UsageRow): Project | undefined =>
    projects.get(slugs.get(sessionId) ?? '');
  const UNLISTED = { name: 'Warm-ups without a session' };

  return {
    day: period((day) => [day, day, day]),
    week: period((day) => {
      const monday = shiftDay(day, -((new Date(day).getUTCDay() + 6) % 7));
      return [monday, monday, shiftDay(monday, 6)];
    }),
    month: period((day) => {
      const month = day.slice(0, 7);
      return [month, `${month}-01`, shiftDay(`${shiftDay(`${month}-01`, 31).slice(0, 7)}-01`, -1)];
    }),
    project: ranked(
      rows,
      (row) => projectOf(row)?.slug ?? '',
      (row) => {
        const project = projectOf(row);
        return project ? { name: project.name, url: projectUrl(project.slug) } : UNLISTED;
      },
    ),
    model: ranked(
      rows,
      ({ model }) => model,
      ({ model }) => ({
        name: modelName(model),
        url: `sessions.html?model=${encodeURIComponent(model)}`,
      }),
    ),
    session: ranked(
      rows,
      ({ sessionId }) => catalog.summary(sessionId)?.id ?? '',
      ({ sessionId }) => {
        const name = catalog.summary(sessionId)?.title;
        return name === undefined ? UNLISTED : { name, url: sessionUrl(sessionId) };
      },
    ),
    subagent: ranked(
      rows.filter(subagentOf),
      ({ sessionId, threadId }) => `${sessionId}/${threadId}`,
      (row) => ({ name: subagentOf(row)?.title ?? '', url: subagentOf(row)?.url }),
    ),
  };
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
}

export function computeStats(
  catalog: Catalog,
  { sessions, usage, files, snapshots, now }: StatsScope,
): Stats {
  const insights = sessions.map(({ id }) => catalog.insights(id));
  const count = (name: keyof SessionSummary['counts']): number =>
    sumOf(sessions, ({ counts }) => counts[name]);
  const waits = insights.flatMap((one) => one.waits);
  const [first, whole] = [waits.map((wait) => wait.first), waits.map((wait) => wait.whole)];
  const spend = totalSpend(usage);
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
      recordedTokens: sumOf(usage, ({ thinkingTokens }) => thinkingTokens),
    },
    responseSeconds: {
      firstMedian: percentileSeconds(first, 0.5),
      firstP90: percentileSeconds(first, 0.9),
      wholeMedian: percentileSeconds(whole, 0.5),
      wholeP90: percentileSeconds(whole, 0.9),
    },
    unpricedModels: unique(
      usage.filter(({ unpriced }) => unpriced).map(({ model }) => model),
    ).sort(),
    timeZone: zoneName(catalog.settings.time_zone),
    pricesDate: PRICES_DATE,
    by: usageGroups(catalog, usage),
    tools: totalToolUse(insights.flatMap(({ tools }) => tools)),
    mostChangedFiles: (files ?? projectFiles(catalog, sessions, 'changes'))
      .slice(0, MOST_CHANGED)
      .map(({ project, path, changes, added, removed, url }) => ({
        project: project.name,
        path,
        changes: changes.length,
        added,
        removed,
        url,
      })),
    windows: usageWindows(usage, catalog.settings.usage.window_limit_usd),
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
