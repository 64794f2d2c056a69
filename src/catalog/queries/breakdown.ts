import { sumOf } from '../../base/collections.ts';
import { type CostByKind, costByKind, totalSpend } from '../../insights/cost.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { Spend } from '../../model/summary.ts';
import type { Catalog } from '../catalog.ts';
import { type CacheMisses, missCosts, type TurnCost, turnCosts } from './turn-costs.ts';

/** What some usage paid for. Both `costByKind` and `turns` add up to `costUsd`. */
export interface Breakdown extends Spend {
  costByKind: CostByKind;
  /** A part of the output. It is estimated for the responses that do not record it. */
  thinking: { recordedTokens: number; estimatedTokens: number; costUsd: number };
  turns: TurnCost[];
  cacheMisses: CacheMisses;
}

const LISTED = 10;

function thinkingCost({ thinkingTokens, estimatedThinking, tokens, costs }: UsageRow): number {
  return (costs.output * (thinkingTokens + estimatedThinking)) / (tokens.output || 1);
}

/** `limit` is how many turns and cache misses are listed singly. */
export function breakdownOf(
  catalog: Catalog,
  rows: readonly UsageRow[],
  limit = LISTED,
): Breakdown {
  return {
    ...totalSpend(rows),
    costByKind: costByKind(rows),
    thinking: {
      recordedTokens: sumOf(rows, ({ thinkingTokens }) => thinkingTokens),
      estimatedTokens: sumOf(rows, ({ estimatedThinking }) => estimatedThinking),
      costUsd: sumOf(rows, thinkingCost),
    },
    turns: turnCosts(catalog, rows, limit),
    cacheMisses: missCosts(catalog, rows, limit),
  };
}
