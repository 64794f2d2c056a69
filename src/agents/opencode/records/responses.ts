import { shortHash } from '../../../base/hash.ts';
import { asNumber, asObject, asText } from '../../../base/json.ts';
import { isoTime } from '../../../base/time.ts';
import { type ApiResponse, totalTokens } from '../../../model/usage.ts';
import { apiResponse } from '../../shared/responses.ts';
import { createdAt, type Row } from './rows.ts';

const countOf = (value: unknown): number => Math.max(0, asNumber(value) ?? 0);

/** The request that an assistant's message stands for. Undefined when it used no tokens. */
export function responseOf(message: Row, session: Row, threadId: string): ApiResponse | undefined {
  const { info } = message;
  const used = asObject(info.tokens);
  const cache = asObject(used.cache);
  const reasoning = countOf(used.reasoning);
  const tokens = {
    input: countOf(used.input),
    output: countOf(used.output),
    cacheCreation: countOf(cache.write),
    cacheRead: countOf(cache.read),
  };
  // `output` included the reasoning until version 1.4. Only the total tells whether it does.
  if (used.total !== totalTokens(tokens)) tokens.output += reasoning;
  if (totalTokens(tokens) === 0) return undefined;

  const model = asText(info.modelID) ?? 'unknown';
  const created = createdAt(message);
  const { completed } = asObject(info.time);
  return apiResponse({
    // A fork copies messages under new ids, but with their times.
    id: created ? shortHash(JSON.stringify([created, completed, model, tokens])) : message.id,
    threadId,
    timestamp: isoTime(created),
    model,
    tokens,
    thinkingTokens: reasoning || undefined,
    stopReason: asText(info.finish),
    copied: created < createdAt(session),
  });
}
