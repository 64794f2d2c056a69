import { ensure } from '../../../base/collections.ts';
import { formatCost } from '../../../base/format.ts';
import type { Catalog } from '../../../catalog/catalog.ts';
import { turnCell, turnCosts } from '../../../catalog/queries/turn-costs.ts';
import { createTariff, totalSpend } from '../../../insights/cost.ts';
import { turnFinder } from '../../../insights/response-turns.ts';
import { meteredRows, pricedRows } from '../../../insights/usage-rows.ts';
import type { Session, Turn } from '../../../model/session.ts';
import type { Spend } from '../../../model/summary.ts';
import { type ApiResponse, totalTokens } from '../../../model/usage.ts';
import { sessionFolder } from '../../../session/site-urls.ts';
import type { ConversationView } from '../../content/session-page.ts';

const LISTED_TURNS = 5;

function ownResponses(catalog: Catalog, { id, responses }: Session): ApiResponse[] {
  const copied = new Set(catalog.copiedResponseIds(id));
  return responses.filter((response) => !copied.has(response.id));
}

/** What each turn cost, with the subagents that it set going. */
export function costsByTurn(catalog: Catalog, session: Session): Map<Turn, string> {
  const turnsOf = turnFinder(session);
  const spends = new Map<Turn, Spend[]>();
  for (const response of ownResponses(catalog, session)) {
    const billings = catalog.priceOf(response);
    for (const turn of turnsOf(response)) ensure(spends, turn, () => []).push(...billings);
  }

  // The rest of such a turn's cost is somewhere in the totals.
  const prefix = session.responses.some(({ isTotal }) => isTotal) ? 'at least ' : '';
  const costs = new Map<Turn, string>();
  for (const [turn, own] of spends) {
    const { tokens, costUsd, unpriced } = totalSpend(own);
    if (totalTokens(tokens) === 0) continue;
    costs.set(turn, (costUsd > 0 ? prefix : '') + formatCost(costUsd, unpriced));
  }
  return costs;
}

/** They add up to the session's cost. A session that is all one turn needs no list. */
export function costliestTurns(catalog: Catalog, session: Session): ConversationView['costs'] {
  const metered = meteredRows(session.id, ownResponses(catalog, session));
  const rows = pricedRows(metered, createTariff(catalog.settings.prices));
  const turns = turnCosts(catalog, rows, LISTED_TURNS);
  const isOneTurn = turns.length === 1 && turns[0]?.kind === 'turn';
  if (isOneTurn || totalSpend(turns).costUsd === 0) return [];
  return turns.map((turn) => {
    const { text, url } = turnCell(turn);
    const href = url?.slice(sessionFolder(session.id).length);
    return { text, href, cost: formatCost(turn.costUsd, turn.unpriced) };
  });
}
