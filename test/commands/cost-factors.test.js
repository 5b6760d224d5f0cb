// The split of a change in cost, on sums that no transcript has to be written for.
import { sum } from 'd3-array';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { explainChange } from '../../src/commands/cost/factors.ts';
import { costHeadline } from '../../src/commands/cost/headline.ts';
import { totalsOf } from '../../src/stats/sums.ts';

const RATES = { cheap: 1, middling: 3, dear: 15 };
const prices = {
  aliases: {},
  models: Object.fromEntries(
    Object.entries(RATES).map(([model, input]) => [model, { input, output: 5 * input, cache_read: input / 10 }]),
  ),
};

/** Turns of 100,000 tokens of context each, of which the share `cached` is read from the cache. */
function work(model, turns, cached, output = 500) {
  const [read, input] = [turns * 1e5 * cached, turns * 1e5 * (1 - cached)];
  return {
    day: '2026-09-01',
    model,
    has_prompt: 1,
    started_by: 'person',
    turns,
    lower_bound_turns: 0,
    input_tokens: input,
    output_tokens: turns * output,
    cache_read_tokens: read,
    cache_write_tokens: 0,
    cost_usd: (RATES[model] * (input + read / 10 + 5 * turns * output)) / 1e6,
  };
}

const period = (prompts, ...rows) => ({ rows, prompts: { person: prompts, program: 0 } });
const billOf = ({ rows }) => sum(rows, (row) => row.cost_usd);

function effectsOf(current, previous) {
  const { factors, price_parts } = explainChange(current, previous, prices);
  return Object.fromEntries([...factors, ...price_parts].map(({ name, usd }) => [name, usd]));
}

function headlineOf(current, previous) {
  const totals = ({ rows }, from) => ({ ...totalsOf(rows, 0), unit: 'month', from });
  const periods = { totals: totals(current, '2026-10-01'), previous: totals(previous, '2026-09-01') };
  return costHeadline({ ...periods, ...explainChange(current, previous, prices) });
}

test("six uncached turns on a model set no hit rate for the other month's work on it", () => {
  const previous = period(400, work('dear', 6000, 0.98));
  const current = period(200, work('middling', 3000, 0.98), work('dear', 6, 0));
  const effects = effectsOf(current, previous);
  expect(Math.abs(effects.cache_hit_rate)).toBeLessThan(0.01 * billOf(previous));
  expect(effects.model_mix / effects.price_per_token).toBeCloseTo(1, 1);
});

test('the rates of one prompt are not applied to two hundred', () => {
  const current = period(200, work('dear', 3000, 0.98));
  expect(effectsOf(current, period(1, work('cheap', 1, 0))).prompts).toBeGreaterThan(0.95 * billOf(current));
});

test('a part of the price that the others cancel is not in the first sentence', () => {
  const headline = headlineOf(period(100, work('middling', 1000, 0.6)), period(100, work('dear', 1000, 0.99)));
  expect(headline).toMatch(
    /mainly because the amount paid per million tokens fell from \$2.00 to \$1.45 \(-\$55.50\).$/,
  );
});

test('removing a few turns that cost up to 1% of the bill moves no factor by much more than that', () => {
  const model = fc.constantFrom(...Object.keys(RATES));
  const share = (min) => fc.integer({ min, max: 99 }).map((percent) => percent / 100);
  const bulk = fc.tuple(model, fc.integer({ min: 600, max: 20_000 }), share(80), fc.integer({ min: 100, max: 2000 }));
  const month = fc.tuple(fc.integer({ min: 3, max: 30 }), fc.array(bulk, { minLength: 1, maxLength: 3 }));
  const few = fc.tuple(model, fc.integer({ min: 1, max: 6 }), share(0), fc.nat(20_000));
  const periodOf = ([turnsPerPrompt, groups]) => {
    const rows = groups.map((group) => work(...group));
    return period(Math.round(sum(rows, (row) => row.turns) / turnsPerPrompt), ...rows);
  };
  const holds = (one, other, odd, oddOnesAreCurrent) => {
    const [plain, against, extra] = [periodOf(one), periodOf(other), work(...odd)];
    fc.pre(extra.cost_usd <= 0.01 * billOf(plain));
    const [without, withThem] = [plain, { ...plain, rows: [...plain.rows, extra] }].map((own) =>
      oddOnesAreCurrent ? effectsOf(own, against) : effectsOf(against, own),
    );
    const bill = Math.max(billOf(plain), billOf(against));
    for (const name of Object.keys(without)) expect(Math.abs(withThem[name] - without[name])).toBeLessThan(0.02 * bill);
  };
  fc.assert(fc.property(month, month, few, fc.boolean(), holds), { seed: 1, numRuns: 400 });
});
