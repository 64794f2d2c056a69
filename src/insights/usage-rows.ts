import { groupBy, sumOf } from '../base/collections.ts';
import { epochMs, QUARTER_HOUR_MS } from '../base/time.ts';
import { type ApiResponse, type CacheMiss, sumTokens } from '../model/usage.ts';
import type { Billing, Tariff } from './cost.ts';
import { meter, type Metered } from './metering.ts';

interface RowFacts {
  sessionId: string;
  threadId: string;
  /** A position among the session's billed turns. */
  turn?: number;
  /** The agent recorded it only as a total, so it has no turn. */
  isTotal?: boolean;
  /** Of the first response, and of the last. */
  timestamp?: string;
  until?: string;
  thinkingTokens: number;
  estimatedThinking: number;
  /** A row that has one stands for that response alone. */
  miss?: CacheMiss;
}

/** What one model was used for in one response, or in several that were added up. */
export type MeteredRow = Metered & RowFacts;

/** The same with what it cost. */
export type UsageRow = Billing & RowFacts;

export function meteredRows(sessionId: string, responses: readonly ApiResponse[]): MeteredRow[] {
  return responses.flatMap((response) => {
    const { threadId, isTotal, context } = response;
    const timestamp = response.timestamp ?? context?.nearestTime;
    return meter(response).map((metered, position) => {
      // The other charges are those of advisors.
      const isOwn = position === 0;
      return Object.assign(metered, {
        sessionId,
        threadId,
        turn: context?.turn,
        isTotal,
        timestamp,
        until: timestamp,
        thinkingTokens: isOwn ? (response.thinkingTokens ?? 0) : 0,
        estimatedThinking: isOwn ? (context?.estimatedThinking ?? 0) : 0,
        miss: isOwn ? context?.miss : undefined,
      });
    });
  });
}

export function pricedRows(rows: readonly MeteredRow[], tariff: Tariff): UsageRow[] {
  return rows.map((row) => ({ ...row, ...tariff(row) }));
}

/**
 * Adds up one session's rows by turn and by the quarter of an hour. Nothing is lost by that, since
 * every time zone's day and every usage window begins on a quarter.
 */
export function byQuarterHour(rows: readonly MeteredRow[]): MeteredRow[] {
  const keyOf = (row: MeteredRow): unknown => {
    if (row.miss) return row;
    const quarter = Math.floor(epochMs(row.timestamp) / QUARTER_HOUR_MS);
    const rate = [row.model, row.promptFactor, row.outputFactor];
    return [quarter, row.threadId, row.turn, row.isTotal, ...rate].join(' ');
  };
  return [...groupBy(rows, keyOf).values()].flatMap((own) => {
    const [first] = own;
    if (!first) return [];
    const times = own.map(({ timestamp }) => timestamp).sort();
    return {
      ...first,
      timestamp: times[0],
      until: times.at(-1),
      tokens: sumTokens(own.map(({ tokens }) => tokens)),
      cacheCreation1h: sumOf(own, (row) => row.cacheCreation1h),
      webSearches: sumOf(own, (row) => row.webSearches),
      thinkingTokens: sumOf(own, (row) => row.thinkingTokens),
      estimatedThinking: sumOf(own, (row) => row.estimatedThinking),
    };
  });
}
