import { groupBy } from '../base/collections.ts';
import { elapsedMs, HOUR_MS, MINUTE_MS } from '../base/time.ts';
import { type ApiResponse, type CacheMiss, promptTokens } from '../model/usage.ts';
import { canonicalModel } from '../session/model-names.ts';

const FEWEST_TOKENS = 10_000;
/** A prompt that is below this share of the last was compacted or rewound, and so is new. */
const SHRUNK = 0.9;

function missOf(before: ApiResponse, response: ApiResponse, lifeMs: number): CacheMiss | undefined {
  const sentBefore = promptTokens(before.tokens);
  const sent = promptTokens(response.tokens);
  if (sent < SHRUNK * sentBefore) return undefined;
  const repeated = Math.min(sent, sentBefore);
  const tokens = repeated - response.tokens.cacheRead;
  if (tokens < FEWEST_TOKENS || tokens < repeated / 2) return undefined;

  const pauseMs = elapsedMs(before.timestamp, response.timestamp) ?? 0;
  const isOtherModel = canonicalModel(before.model) !== canonicalModel(response.model);
  if (pauseMs > lifeMs) return { tokens, cause: 'pause', pauseMs };
  return { tokens, cause: isOtherModel ? 'model' : 'unknown' };
}

/** The requests that paid again for most of what the one before them had sent. */
export function cacheMisses(responses: readonly ApiResponse[]): Map<ApiResponse, CacheMiss> {
  const misses = new Map<ApiResponse, CacheMiss>();
  const requests = responses.filter(({ isTotal, tokens }) => !isTotal && promptTokens(tokens) > 0);
  for (const thread of groupBy(requests, ({ threadId }) => threadId).values()) {
    // Without a cache there is nothing to miss.
    if (thread.every(({ tokens }) => tokens.cacheRead + tokens.cacheCreation === 0)) continue;
    let lifeMs = 5 * MINUTE_MS;
    for (const [position, response] of thread.entries()) {
      const before = thread[position - 1];
      const miss = before && missOf(before, response, lifeMs);
      if (miss) misses.set(response, miss);
      if (response.tokens.cacheCreation === 0) continue;
      lifeMs = response.cacheCreation1h > 0 ? HOUR_MS : 5 * MINUTE_MS;
    }
  }
  return misses;
}
