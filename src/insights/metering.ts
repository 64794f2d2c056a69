import { type ApiResponse, type Charge, promptTokens } from '../model/usage.ts';
import { canonicalModel } from '../session/model-names.ts';
import { BATCH_FACTOR, FAST_MODE_FACTORS, LONG_PROMPTS, REGIONAL_FACTOR } from './prices.ts';

/**
 * All that a price is applied to. It does not depend on the user's prices, so it can be stored, and
 * charges with the same model and factors can be added up before they are priced.
 */
export interface Metered extends Charge {
  promptFactor: number;
  outputFactor: number;
  webSearches: number;
}

function factorFor(model: string, { speed, inferenceGeo, serviceTier }: ApiResponse): number {
  return (
    (speed === 'fast' ? (FAST_MODE_FACTORS.get(model) ?? 1) : 1) *
    (inferenceGeo === 'us' ? REGIONAL_FACTOR : 1) *
    (serviceTier === 'batch' ? BATCH_FACTOR : 1)
  );
}

function lengthFactors(
  model: string,
  { tokens }: Charge,
  { isTotal, timestamp }: ApiResponse,
): { prompt: number; output: number } {
  const long = LONG_PROMPTS.get(model);
  const standard = { prompt: 1, output: 1 };
  if (!long || isTotal || promptTokens(tokens) <= long.above) return standard;
  if (long.before === undefined) return long;
  return timestamp !== undefined && timestamp < long.before ? long : standard;
}

/** The response's own charge comes first. Any others are its advisors'. */
export function meter(response: ApiResponse): Metered[] {
  return [response, ...response.extras].map((charge) => {
    const name = canonicalModel(charge.model);
    const factor = factorFor(name, response);
    const length = lengthFactors(name, charge, response);
    return {
      model: charge.model,
      tokens: charge.tokens,
      cacheCreation1h: charge.cacheCreation1h,
      promptFactor: factor * length.prompt,
      outputFactor: factor * length.output,
      webSearches: charge === response ? response.webSearches : 0,
    };
  });
}
