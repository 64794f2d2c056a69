import { formatCost, formatNumber, formatPercent, formatTokens } from '../../base/format.ts';
import type { Table } from '../../base/table.ts';
import type { EfficiencyGroup } from '../../catalog/queries/efficiency.ts';

function cell(value: number | null, format: (value: number) => string): string {
  return value === null ? '–' : format(value);
}

function rowOf(group: EfficiencyGroup): string[] {
  const cost = (usd: number): string => formatCost(usd, group.unpriced);
  const percent = (share: number): string => formatPercent(share, 1);
  return [
    group.name,
    formatNumber(group.sessions),
    cell(group.usdPerSession, cost),
    cell(group.usdPerPrompt, cost),
    cell(group.usdPer100Lines, cost),
    cell(group.tokensPerPrompt, (tokens) => formatTokens(Math.round(tokens))),
    cell(group.callsPerPrompt, (calls) => calls.toFixed(1)),
    cell(group.errorRate, percent),
    cell(group.cacheHitRate, percent),
  ];
}

export function efficiencyTable(heading: string, groups: readonly EfficiencyGroup[]): Table {
  const costs = ['$/session>', '$/prompt>', '$/100 lines>'];
  const effort = ['Tokens/prompt>', 'Calls/prompt>', 'Errors>', 'Cached>'];
  return { headings: [heading, 'Sessions>', ...costs, ...effort], rows: groups.map(rowOf) };
}
