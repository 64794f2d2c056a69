import { canonicalModel } from '../session/model-names.ts';

/** USD per million tokens. */
export interface Price {
  input: number;
  cache_write_5m: number;
  cache_write_1h: number;
  cache_read: number;
  output: number;
}

/** Once a request's prompt is above a size, all of its tokens cost more, by these factors. */
interface LongPrompt {
  above: number;
  prompt: number;
  output: number;
  /** The day on which the surcharge was dropped. */
  before?: string;
}

/**
 * When Anthropic's were last compared with platform.claude.com/docs/en/about-claude/pricing. The
 * others are of the same month, from the tables in pi-ai 1.10.0 and genai-prices 0.1.13.
 */
export const PRICES_DATE = '2026-12-01';

type Row = [
  models: string,
  input: number,
  write5m: number,
  write1h: number,
  read: number,
  output: number,
  long?: LongPrompt,
];

const LONG_HAIKU: LongPrompt = { above: 100_000, prompt: 5, output: 5 };
const LONG_CLAUDE: LongPrompt = { above: 200_000, prompt: 2, output: 1.5 };
const LONG_4_6: LongPrompt = { ...LONG_CLAUDE, before: '2026-03-13' };
const LONG_GPT: LongPrompt = { above: 272_000, prompt: 2, output: 1.5 };
const LONG_GEMINI: LongPrompt = { above: 200_000, prompt: 2, output: 1.5 };

const ANTHROPIC_ROWS: Row[] = [
  ['fable-5-2 mythos-5-2', 8, 10, 16, 0.2, 40],
  ['fable-5-1 mythos-5-1', 10, 12.5, 20, 0.25, 50],
  ['fable-5 mythos-5', 10, 12.5, 20, 1, 50],
  ['opus-5-5', 4, 5, 8, 0.2, 20],
  ['opus-4-6', 5, 6.25, 10, 0.5, 25, LONG_4_6],
  ['opus-5 opus-4-5 opus-4-7 opus-4-8', 5, 6.25, 10, 0.5, 25],
  ['opus-4 opus-4-1', 15, 18.75, 30, 1.5, 75],
  ['sonnet-5-5', 2, 2.5, 4, 0.1, 10],
  ['sonnet-5', 2, 2.5, 4, 0.2, 10],
  ['sonnet-4-6', 3, 3.75, 6, 0.3, 15, LONG_4_6],
  ['sonnet-4-5', 3, 3.75, 6, 0.3, 15, LONG_CLAUDE],
  ['sonnet-4 3-7-sonnet 3-5-sonnet', 3, 3.75, 6, 0.3, 15],
  ['haiku-5-5', 0.1, 0.125, 0.2, 0.01, 0.5, LONG_HAIKU],
  ['haiku-4-5', 1, 1.25, 2, 0.1, 5],
  ['3-5-haiku', 0.8, 1, 1.6, 0.08, 4],
];

/** Before GPT-5.6, a write to the cache costs what other input does. */
const OPENAI_ROWS: Row[] = [
  ['gpt-5 gpt-5-codex gpt-5.1-codex', 1.25, 1.25, 1.25, 0.125, 10],
  ['gpt-5-mini', 0.25, 0.25, 0.25, 0.025, 2],
  ['gpt-5.2 gpt-5.3-codex', 1.75, 1.75, 1.75, 0.175, 14],
  ['gpt-5.4', 2.5, 2.5, 2.5, 0.25, 15, LONG_GPT],
  ['gpt-5.4-mini', 0.75, 0.75, 0.75, 0.075, 4.5],
  ['gpt-5.5', 5, 5, 5, 0.5, 30, LONG_GPT],
  ['gpt-5.6-sol', 4, 5, 5, 0.4, 20, LONG_GPT],
  ['gpt-5.6-terra', 2, 2.5, 2.5, 0.2, 12, LONG_GPT],
  ['gpt-6-astra', 10, 12.5, 12.5, 1, 50, LONG_GPT],
  ['gpt-6.2-astra gpt-6.3-astra', 8, 10, 10, 0.4, 40, LONG_GPT],
  ['gpt-6-sol', 2, 2.5, 2.5, 0.2, 10, LONG_GPT],
  ['gpt-6.1-sol gpt-6.2-sol', 2, 2.5, 2.5, 0.1, 10, LONG_GPT],
  ['gpt-6.1-terra', 1, 1.25, 1.25, 0.05, 5, LONG_GPT],
];

const GOOGLE_ROWS: Row[] = [
  ['gemini-2.5-flash', 0.3, 0.3, 0.3, 0.03, 2.5],
  ['gemini-2.5-pro', 1.25, 1.25, 1.25, 0.125, 10, LONG_GEMINI],
  ['gemini-3-flash-preview', 0.5, 0.5, 0.5, 0.05, 3],
  ['gemini-3.1-pro-preview', 2, 2, 2, 0.2, 12, LONG_GEMINI],
  ['gemini-3.5-flash', 1.5, 1.5, 1.5, 0.15, 9],
];

/** By the name that `canonicalModel` gives. */
const PRICES = new Map<string, Price>();
export const LONG_PROMPTS = new Map<string, LongPrompt | undefined>();

for (const row of [...ANTHROPIC_ROWS, ...OPENAI_ROWS, ...GOOGLE_ROWS]) {
  const [models, input, write5m, write1h, read, output, long] = row;
  const price = {
    input,
    cache_write_5m: write5m,
    cache_write_1h: write1h,
    cache_read: read,
    output,
  };
  for (const model of models.split(' ')) {
    PRICES.set(model, price);
    LONG_PROMPTS.set(model, long);
  }
}

export const FAST_MODE_FACTORS = new Map([
  ['opus-4-6', 6],
  ['opus-4-7', 6],
  ['opus-4-8', 2],
  ['opus-5', 2],
  ['opus-5-5', 2],
]);

export const WEB_SEARCH_USD = 0.01;
export const BATCH_FACTOR = 0.5;
export const REGIONAL_FACTOR = 1.1;

/** Such as `us.anthropic.claude-…` or `eu.anthropic.claude-…`, which may end an ARN. */
const REGIONAL_BEDROCK = /(?:^|\/)(?!global\.)[a-z-]+\.anthropic\./i;
/** Models before 4.5 cost the same in every region. */
const BEFORE_REGIONAL = /^(?:3-|(?:opus|sonnet)-4(?:-1)?$)/;

/** The published price for a model's id, in the region that the id names. */
export function listPrice(id: string): Price | undefined {
  const model = canonicalModel(id);
  const price = PRICES.get(model);
  if (!price || !REGIONAL_BEDROCK.test(id) || BEFORE_REGIONAL.test(model)) return price;
  return {
    input: price.input * REGIONAL_FACTOR,
    cache_write_5m: price.cache_write_5m * REGIONAL_FACTOR,
    cache_write_1h: price.cache_write_1h * REGIONAL_FACTOR,
    cache_read: price.cache_read * REGIONAL_FACTOR,
    output: price.output * REGIONAL_FACTOR,
  };
}
