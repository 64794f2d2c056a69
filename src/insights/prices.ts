/** USD per million tokens. */
export interface Price {
  input: number;
  cache_write_5m: number;
  cache_write_1h: number;
  cache_read: number;
  output: number;
}

/** When these were last compared with platform.claude.com/docs/en/about-claude/pricing. */
export const PRICES_DATE = '2026-12-01';

type Row = [
  models: string,
  input: number,
  write5m: number,
  write1h: number,
  read: number,
  output: number,
];

const ROWS: Row[] = [
  ['fable-5-2 mythos-5-2', 8, 10, 16, 0.2, 40],
  ['fable-5-1 mythos-5-1', 10, 12.5, 20, 0.25, 50],
  ['fable-5 mythos-5', 10, 12.5, 20, 1, 50],
  ['opus-5-5', 4, 5, 8, 0.2, 20],
  ['opus-5 opus-4-5 opus-4-6 opus-4-7 opus-4-8', 5, 6.25, 10, 0.5, 25],
  ['opus-4 opus-4-1', 15, 18.75, 30, 1.5, 75],
  ['sonnet-5-5', 2, 2.5, 4, 0.1, 10],
  ['sonnet-5', 2, 2.5, 4, 0.2, 10],
  ['sonnet-4 sonnet-4-5 sonnet-4-6 3-7-sonnet 3-5-sonnet', 3, 3.75, 6, 0.3, 15],
  ['haiku-5-5', 0.1, 0.125, 0.2, 0.01, 0.5],
  ['haiku-4-5', 1, 1.25, 2, 0.1, 5],
  ['3-5-haiku', 0.8, 1, 1.6, 0.08, 4],
];

export const PRICES = new Map<string, Price>(
  ROWS.flatMap(([models, input, write5m, write1h, read, output]) =>
    models
      .split(' ')
      .map((model) => [
        model,
        { input, cache_write_5m: write5m, cache_write_1h: write1h, cache_read: read, output },
      ]),
  ),
);

/** Models whose every price rises once a request's prompt passes a size. */
export const LONG_PROMPTS = new Map([['haiku-5-5', { above: 100_000, factor: 5 }]]);

export const FAST_MODE_FACTORS = new Map([
  ['opus-4-6', 6],
  ['opus-4-7', 6],
  ['opus-4-8', 2],
  ['opus-5', 2],
  ['opus-5-5', 2],
]);

export const WEB_SEARCH_USD = 0.01;
