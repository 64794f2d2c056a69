import { ensure, sumOf, unique } from '../base/collections.ts';
import type { Spend } from '../model/summary.ts';
import { type ApiResponse, sumTokens, type Tokens, totalTokens } from '../model/usage.ts';
import { canonicalModel } from '../session/model-names.ts';
import { meter, type Metered } from './metering.ts';
import { listPrice, type Price, WEB_SEARCH_USD } from './prices.ts';

/** Dollars by what they paid for. */
export type CostByKind = Record<keyof Tokens | 'webSearch', number>;

/** What one model was paid for one response. */
export interface Billing extends Spend {
  model: string;
  costs: CostByKind;
  /** What a token would have cost, had it been read from the cache. */
  cacheReadRate: number;
}

export type Tariff = (metered: Metered) => Billing;
export type Pricer = (response: ApiResponse) => Billing[];

/** Without the stray last digits of floating point, which depend on the order of a sum. */
function sumDollars(amounts: readonly number[]): number {
  return Math.round(sumOf(amounts, (usd) => usd) * 1e12) / 1e12;
}

export function totalSpend(spends: readonly Spend[]): Spend {
  return {
    tokens: sumTokens(spends.map(({ tokens }) => tokens)),
    costUsd: sumDollars(spends.map(({ costUsd }) => costUsd)),
    unpriced: spends.some(({ unpriced }) => unpriced),
  };
}

export function costByKind(billings: readonly Billing[]): CostByKind {
  const sum = (kind: keyof CostByKind): number => sumOf(billings, ({ costs }) => costs[kind]);
  return {
    input: sum('input'),
    output: sum('output'),
    cacheCreation: sum('cacheCreation'),
    cacheRead: sum('cacheRead'),
    webSearch: sum('webSearch'),
  };
}

export function unpricedModels(billings: readonly Billing[]): string[] {
  return unique(billings.filter(({ unpriced }) => unpriced).map(({ model }) => model)).sort();
}

/** What stands for the tokens and the cost of sessions that record none. */
export const UNKNOWN_USAGE = 'unknown';

const FREE: Price = { input: 0, cache_write_5m: 0, cache_write_1h: 0, cache_read: 0, output: 0 };
const MILLION = 1e6;

function costsAt(price: Price, metered: Metered): CostByKind {
  const { tokens, cacheCreation1h, promptFactor, outputFactor } = metered;
  const written =
    (tokens.cacheCreation - cacheCreation1h) * price.cache_write_5m +
    cacheCreation1h * price.cache_write_1h;
  return {
    input: (tokens.input * price.input * promptFactor) / MILLION,
    output: (tokens.output * price.output * outputFactor) / MILLION,
    cacheCreation: (written * promptFactor) / MILLION,
    cacheRead: (tokens.cacheRead * price.cache_read * promptFactor) / MILLION,
    webSearch: metered.webSearches * WEB_SEARCH_USD,
  };
}

type Overrides = Readonly<Record<string, Price>>;

/** The price that the user has set for a model, under any of its ids. */
export function ownPrice(overrides: Overrides, model: string): Price | undefined {
  const name = canonicalModel(model);
  return Object.entries(overrides).findLast(([id]) => canonicalModel(id) === name)?.[1];
}

/** A model that has no price is reported as such. One is never guessed from its family. */
export function createTariff(overrides: Overrides): Tariff {
  const prices = new Map<string, Price>();
  return (metered) => {
    const { model, tokens } = metered;
    const price = ensure(
      prices,
      model,
      () => ownPrice(overrides, model) ?? listPrice(model) ?? FREE,
    );
    const costs = costsAt(price, metered);
    return {
      model,
      tokens,
      costs,
      costUsd: sumDollars(Object.values(costs)),
      unpriced: price === FREE && totalTokens(tokens) > 0,
      cacheReadRate: (price.cache_read * metered.promptFactor) / MILLION,
    };
  };
}

export function createPricer(overrides: Overrides): Pricer {
  const tariff = createTariff(overrides);
  return (response) => meter(response).map(tariff);
}
