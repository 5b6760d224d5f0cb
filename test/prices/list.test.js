import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { Failure } from '../../src/failure.ts';
import { chargesOf, loadPrices } from '../../src/prices/index.ts';

const folder = mkdtempSync(join(tmpdir(), 'ccsleuth-prices-'));
const file = join(folder, 'prices.json');
afterAll(() => rmSync(folder, { recursive: true }));

function withFile(content) {
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return loadPrices(file);
}

const millionEach = { input: 1e6, output: 1e6, cacheRead: 0, cacheWrite: 0, cacheWrite1h: 0, webSearches: 0 };
const cost = (prices, model) =>
  chargesOf(prices, { ...millionEach, model, ts: '2026-11-02T10:00:00.000Z' })?.total ?? null;

test('an override changes only the rates that it names', () => {
  const prices = withFile({ models: { 'claude-opus-5': { input: 1 } } });
  expect(cost(prices, 'claude-opus-5')).toBe(26);
  expect(cost(prices, 'claude-opus-4-8')).toBe(30);
});

test('new models and aliases are priced, also after a trip to a worker', () => {
  const profile = 'arn:aws:bedrock:eu-west-1:1:application-inference-profile/x1';
  const models = { 'local/big': { input: 1, output: 2, cache_read: 0 } };
  const prices = structuredClone(withFile({ models, aliases: { [profile]: 'claude-opus-5' } }));
  expect([cost(prices, 'local/big'), cost(prices, profile)]).toEqual([3, 30]);
});

test('the fingerprint follows the prices, not the file', () => {
  const { fingerprint } = loadPrices();
  expect(withFile('\uFEFF{"models": {"claude-opus-5": {"input": 5}}}')).toMatchObject({
    fingerprint,
    overridden: false,
  });
  expect(withFile({ web_search: 0.02 }).fingerprint).not.toBe(fingerprint);
  expect(withFile({ web_search: 0.02 }).overridden).toBe(true);
});

test.each([
  ['{"models": ', 'it is not JSON'],
  [[], 'the file must be an object'],
  [{ model: {} }, 'model is not one of date, web_search, batch, aliases, models'],
  [{ models: { x: { input: '3' } } }, 'models > x > input must be a number, zero or more, not "3"'],
  [{ models: { x: { input: -1 } } }, 'models > x > input must be a number, zero or more, not -1'],
  [{ models: { x: { input: 1 } } }, 'x is a new model, so it needs output, cache_read'],
  [{ models: { x: { long_context: { above: 1 } } } }, 'models > x > long_context > input is missing'],
  [{ models: [] }, 'models must be an object, not []'],
  [{ models: { x: null } }, 'models > x must be an object, not null'],
  [{ models: { x: { inptu: 1 } } }, 'models > x > inptu is not one of input, output'],
  ['{"batch": 1e999}', 'batch must be a number'],
  [{ aliases: { mine: 5 } }, 'aliases > mine must be a model id, not 5'],
  [{ models: { x: { before: { '2026-02-30': {} } } } }, 'before > 2026-02-30 must be a day'],
  [{ aliases: { mine: 'theirs' } }, 'the alias mine names theirs, which has no price'],
])('%j is refused with the cause and place', (content, message) => {
  expect(() => withFile(content)).toThrow(Failure);
  expect(() => withFile(content)).toThrow(message);
  expect(() => withFile(content)).toThrow(file);
});

test("the bundled list passes the checks on a user's file", () => {
  expect(loadPrices(fileURLToPath(new URL('../../data/prices.json', import.meta.url)))).toEqual(loadPrices());
});

test('a missing file is refused', () => {
  expect(() => loadPrices(join(folder, 'none.json'))).toThrow('there is no such file');
});
