import { expect, test } from 'vitest';
import { apiResponse } from '../../src/agents/shared/responses.ts';
import { isModel } from '../../src/catalog/queries/select.ts';
import { createPricer } from '../../src/insights/cost.ts';
import { NO_TOKENS } from '../../src/model/usage.ts';
import { modelName } from '../../src/session/model-names.ts';

function billed(model, tokens, more = {}) {
  const known = { id: 'r', threadId: 'main', model, tokens: { ...NO_TOKENS, ...tokens }, ...more };
  return createPricer({})(apiResponse(known))[0];
}

test.each([
  ['gpt-5.4', { input: 172_000, cacheRead: 100_000, output: 10_000 }, 0.43 + 0.025 + 0.15],
  ['gpt-5.4', { input: 200_000, cacheRead: 100_000, output: 10_000 }, 1 + 0.05 + 0.225],
  ['gpt-5.3-codex', { input: 1e6 }, 1.75],
  ['openai/gpt-5.2-2025-12-11', { output: 1e6 }, 14],
  ['gpt-5.5', { cacheCreation: 100_000 }, 0.5],
  ['gpt-5.6-terra', { cacheCreation: 100_000 }, 0.25],
  ['models/gemini-2.5-pro', { input: 200_000, output: 1000 }, 0.25 + 0.01],
  ['gemini-2.5-pro', { input: 250_000, output: 1000 }, 0.625 + 0.015],
  ['github-copilot/claude-sonnet-4.6', { input: 1e6, output: 1e6 }, 18],
  ['claude-haiku-5-5', { input: 200_000, output: 1e6 }, 2.6],
])('%s with %j costs %d', (model, tokens, usd) => {
  expect(billed(model, tokens).costUsd).toBeCloseTo(usd, 6);
});

test.each([
  ['claude-opus-4-0', 15],
  ['opus-4-0', 15],
  ['claude-sonnet-4-0', 3],
  ['claude-3-5-haiku-latest', 0.8],
  ['claude-3-7-sonnet-latest', 3],
  ['claude-opus-4-6@default', 5],
  ['claude-3-5-sonnet-v2@20241022', 3],
  ['anthropic/claude-sonnet-4.5', 3],
  ['anthropic/claude-3.5-haiku', 0.8],
  ['claude-4.5-sonnet', 3],
  ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', 3.3],
  ['eu.anthropic.claude-opus-4-6-v1', 5.5],
  ['arn:aws:bedrock:us-east-1:1:inference-profile/apac.anthropic.claude-haiku-4-5-v1:0', 1.1],
  ['global.anthropic.claude-sonnet-4-5-20250929-v1:0', 3],
  ['anthropic.claude-sonnet-4-5-20250929-v1:0', 3],
  ['us.anthropic.claude-sonnet-4-20250514-v1:0', 3],
])('input on %s costs %d a million', (model, usd) => {
  expect(billed(model, { input: 100_000 }).costUsd).toBeCloseTo(usd / 10, 6);
});

test.each([
  ['claude-sonnet-4-5', 200_000, '2026-06-01', 0.6 + 1.5],
  ['claude-sonnet-4-5[1m]', 300_000, '2026-06-01', 1.8 + 2.25],
  ['claude-opus-4-6', 300_000, '2026-03-12', 3 + 3.75],
  ['claude-opus-4-6', 300_000, '2026-03-13', 1.5 + 2.5],
  ['claude-sonnet-4-6', 300_000, '2026-03-12', 1.8 + 2.25],
  ['claude-opus-4-7', 300_000, '2026-03-12', 1.5 + 2.5],
])('%s with a prompt of %d on %s costs %d', (model, input, day, usd) => {
  const timestamp = `${day}T12:00:00.000Z`;
  expect(billed(model, { input, output: 100_000 }, { timestamp }).costUsd).toBeCloseTo(usd, 6);
});

test('a total of many requests is not priced as one long prompt', () => {
  expect(billed('gpt-5.4', { input: 1e6 }, { isTotal: true }).costUsd).toBeCloseTo(2.5, 6);
});

test.each(['gpt-5.3-codex-spark', 'glm-5', 'big-pickle'])('%s has no price', (model) => {
  expect(billed(model, { input: 10 })).toMatchObject({ costUsd: 0, unpriced: true });
});

test.each([
  ['gpt-5.3-codex', 'GPT-5.3 Codex'],
  ['gpt-5-2-thinking', 'GPT-5.2 Thinking'],
  ['gpt-4o', 'GPT-4o'],
  ['google/gemini-3.1-pro-preview', 'Gemini 3.1 Pro Preview'],
  ['claude-sonnet-4.6', 'Sonnet 4.6'],
  ['us.anthropic.claude-opus-4-1-20250805-v1:0', 'Opus 4.1'],
  ['big-pickle', 'big-pickle'],
])('%s is called %s, and is found by that name', (id, name) => {
  expect(modelName(id)).toBe(name);
  expect(isModel(id, name)).toBe(true);
});
