import {
  formatCost,
  formatDuration,
  formatPercent,
  formatTokens,
  plural,
} from '../../base/format.ts';
import type { Table } from '../../base/table.ts';
import { shorten } from '../../base/text.ts';
import { type TimeZone, wallClock } from '../../base/time.ts';
import type { Breakdown } from '../../catalog/queries/breakdown.ts';
import {
  type CacheMisses,
  type CostlyMiss,
  turnCell,
  type TurnCost,
} from '../../catalog/queries/turn-costs.ts';

// The same tables stand on the Usage page, on a period's page and in the terminal.

const SESSION_TITLE_LENGTH = 30;
const KINDS = [
  ['cacheRead', 'Read from cache'],
  ['cacheCreation', 'Written to cache'],
  ['input', 'Uncached input'],
  ['output', 'Output'],
] as const;

export function kindTable({ tokens, costByKind, costUsd, unpriced }: Breakdown): Table {
  const row = (name: string, count: string, usd: number): string[] => [
    name,
    formatCost(usd, unpriced),
    formatPercent(usd, costUsd),
    count,
  ];
  const used = KINDS.filter(([kind]) => tokens[kind] > 0);
  const rows = used.map(([kind, name]) => row(name, formatTokens(tokens[kind]), costByKind[kind]));
  if (costByKind.webSearch > 0) rows.push(row('Web searches', '', costByKind.webSearch));
  return { headings: ['Kind of token', 'Cost>', 'Share>', 'Tokens>'], rows };
}

export function thinkingNote({ thinking }: Breakdown): string | undefined {
  const { recordedTokens, estimatedTokens, costUsd } = thinking;
  const tokens = recordedTokens + estimatedTokens;
  if (tokens === 0) return undefined;
  const amount = `${formatTokens(tokens)} tokens of the output, or ${formatCost(costUsd)}`;
  if (estimatedTokens === 0) return `Thinking was ${amount}.`;
  const part = recordedTokens === 0 ? 'That' : `A part of that (${formatTokens(estimatedTokens)})`;
  return (
    `Thinking was about ${amount}. ${part} is not recorded, ` +
    'and is estimated from the output that words and calls do not account for.'
  );
}

export function turnTable(turns: readonly TurnCost[], timeZone: TimeZone): Table {
  const clock = wallClock(timeZone);
  return {
    headings: ['Turn', 'Cost>', 'Began>', 'Session>'],
    rows: turns.map((turn) => [
      turnCell(turn),
      formatCost(turn.costUsd, turn.unpriced),
      turn.timestamp ? clock(turn.timestamp) : '',
      shorten(turn.sessionTitle ?? '', SESSION_TITLE_LENGTH),
    ]),
  };
}

function causeOf({ cause, pauseMs = 0 }: CostlyMiss): string {
  if (cause === 'pause') return `${formatDuration(pauseMs)} pause`;
  return cause === 'model' ? 'Model changed' : 'Unknown';
}

export function missTable({ costliest }: CacheMisses, timeZone: TimeZone): Table {
  const clock = wallClock(timeZone);
  return {
    headings: ['Cache miss in turn', 'Extra cost>', 'Tokens>', 'Likely cause>', 'When>'],
    rows: costliest.map((miss) => [
      turnCell(miss),
      formatCost(miss.extraUsd),
      formatTokens(miss.tokens),
      causeOf(miss),
      miss.timestamp ? clock(miss.timestamp) : '',
    ]),
  };
}

export function missNote({ count, extraUsd, costliest }: CacheMisses): string {
  const listed = count > costliest.length ? ` These are the ${costliest.length} costliest.` : '';
  return (
    `${plural(count, 'request')} sent again what might have been read from the cache. ` +
    `That added ${formatCost(extraUsd)}, which is part of the costs above.${listed}`
  );
}
