import { compareText } from '../base/collections.ts';
import { epochMs, HOUR_MS, MINUTE_MS } from '../base/time.ts';
import type { Spend } from '../model/summary.ts';
import { totalTokens } from '../model/usage.ts';
import { totalSpend } from './cost.ts';
import type { UsageRow } from './usage-rows.ts';

const WINDOW_MS = 5 * HOUR_MS;

/**
 * A subscription's limits apply to five hours. They are counted from the start of the hour in which
 * the first request is made, after the last such window has ended.
 */
export interface UsageWindow extends Spend {
  start: string;
  end: string;
  lastRequest: string;
  /** From the window's first request to its last. */
  usdPerHour: number;
  tokensPerMinute: number;
  /** At that rate, from the last request. Absent without a limit. */
  minutesToLimit?: number;
  /** The session that made the last request. */
  sessionId: string;
}

export function usageWindows(rows: readonly UsageRow[], limitUsd?: number): UsageWindow[] {
  const timed = rows.map((row) => ({ row, at: epochMs(row.timestamp) })).filter(({ at }) => at > 0);
  const windows: { start: number; first: number; own: UsageRow[] }[] = [];
  for (const { row, at } of timed.sort((a, b) => a.at - b.at)) {
    const open = windows.at(-1);
    if (open && at < open.start + WINDOW_MS) open.own.push(row);
    else windows.push({ start: at - (at % HOUR_MS), first: at, own: [row] });
  }
  return windows.map(({ start, first, own }) => {
    const { until, sessionId } = own.reduce((a, b) => (compareText(a.until, b.until) > 0 ? a : b));
    const last = epochMs(until);
    const spend = totalSpend(own);
    const minutes = Math.max(1, (last - first) / MINUTE_MS);
    const usdPerMinute = spend.costUsd / minutes;
    return {
      ...spend,
      start: new Date(start).toISOString(),
      end: new Date(start + WINDOW_MS).toISOString(),
      lastRequest: new Date(last).toISOString(),
      usdPerHour: usdPerMinute * 60,
      tokensPerMinute: totalTokens(spend.tokens) / minutes,
      minutesToLimit:
        limitUsd && usdPerMinute > 0
          ? Math.max(0, (limitUsd - spend.costUsd) / usdPerMinute)
          : undefined,
      sessionId,
    };
  });
}
