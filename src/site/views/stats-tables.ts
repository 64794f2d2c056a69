import {
  formatChanges,
  formatCost,
  formatDuration,
  formatNumber,
  formatPercent,
  formatTokens,
  plural,
} from '../../base/format.ts';
import type { Table } from '../../base/table.ts';
import { capitalised } from '../../base/text.ts';
import { MINUTE_MS, wallClock } from '../../base/time.ts';
import { hasUsageWindows } from '../../catalog/queries/agents.ts';
import type { Stats } from '../../catalog/queries/stats.ts';
import type { Grouping, UsageGroup } from '../../catalog/queries/usage-groups.ts';
import { totalSpend, UNKNOWN_USAGE } from '../../insights/cost.ts';
import { promptTokens, totalTokens } from '../../model/usage.ts';
import { sessionUrl } from '../../session/site-urls.ts';

// The same tables stand on the Usage page and in the terminal.

function activeTime(seconds: number): string {
  const hours = seconds / 3600;
  return hours > 10 ? `${formatNumber(hours)} h` : formatDuration(seconds * 1000);
}

function lacksAllUsage({ sessionsWithoutUsage, tokens }: Stats): boolean {
  return sessionsWithoutUsage > 0 && totalTokens(tokens) === 0;
}

export function totalCost(stats: Stats): string {
  return lacksAllUsage(stats) ? UNKNOWN_USAGE : formatCost(stats.costUsd, stats.unpriced);
}

/** Says what the figures lack, when some sessions record no usage. */
export function missingUsageNote({ sessionsWithoutUsage: count }: Stats): string | undefined {
  if (count === 0) return undefined;
  return `Tokens and costs leave out ${plural(count, 'session')} with no recorded usage.`;
}

/** Whose the five-hour windows are, as " (NAME)", when there are other agents too. */
export function windowOwners({ by }: Stats): string {
  const names = by.agent.filter(({ key }) => hasUsageWindows({ id: key })).map(({ name }) => name);
  return by.agent.length > 1 ? ` (${names.join(', ')})` : '';
}

export function headlineFigures(stats: Stats): [label: string, value: string][] {
  const { responseSeconds: seconds, thinking, artifacts } = stats;
  const thinkingTokens = thinking.recordedTokens + thinking.estimatedTokens;
  const thinkingLabel = thinking.estimatedTokens > 0 ? 'Thinking tokens (est.)' : 'Thinking tokens';
  const ifKnown = (figure: string): string => (lacksAllUsage(stats) ? UNKNOWN_USAGE : figure);
  const missedUsd = stats.cacheMisses.extraUsd;
  return [
    ['Estimated cost', totalCost(stats)],
    ['Tokens', ifKnown(formatTokens(totalTokens(stats.tokens)))],
    ['Read from cache', formatPercent(stats.tokens.cacheRead, promptTokens(stats.tokens))],
    ['Lost to cache misses', ifKnown(formatCost(missedUsd))],
    ['Sessions', formatNumber(stats.conversations.total)],
    ['Active time', activeTime(stats.activeSeconds)],
    ['Tool calls', formatNumber(artifacts.toolCalls)],
    ['Calls with an error', formatPercent(artifacts.errors, artifacts.toolCalls)],
    ['Thinking blocks', formatNumber(thinking.blocks)],
    [thinkingLabel, ifKnown(formatTokens(thinkingTokens))],
    ['Median first response', formatDuration(seconds.firstMedian * 1000)],
    ['Median time for a turn', formatDuration(seconds.wholeMedian * 1000)],
  ];
}

function usageRow(group: UsageGroup): Table['rows'][number] {
  const { name, url, tokens, costUsd, unpriced, usageUnknown } = group;
  if (usageUnknown) return [{ text: name, url }, UNKNOWN_USAGE, '', '', ''];
  return [
    { text: name, url },
    formatCost(costUsd, unpriced),
    formatTokens(promptTokens(tokens)),
    formatTokens(tokens.output),
    formatPercent(tokens.cacheRead, promptTokens(tokens)),
  ];
}

/** The groups after the first `limit` are summed in one row, so that the table adds up. */
export function usageTable({ by }: Stats, grouping: Grouping, limit = Infinity): Table {
  const isPeriod = ['day', 'week', 'month'].includes(grouping);
  const heading = grouping === 'week' ? 'Week from' : capitalised(grouping);
  const groups = isPeriod ? by[grouping].toReversed() : by[grouping];
  const others = groups.slice(limit);
  const name = plural(others.length, `other ${grouping}`);
  const rest = others.length > 0 ? [{ key: '', name, ...totalSpend(others) }] : [];
  return {
    headings: [heading, 'Cost>', 'Input>', 'Output>', 'Cached>'],
    rows: [...groups.slice(0, limit), ...rest].map(usageRow),
  };
}

export function toolTable({ tools }: Stats): Table {
  return {
    headings: ['Tool', 'Calls>', 'Errors>', 'Error rate>'],
    rows: tools.map(({ tool, calls, errors }) => [
      {
        text: tool,
        url: errors > 0 ? `failures.html?tool=${encodeURIComponent(tool)}` : undefined,
      },
      formatNumber(calls),
      formatNumber(errors),
      formatPercent(errors, calls),
    ]),
  };
}

export function changedFilesTable({ mostChangedFiles }: Stats): Table {
  return {
    headings: ['File', 'Project', 'Changes>', 'Lines>'],
    rows: mostChangedFiles.map((file) => [
      { text: file.path, url: file.url },
      file.project,
      formatNumber(file.changes),
      formatChanges(file),
    ]),
  };
}

function timeToLimit(minutes: number | undefined): string {
  if (minutes === undefined) return '';
  return minutes === 0 ? 'reached' : formatDuration(minutes * MINUTE_MS);
}

export function windowTable({ windows, timeZone, by }: Stats): Table {
  const clock = wallClock(timeZone);
  const listed = new Set(by.session.map(({ key }) => key));
  const limited = windows.some(({ minutesToLimit }) => minutesToLimit !== undefined);
  return {
    headings: [
      'Five hours from',
      'Cost>',
      'Tokens>',
      'Burn rate>',
      ...(limited ? ['Time to limit>'] : []),
    ],
    rows: windows.toReversed().map((window) => [
      {
        text: clock(window.start),
        url: listed.has(window.sessionId) ? sessionUrl(window.sessionId) : undefined,
      },
      formatCost(window.costUsd, window.unpriced),
      formatTokens(totalTokens(window.tokens)),
      `${formatCost(window.usdPerHour)}/h`,
      ...(limited ? [timeToLimit(window.minutesToLimit)] : []),
    ]),
  };
}
