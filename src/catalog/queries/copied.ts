import { shortHash } from '../../base/hash.ts';
import { totalSpend } from '../../insights/cost.ts';
import { countItems, type ItemCounts } from '../../insights/counts.ts';
import { type ToolUse, toolUseIn } from '../../insights/session-insights.ts';
import { type Session, type Turn, turnItems } from '../../model/session.ts';
import type { SessionSummary, Spend } from '../../model/summary.ts';
import type { Catalog } from '../catalog.ts';

// A fork begins with a copy of its origin's turns. They are shown in both, and count once.

/** The turns with which a fork begins, up to the last whose responses all count elsewhere. */
export function copiedTurns(catalog: Catalog, session: Session): Turn[] {
  const copied = new Set(catalog.copiedResponseIds(session.id));
  if (copied.size === 0) return [];
  const turns = session.threads[0]?.turns ?? [];
  const last = turns.findLastIndex(({ items }) => {
    const responseIds = items.flatMap(({ facts }) => facts.responseId ?? []);
    return responseIds.length > 0 && responseIds.every((id) => copied.has(id));
  });
  return turns.slice(0, last + 1);
}

/** What the responses that a fork copied had cost. Undefined when it copied none. */
export function copiedSpend(catalog: Catalog, { id }: SessionSummary): Spend | undefined {
  const copied = new Set(catalog.copiedResponseIds(id));
  if (copied.size === 0) return undefined;
  const responses = catalog.store.column(id, 'responses').filter((one) => copied.has(one.id));
  return totalSpend(responses.flatMap(catalog.priceOf));
}

export interface CopiedWork {
  counts: ItemCounts;
  tools: ToolUse[];
}

/** The share of a fork's counts that its origin has too. */
export function copiedWork(
  catalog: Catalog,
  { id, fingerprint, counts }: SessionSummary,
): CopiedWork {
  const state = shortHash(JSON.stringify([fingerprint, counts, catalog.copiedResponseIds(id)]));
  const count = (): CopiedWork => {
    const { session, viewOf } = catalog.open(id);
    const items = copiedTurns(catalog, session).flatMap(turnItems);
    return { counts: countItems(items, items, viewOf), tools: toolUseIn(items, viewOf) };
  };
  return catalog.store.memo(`copied ${id}`, state, count, { isLasting: true });
}
