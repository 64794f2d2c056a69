import { compareText, groupBy, sumOf } from '../../base/collections.ts';
import { plural } from '../../base/format.ts';
import { totalSpend } from '../../insights/cost.ts';
import type { UsageRow } from '../../insights/usage-rows.ts';
import type { Spend } from '../../model/summary.ts';
import { type CacheMiss, totalTokens } from '../../model/usage.ts';
import type { Catalog } from '../catalog.ts';

interface TurnPlace {
  name: string;
  url?: string;
  sessionId?: string;
  sessionTitle?: string;
  number?: number;
  timestamp?: string;
}

export interface TurnCost extends TurnPlace, Spend {
  /**
   * `others` sums the turns that are not listed, `totals` is what an agent recorded only for a
   * whole session, and `warm-ups` were made where nothing was said.
   */
  kind: 'turn' | 'others' | 'totals' | 'warm-ups';
}

export interface CostlyMiss extends TurnPlace, CacheMiss {
  /** How much more the tokens cost than they would have from the cache. */
  extraUsd: number;
}

export interface CacheMisses {
  count: number;
  extraUsd: number;
  costliest: CostlyMiss[];
}

export function turnCell({ name, number, url }: TurnPlace): { text: string; url?: string } {
  return { text: number === undefined ? name : `${number}. ${name}`, url };
}

function placeOf(catalog: Catalog, row: UsageRow | undefined): TurnPlace {
  const session = catalog.summary(row?.sessionId ?? '');
  if (!session || row?.turn === undefined) return { name: 'Warm-up' };
  const { title = '', ...place } = catalog.billedTurns(session.id)[row.turn] ?? {};
  return { name: title, ...place, sessionId: session.id, sessionTitle: session.title };
}

/** The costliest turns among some rows, and then all the rest, so that the list adds up. */
export function turnCosts(catalog: Catalog, rows: readonly UsageRow[], limit: number): TurnCost[] {
  const byKind = groupBy(rows, ({ isTotal, turn, sessionId }): TurnCost['kind'] => {
    if (isTotal) return 'totals';
    return turn !== undefined && catalog.summary(sessionId) ? 'turn' : 'warm-ups';
  });
  const byTurn = groupBy(byKind.get('turn') ?? [], (row) => `${row.sessionId} ${row.turn ?? ''}`);
  const turns = [...byTurn].map(([key, own]) => ({ key, row: own[0], spend: totalSpend(own) }));
  turns.sort(
    (a, b) =>
      // Sums in another order differ in their last digits, which must not decide a tie.
      Math.round(1e9 * (b.spend.costUsd - a.spend.costUsd)) ||
      totalTokens(b.spend.tokens) - totalTokens(a.spend.tokens) ||
      compareText(a.key, b.key),
  );

  const listed = turns
    .slice(0, limit)
    .map(({ row, spend }): TurnCost => ({ kind: 'turn', ...placeOf(catalog, row), ...spend }));
  const rest = (kind: TurnCost['kind'], name: string, spends: Spend[] = []): TurnCost[] =>
    spends.length > 0 ? [{ kind, name, ...totalSpend(spends) }] : [];
  const others = turns.slice(limit).map(({ spend }) => spend);
  return [
    ...listed,
    ...rest('others', plural(others.length, 'other turn'), others),
    ...rest('totals', 'Recorded only as totals', byKind.get('totals')),
    ...rest('warm-ups', 'Warm-ups outside any turn', byKind.get('warm-ups')),
  ];
}

function extraCost({ tokens, costs, cacheReadRate }: UsageRow, miss: CacheMiss): number {
  const paidRate = (costs.input + costs.cacheCreation) / (tokens.input + tokens.cacheCreation || 1);
  return Math.max(0, miss.tokens * (paidRate - cacheReadRate));
}

export function missCosts(catalog: Catalog, rows: readonly UsageRow[], limit: number): CacheMisses {
  const misses = rows.flatMap((row) =>
    row.miss ? { row, miss: row.miss, extraUsd: extraCost(row, row.miss) } : [],
  );
  misses.sort((a, b) => b.extraUsd - a.extraUsd || compareText(a.row.timestamp, b.row.timestamp));
  return {
    count: misses.length,
    extraUsd: sumOf(misses, ({ extraUsd }) => extraUsd),
    costliest: misses.slice(0, limit).map(({ row, miss, extraUsd }) => ({
      ...placeOf(catalog, row),
      ...miss,
      timestamp: row.timestamp,
      extraUsd,
    })),
  };
}
