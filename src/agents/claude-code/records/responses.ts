import { asList, asObject } from '../../../base/json.ts';
import { isoTime } from '../../../base/time.ts';
import type { ApiResponse, Charge } from '../../../model/usage.ts';
import type { ClaudeRecord, TokenCounts } from './schema.ts';

/** Marks a message that Claude Code made itself. */
export const SYNTHETIC_MODEL = '<synthetic>';

function charge(model: string, counts: TokenCounts): Charge {
  const cacheCreation = counts.cache_creation_input_tokens ?? 0;
  return {
    model,
    tokens: {
      input: counts.input_tokens ?? 0,
      output: counts.output_tokens ?? 0,
      cacheCreation,
      cacheRead: counts.cache_read_input_tokens ?? 0,
    },
    cacheCreation1h: Math.min(cacheCreation, counts.cache_creation?.ephemeral_1h_input_tokens ?? 0),
  };
}

function isThinking(block: unknown): boolean {
  const { type } = asObject(block);
  return type === 'thinking' || type === 'redacted_thinking';
}

/** The API response that a record belongs to, as far as that record knows it. */
export function responseOf(
  record: ClaudeRecord,
  threadId: string,
  sessionId: string,
): ApiResponse | undefined {
  const { message } = record;
  const id = message?.id ?? record.requestId ?? record.uuid;
  const { usage, model = 'unknown' } = message ?? {};
  if (record.type !== 'assistant' || !usage || !id || model === SYNTHETIC_MODEL) return undefined;

  // Most iterations are counted in the totals. Those of an advisor are not, and nor are the
  // attempts that came before a fallback to another model.
  const iterations = usage.iterations ?? [];
  const fallback = iterations.findIndex(({ type }) => type === 'fallback_message');
  const extras = iterations.filter(
    ({ type }, position) => type === 'advisor_message' || position < fallback,
  );
  const { tokens, cacheCreation1h } = charge(model, usage);
  return {
    model,
    tokens,
    cacheCreation1h,
    id,
    threadId,
    timestamp: isoTime(record.timestamp),
    thinkingTokens: usage.output_tokens_details?.thinking_tokens,
    hasThinking: asList(message?.content).some(isThinking),
    requestId: record.requestId,
    stopReason: message?.stop_reason,
    extras: extras.map((iteration) => charge(iteration.model ?? model, iteration)),
    webSearches: usage.server_tool_use?.web_search_requests ?? 0,
    speed: usage.speed,
    serviceTier: usage.service_tier,
    inferenceGeo: usage.inference_geo,
    copied: record.forkedFrom !== undefined || (record.sessionId ?? sessionId) !== sessionId,
  };
}
