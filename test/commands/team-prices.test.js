// One price list for the whole team, whatever list each machine exported with.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportMixedPrices, nearly, priceFile, TEAM_PRICES, teamJson } from './team-support.js';

const SUMS = `SELECT model, sum(cost_usd) AS usd, sum(cache_write_usd) AS writes, sum(output_usd) AS output`;
const dollarsOf = ({
  totals: { cost_usd, input_usd, output_usd, cache_read_usd, cache_write_usd, unpriced_turns },
}) => ({
  cost_usd,
  input_usd,
  output_usd,
  cache_read_usd,
  cache_write_usd,
  unpriced_turns,
});

describe('where a member has a price file', () => {
  const { folder, everything } = exportMixedPrices();

  test.each([
    ['the bundled list', []],
    ['--prices', ['--prices', priceFile(TEAM_PRICES)]],
  ])('the review and --sql have the dollars that one archive has under %s', (_, prices) => {
    const single = everything.json('cost', ...prices);
    expect(dollarsOf(teamJson(folder, ...prices))).toEqual(nearly(dollarsOf(single)));
    for (const table of ['spend', 'turns']) {
      const sql = `WITH own AS (SELECT * FROM ${table}) ${SUMS} FROM own GROUP BY 1 ORDER BY 1`;
      expect(teamJson(folder, '--sql', sql, ...prices)).toEqual(nearly(everything.json('sql', sql, ...prices)));
    }
  });

  test('savings and calls are scaled with the turns that they belong to', () => {
    for (const sql of ['SELECT sum(usd) AS usd FROM savings', 'SELECT sum(cost_usd) AS usd FROM tool_calls'])
      expect(teamJson(folder, '--sql', sql)[0].usd / everything.sql(sql)[0].usd).toBeCloseTo(1, 2);
  });
});

test('exports with no table of usage, as older releases wrote them, are scaled and keep their surcharges', () => {
  const { folder, everything } = exportMixedPrices();
  rmSync(join(folder, 'v1/usage'), { recursive: true });
  expect(dollarsOf(teamJson(folder))).toEqual(nearly(dollarsOf(everything.json('cost'))));
  const halved = [
    '--prices',
    priceFile({ models: { 'claude-opus-5': { input: 2.5, output: 12.5, cache_read: 0.25 } } }),
  ];
  expect(dollarsOf(teamJson(folder, ...halved))).toEqual(nearly(dollarsOf(everything.json('cost', ...halved))));
});
