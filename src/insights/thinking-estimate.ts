import { groupBy, sumOf } from '../base/collections.ts';
import { isCall, type Item } from '../model/session.ts';
import type { ApiResponse } from '../model/usage.ts';

/** Models differ: Opus 4.6 writes about 3.5 characters to a token, and Opus 4.8 about 2.2. */
const CHARACTERS_PER_TOKEN = { least: 2, usual: 3, most: 4.5 };
/** Fewer tokens than this say too little about a model. */
const SAMPLE_TOKENS = 1000;
/** What a call takes beside its input. */
const TOKENS_PER_CALL = 45;

interface Output {
  response: ApiResponse;
  hasThought: boolean;
  thoughtCharacters: number;
  /** Of its words and its calls' inputs. */
  characters: number;
  /** Those that the characters and the thinking share. */
  tokens: number;
}

function visibleCharacters(item: Item): number {
  if (isCall(item)) return JSON.stringify(item.input ?? '').length;
  return item.kind === 'reply' ? item.text.length : 0;
}

function outputOf(response: ApiResponse, items: readonly Item[]): Output {
  const thoughts = items.filter((item) => item.kind === 'thinking');
  return {
    response,
    hasThought: response.hasThinking === true || thoughts.length > 0,
    thoughtCharacters: sumOf(thoughts, ({ text }) => text.length),
    characters: sumOf(items, visibleCharacters),
    tokens: response.tokens.output - TOKENS_PER_CALL * items.filter(isCall).length,
  };
}

/** Measured on the finished responses of one model that did not think. */
function charactersPerToken(outputs: readonly Output[]): number {
  const { least, usual, most } = CHARACTERS_PER_TOKEN;
  const plain = outputs.filter(
    ({ response, hasThought, characters }) => response.stopReason && !hasThought && characters > 0,
  );
  const tokens = sumOf(plain, (output) => output.tokens);
  if (tokens < SAMPLE_TOKENS) return usual;
  const measured = sumOf(plain, ({ characters }) => characters) / tokens;
  return Math.min(most, Math.max(least, measured));
}

/**
 * For each response that thought but does not say how much. A thought's text is often a summary, or
 * empty, so the estimate is the output that its words and calls do not account for.
 */
export function estimateThinking(
  responses: readonly ApiResponse[],
  items: readonly Item[],
): Map<ApiResponse, number> {
  const itemsById = groupBy(items, ({ facts }) => facts.responseId);
  const outputs = responses.map((response) => outputOf(response, itemsById.get(response.id) ?? []));
  const estimates = new Map<ApiResponse, number>();
  for (const ofModel of groupBy(outputs, ({ response }) => response.model).values()) {
    const perToken = charactersPerToken(ofModel);
    for (const { response, hasThought, thoughtCharacters, characters, tokens } of ofModel) {
      if (!hasThought || response.thinkingTokens !== undefined) continue;
      const unexplained = tokens - characters / perToken;
      const estimate = Math.max(unexplained, thoughtCharacters / perToken);
      estimates.set(response, Math.round(Math.min(response.tokens.output, estimate)));
    }
  }
  return estimates;
}
