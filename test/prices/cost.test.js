import { describe, expect, test } from 'vitest';
import { chargesOf, loadPrices } from '../../src/prices/index.ts';

const prices = loadPrices();
const NOTHING = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, webSearches: 0 };
const ORDINARY = { model: 'claude-opus-5', ts: '2026-11-02T10:00:00.000Z', speed: null, geo: null, tier: null };
const cost = (usage) => chargesOf(prices, { ...NOTHING, ...ORDINARY, ...usage })?.total ?? null;
const M = 1_000_000;

describe('rates', () => {
  const sonnet45 = { model: 'claude-sonnet-4-5', output: M };
  const longOpus = { model: 'claude-opus-4-6', input: M };
  const cachedSonnet = { model: 'claude-sonnet-5-5', cacheRead: M };

  test.each([
    ['input and output', { input: M, output: M }, 30],
    ['cache reads, at the rate of the model', { model: 'claude-fable-5-2', cacheRead: M }, 0.2],
    ['5-minute writes', { cacheWrite: M }, 6.25],
    ['only 1-hour writes', { cacheWrite: M, cacheWrite1h: M }, 10],
    ['both kinds of write', { cacheWrite: 3 * M, cacheWrite1h: M }, 22.5],
    ['a write rate that is no multiple of input', { model: 'claude-3-haiku', cacheWrite: M }, 0.3],
    ['a context at the threshold', { ...sonnet45, cacheRead: 200_000 }, 15.06],
    ['a context above it, output included', { ...sonnet45, cacheRead: 100_000, cacheWrite: 200_000 }, 24.06],
    ['a long context while the tier lasted', { ...longOpus, ts: '2026-03-12T23:59:59.000Z' }, 10],
    ['a long context after it', { ...longOpus, ts: '2026-03-13T00:00:00.000Z' }, 5],
    ['fast mode, with no long-context charge on top', { ...longOpus, ts: '2026-03-01T00:00:00Z', speed: 'fast' }, 30],
    ['a long context on Sonnet 4', { model: 'claude-sonnet-4', input: M, output: M }, 28.5],
    ['the day before a price cut', { ...cachedSonnet, ts: '2026-10-06T12:00:00.000Z' }, 0.2],
    ['the day of it', { ...cachedSonnet, ts: '2026-10-07T12:00:00.000Z' }, 0.1],
    ['fast mode', { input: M, speed: 'fast' }, 10],
    ['fast mode on a model that has none', { model: 'claude-sonnet-5', input: M, speed: 'fast' }, 2],
    ['fast mode in the US', { input: M, speed: 'fast', geo: 'us' }, 11],
    ['the US on a model older than that rate', { model: 'claude-opus-4-5', input: M, geo: 'us' }, 5],
    ['the batch tier', { input: M, tier: 'batch' }, 2.5],
    ['web searches, which no multiplier touches', { webSearches: 3, speed: 'fast' }, 0.03],
  ])('%s', (_, usage, dollars) => expect(cost(usage)).toBeCloseTo(dollars, 9));
});

describe('model ids', () => {
  test.each([
    ['claude-opus-4-20250514', 15],
    ['claude-opus-4-0', 15],
    ['claude-opus-5-6[1m]', 4],
    ['claude-haiku-4-5@20251001', 1],
    ['claude-3-5-sonnet-v2@20241022', 3],
    ['claude-3-5-haiku-latest', 0.8],
    ['anthropic/claude-opus-5', 5],
    ['anthropic/claude-opus-4.8', 5],
    ['anthropic/claude-opus-4.8-fast', 10],
    ['anthropic/claude-opus-4.8:batch', 2.5],
    ['anthropic/claude-haiku-4.5-batch', 0.5],
    ['claude-fable-5-2@default', 8],
    ['claude-3.7-sonnet:thinking', 3],
    ['claude-haiku-3.5', 0.8],
    ['claude-4-1-opus', 15],
    ['anthropic--claude-4.5-haiku', 1],
    ['databricks-claude-sonnet-5', 2],
    ['Claude-Sonnet-4.5', 3],
    ['anthropic.claude-3-haiku-20240307-v1:0:200k', 0.25],
    ['anthropic.claude-opus-4-6-v1', 5],
    ['global.anthropic.claude-fable-5-2', 8],
    ['eu.anthropic.claude-haiku-4-5-20251001-v1:0', 1.1],
    ['us.anthropic.claude-sonnet-4-20250514-v1:0', 3],
    ['arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-5', 5.5],
  ])('%s costs $%d per million input tokens', (model, dollars) => {
    expect(cost({ model, input: M / 100 })).toBeCloseTo(dollars / 100, 9);
  });

  test.each([
    'claude-opus-5-7',
    'claude-opus-5.7',
    'claude-opus',
    '~anthropic/claude-opus-latest',
    'claude-mythos-preview',
    'arn:aws:bedrock:us-east-1:1:application-inference-profile/x1y2',
    'constructor',
    '',
  ])('"%s" is unpriced', (model) => expect(cost({ model, input: M })).toBeNull());
});

test('dollars are split by kind of token, and the total also holds web searches', () => {
  const usage = { input: M, output: M, cacheRead: M, cacheWrite: 2 * M, cacheWrite1h: M, webSearches: 100 };
  expect(chargesOf(prices, { ...ORDINARY, ...usage })).toMatchObject({
    input: 5,
    output: 25,
    cacheRead: 0.5,
    cacheWrite: 16.25,
    total: 47.75,
  });
});
