import { groupBy, sumOf } from '../base/collections.ts';
import { epochMs, QUARTER_HOUR_MS } from '../base/time.ts';
import type { ApiResponse } from '../model/usage.ts';
import { type Billing, type Pricer, totalSpend } from './cost.ts';

/** What one model was paid for one response, or for several that were added up. */
export interface UsageRow extends Billing {
  sessionId: string;
  threadId: string;
  /** Of the first response, and of the last. */
  timestamp?: string;
  until?: string;
  thinkingTokens: number;
}

export function usageRows(
  sessionId: string,
  responses: readonly ApiResponse[],
  priceOf: Pricer,
): UsageRow[] {
  return responses.flatMap((response) =>
    priceOf(response).map((billing, position) => ({
      ...billing,
      sessionId,
      threadId: response.threadId,
      timestamp: response.timestamp,
      until: response.timestamp,
      // The first billing is the response's own. Any others are its advisors'.
      thinkingTokens: position === 0 ? (response.thinkingTokens ?? 0) : 0,
    })),
  );
}

/**
 * Adds up one session's rows by the quarter of an hour. Nothing is lost by that, since every time
 * zone's day and every usage window begins on a quarter.
 */
export function byQuarterHour(rows: readonly UsageRow[]): UsageRow[] {
  const keyOf = ({ timestamp, model, threadId }: UsageRow): string =>
    `${Math.floor(epochMs(timestamp) / QUARTER_HOUR_MS)} ${threadId} ${model}`;
  return [...groupBy(rows, keyOf).values()].flatMap((own) => {
    const times = own.map(({ timestamp }) => timestamp).sort();
    const thinkingTokens = sumOf(own, (row) => row.thinkingTokens);
    return own[0]
      ? { ...own[0], ...totalSpend(own), timestamp: times[0], until: times.at(-1), thinkingTokens }
      : [];
  });
}
