import {
  formatChanges,
  formatCost,
  formatDuration,
  formatNumber,
  formatPercent,
  formatTokens,
} from '../../base/format.ts';
import type { Table } from '../../base/table.ts';
import { MINUTE_MS, wallClock } from '../../base/time.ts';
import type { Stats } from '../../catalog/queries/stats.ts';
import type { Grouping } from '../../catalog/queries/usage-groups.ts';
import { promptTokens, totalTokens } from '../../model/usage.ts';
import { sessionUrl } from '../../session/site-urls.ts';

// The same tables stand on the Usage page and in the terminal.

function activeTime(seconds: number): string {
  const hours = seconds / 3600;
  return hours > 10 ? `${formatNumber(hours)} h` : formatDuration(seconds * 1000);
}

export function headlineFigures(stats: Stats): [label: string, value: string][] {
  const { responseSeconds: seconds, thinking, artifacts } = stats;
  const thinkingTokens =
    thinking.recordedTokens > 0 ? `, ${formatTokens(thinking.recordedTokens)} tokens` : '';
  return [
    ['Estimated cost', formatCost(stats.costUsd, stats.unpriced)],
    ['Tokens', formatTokens(totalTokens(stats.tokens))],
    ['Read from cache', formatPercent(stats.cacheHitRate, 1)],
    ['Sessions', formatNumber(stats.conversations.total)],
    ['Active time', activeTime(stats.activeSeconds)],
    ['Tool calls', formatNumber(artifacts.toolCalls)],
    ['Calls with an error', formatPercent(artifacts.errors, artifacts.toolCalls)],
    ['Thinking blocks', formatNumber(thinking.blocks) + thinkingTokens],
    ['Median first response', formatDuration(seconds.firstMedian * 1000)],
    ['Median time for a turn', formatDuration(seconds.wholeMedian * 1000)],
  ];
}

export function usageTable({ by }: Stats, grouping: Grouping): Table {
  const isPeriod = ['day', 'week', 'month'].includes(grouping);
  const heading =
    grouping === 'week' ? 'Week from' : grouping.charAt(0).toUpperCase() + grouping.slice(1);
  return {
    headings: [heading, 'Cost>', 'Input>', 'Output>', 'Cached>'],
    rows: (isPeriod ? by[grouping].toReversed() : by[grouping]).map(
      ({ name, url, tokens, costUsd, unpriced }) => [
        { text: name, url },
        formatCost(costUsd, unpriced),
        formatTokens(promptTokens(tokens)),
        formatTokens(tokens.output),
        formatPercent(tokens.cacheRead, promptTokens(tokens)),
      ],
    ),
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
