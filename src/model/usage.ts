import * as z from 'zod';

export const tokensSchema = z.object({
  input: z.number(),
  output: z.number(),
  cacheCreation: z.number(),
  cacheRead: z.number(),
});
export type Tokens = z.infer<typeof tokensSchema>;

/** Tokens billed at one model's prices. */
export interface Charge {
  model: string;
  tokens: Tokens;
  /** The part of `tokens.cacheCreation` that was written for an hour. */
  cacheCreation1h: number;
}

/** A request that sent again, at full price, what it might have read from the cache. */
export interface CacheMiss {
  tokens: number;
  /** After a `pause` the cache has expired, and another `model` has a cache of its own. */
  cause: 'pause' | 'model' | 'unknown';
  pauseMs?: number;
}

/** What the rest of its session tells of a response. */
export interface ResponseContext {
  /** The turn that it counts for, as a position among the session's billed turns. */
  turn?: number;
  /** For one that has no time of its own. */
  nearestTime?: string;
  estimatedThinking: number;
  miss?: CacheMiss;
}

/** One API response, however many records repeat it. */
export interface ApiResponse extends Charge {
  /** The same in every copy, also in another session. */
  id: string;
  /** What the transcript calls it, when that may not be unique. */
  recordedId?: string;
  threadId: string;
  timestamp?: string;
  /** The part of the output that was thinking, where it was recorded. */
  thinkingTokens?: number;
  /** It held a block of thinking, even one without text. */
  hasThinking?: boolean;
  requestId?: string;
  stopReason?: string;
  /** Advisors and attempts before a fallback, which are billed on top. */
  extras: Charge[];
  webSearches: number;
  speed?: string;
  serviceTier?: string;
  inferenceGeo?: string;
  /** It stands for many requests, so its tokens do not tell how long any prompt was. */
  isTotal?: boolean;
  /** Its record says that it was copied from another session. */
  copied: boolean;
  /** Added when the session is stored. */
  context?: ResponseContext;
}

export const NO_TOKENS: Tokens = { input: 0, output: 0, cacheCreation: 0, cacheRead: 0 };

export function sumTokens(all: readonly Tokens[]): Tokens {
  const sum = { ...NO_TOKENS };
  for (const tokens of all) {
    sum.input += tokens.input;
    sum.output += tokens.output;
    sum.cacheCreation += tokens.cacheCreation;
    sum.cacheRead += tokens.cacheRead;
  }
  return sum;
}

/** The size of the context that a request sent. */
export function promptTokens(tokens: Tokens): number {
  return tokens.input + tokens.cacheCreation + tokens.cacheRead;
}

export function totalTokens(tokens: Tokens): number {
  return promptTokens(tokens) + tokens.output;
}
