import { join } from 'node:path';
import Database from 'better-sqlite3';
import { sum } from 'd3-array';
import { describe, expect, test } from 'vitest';
import { monthsAround } from '../../src/commands/cost/periods.ts';
import { run, tempDir, workspace } from '../support/cli.js';
import { put } from '../support/session.js';
import { DEAR, sessionOf } from './usage.js';

const on = (day, turns, options) => sessionOf(turns, { start: `2026-${day}T10:00:00Z`, usage: DEAR, ...options });
const plain = (place, ...args) => place.text('cost', '--format', 'plain', ...args);
const effects = ({ factors }) => Object.fromEntries(factors.map(({ name, usd }) => [name, Math.round(usd)]));
const NO_EFFECT = { prompts: 0, turns_per_prompt: 0, tokens_per_turn: 0, price_per_token: 0, turns_without_prompt: 0 };

describe('the split', () => {
  test.each([
    ['prompts', [2, 2, 2, 2], {}],
    ['turns_per_prompt', [4, 4], {}],
    ['tokens_per_turn', [2, 2], { usage: { ...DEAR, output_tokens: 2_000_000 } }],
    ['price_per_token', [2, 2], { model: 'claude-fable-5' }],
  ])('gives a doubling of %s to that factor alone', (name, turns, options) => {
    const report = workspace(on('09-01', [2, 2]), on('10-30', turns, options)).json('cost');
    expect(report).toMatchObject({ month: '2026-10', totals: { cost_usd: 200 }, previous: { cost_usd: 100 } });
    expect(effects(report)).toEqual({ ...NO_EFFECT, [name]: 100 });
  });

  test('adds up, in JSON and in the printed cents, with turns that have no prompt', () => {
    const usage = { input_tokens: 777, output_tokens: 3331, cache_read_input_tokens: 91_007 };
    const stray = on('10-02', [], { usage });
    stray.reply();
    const place = workspace(
      on('09-01', [3, 5, 4], { usage }),
      on('10-30', [7, 9], { model: 'claude-sonnet-5' }),
      stray,
    );
    const { factors, totals, previous } = place.json('cost');
    expect(sum(factors, ({ usd }) => usd)).toBeCloseTo(totals.cost_usd - previous.cost_usd, 9);
    expect(factors.at(-1)).toMatchObject({ name: 'turns_without_prompt', current: 1 });

    const printed = [...plain(place).matchAll(/Effect: (.*)/g)].map(([, amount]) =>
      Number(amount.replace(/[$.,]/g, '')),
    );
    expect(printed).toHaveLength(6);
    expect(sum(printed.slice(0, -1))).toBe(printed.at(-1));
  });

  test('names the largest part in the first sentence', () => {
    expect(plain(workspace(on('09-01', [2, 2]), on('10-30', [5, 5]))).split('\n')[0]).toBe(
      'October 2026 cost $250.00, up $150.00 (150%) from September, ' +
        'mainly because turns per prompt rose from 2.0 to 5.0 (+$150.00).',
    );
  });

  test('gives no percentage against a period with next to no work', () => {
    expect(plain(workspace(on('09-01', [1]), on('10-30', [12])))).toMatch(
      /^October 2026 cost \$300.00, up \$275.00 from/,
    );
  });

  test('calls no cause the main one if the others cancel it', () => {
    expect(plain(workspace(on('09-01', [6, 6]), on('10-30', [2, 2, 2, 2, 2, 1]))).split('\n')[0]).toMatch(
      /down \$25.00 \(8%\) from September. That is what is left of larger moves both ways: turns per prompt fell .*, although prompts rose/,
    );
  });

  test('gives an empty month to prompts', () => {
    const place = workspace(on('09-15', [2, 2]));
    expect(effects(place.json('cost'))).toEqual({ ...NO_EFFECT, prompts: 100 });
    expect(effects(place.json('cost', '--month', '2026-10'))).toEqual({ ...NO_EFFECT, prompts: -100 });
    expect(plain(place, '--month', '2026-10')).toContain('October 2026 has no turns, against $100.00 in September.');
    expect(plain(place, '--month', '2026-01')).toContain('January 2026 has no turns, and neither has December.');
  });
});

describe('the price per token', () => {
  const parts = ({ price_parts }) => Object.fromEntries(price_parts.map(({ name, usd }) => [name, +usd.toFixed(6)]));
  const NONE = { model_mix: 0, cache_hit_rate: 0, output_share: 0, list_price: 0, surcharges: 0 };
  const tokens = (input_tokens, cache_read_input_tokens, output_tokens = 0) => ({
    usage: { input_tokens, cache_read_input_tokens, output_tokens },
  });
  const cachedSonnet = { model: 'claude-sonnet-5-5', ...tokens(0, 1e8) };

  test.each([
    [
      'model_mix',
      25,
      {},
      { model: 'claude-fable-5' },
      'work moved from claude-opus-5 to the more expensive claude-fable-5',
    ],
    ['cache_hit_rate', 1.8, tokens(1e5, 9e5), tokens(5e5, 5e5), 'the cache hit rate fell from 90.0% to 50.0%'],
    [
      'output_share',
      2,
      tokens(9e5, 0, 1e5),
      tokens(8e5, 0, 2e5),
      'the share of tokens that were output rose from 10.0%',
    ],
    ['list_price', -10, cachedSonnet, cachedSonnet, 'the list price of claude-sonnet-5-5 fell'],
    ['surcharges', 25, {}, { usage: { ...DEAR, speed: 'fast' } }, 'surcharges (for fast mode'],
  ])('a change in %s goes to that part alone, and into the first sentence', (name, usd, before, after, words) => {
    const place = workspace(on('09-01', [1], before), on('10-30', [1], after));
    expect(parts(place.json('cost'))).toEqual({ ...NONE, [name]: usd });
    expect(plain(place).split('\n')[0]).toContain(`from September, mainly because ${words}`);
  });

  test('its parts add up to the factor when everything moves at once', () => {
    const report = workspace(
      on('09-01', [3, 2], tokens(4000, 90_000, 700)),
      on('09-02', [4], { ...cachedSonnet, ...tokens(100, 50_000, 300) }),
      on('10-29', [2], { ...cachedSonnet, ...tokens(9000, 20_000, 900) }),
      on('10-30', [5, 1, 1], {
        model: 'claude-fable-5',
        usage: { ...tokens(1, 2, 30_000).usage, inference_geo: 'us' },
      }),
    ).json('cost');
    expect(report.price_parts.filter(({ usd }) => usd === 0)).toEqual([]);
    expect(sum(report.price_parts, ({ usd }) => usd)).toBeCloseTo(report.factors[3].usd, 9);
  });

  test('a dearer model is named even when a cheap one gained more work, and when more prompts did more', () => {
    const place = workspace(
      on('09-01', [10], { model: 'claude-haiku-4-5' }),
      on('10-29', [10, 10, 10, 10, 10], { model: 'claude-3-5-haiku' }),
      on('10-30', [10], { model: 'claude-fable-5' }),
    );
    expect(plain(place)).toMatch(
      /because prompts rose .* Also, work moved from claude-haiku-4-5 to the more expensive claude-fable-5/,
    );
  });

  test('dollars are shown by kind of token', () => {
    const usage = {
      input_tokens: 1e6,
      output_tokens: 1e6,
      cache_read_input_tokens: 1e6,
      cache_creation_input_tokens: 1e6,
    };
    const place = workspace(on('10-30', [1], { usage: { ...usage, server_tool_use: { web_search_requests: 50 } } }));
    const dollars = { input_usd: 5, output_usd: 25, cache_read_usd: 0.5, cache_write_usd: 6.25, cost_usd: 37.25 };
    expect(place.json('cost').totals).toMatchObject(dollars);
    expect(place.sql('SELECT * FROM turns')).toMatchObject([dollars]);
    expect(plain(place)).toMatch(/Cache writes; Cost: \$6.25.*\n.*Web searches; Cost: \$0.50/);
  });
});

describe('the periods', () => {
  const spread = workspace(on('03-31', [1]), on('04-01', [2]), on('06-25', [4]), on('07-01', [8]), on('09-30', [16]));

  test.each([
    [['--quarter', '2026-Q3'], 'Q3 2026 cost $600.00, up $450.00 (300%) from Q2'],
    [['--since', '2026-07', '--until', '2026-09'], 'Q3 2026 cost $600.00, up $450.00 (300%) from Q2'],
    [['--since', '2026-07-01', '--until', '2026-07-31'], 'July 2026 cost $200.00, up $100.00 (100%) from June'],
    [
      ['--since', '2026-07-01', '--until', '2026-07-07'],
      '2026-07-01 to 2026-07-07 cost $200.00, up $100.00 (100%) from the period before (2026-06-24 to 2026-06-30)',
    ],
    [['--until', '2026-04-01'], '2026-03-31 to 2026-04-01 cost $75.00; the period before'],
    [['--since', '2026-06-26'], /^2026-06-26 to [\d-]+ has cost \$600.00 so far/],
  ])('%j is compared with as long a time before it', (args, opening) => {
    expect(plain(spread, ...args)).toMatch(opening);
  });

  test.each([[['--quarter', '2026-07']], [['--month', '2026-Q3']], [['--month', '2026-07', '--since', '2026-07']]])(
    '%j is bad usage',
    (args) => {
      expect(spread.attempt('cost', ...args)).toMatchObject({ status: 2, stdout: '' });
    },
  );

  test('months are cut in the time zone', () => {
    const place = workspace(on('09-01', [1]), sessionOf([1], { start: '2026-10-01T04:08:00Z', usage: DEAR }));
    const september = (...args) => place.json('cost', '--month', '2026-09', ...args).totals.cost_usd;
    expect([september(), september('--timezone', 'America/Los_Angeles')]).toEqual([25, 50]);
  });

  test.each([
    ['2026-11-10T12:00:00.000Z', '2026-10-10T11:00:00.000Z'],
    ['2026-10-31T12:00:00.000Z', '2026-09-30T22:00:00.000Z'],
  ])('at %s in Berlin, the month before is cut at %s', (now, cut) => {
    const months = monthsAround(now, 'Europe/Berlin', new Date(now));
    expect(months).toMatchObject({ inProgress: true, current: { end: now }, previous: { end: cut } });
  });

  test('a month in progress is compared with the same part of the one before', () => {
    const place = workspace(on('09-01', [1]), on('09-20', [8]), on('10-05', [2]));
    const clock = put(
      join(tempDir(), 'clock.cjs'),
      `Date = class extends Date { constructor(...time) { super(...(time.length ? time : ['2026-10-06T12:00Z'])); } };`,
    );
    const { stdout } = run(['cost', '--dir', place.dir, '--db', place.db, '--json'], { node: ['--require', clock] });
    const report = JSON.parse(stdout);
    expect(report).toMatchObject({ in_progress: true, previous: { to: '2026-09-06', cost_usd: 25 }, change_usd: 25 });
    expect(report.rows.map(({ day }) => day)).toEqual(['2026-09-01', '2026-09-20', '2026-10-05']);
  });

  test('data that does not cover both is warned of', () => {
    const weekly = ['09-01', '09-08', '09-15', '09-22', '09-29', '10-06', '10-13', '10-20', '10-28'];
    const warnings = (days) => workspace(...days.map((day) => on(day, [1]))).json('cost').warnings;
    expect(warnings(weekly)).toEqual([]);
    expect(warnings(weekly.slice(1, -1))).toEqual([
      expect.stringContaining('starts on 2026-09-08'),
      expect.stringContaining('ends on 2026-10-20'),
    ]);
    expect(warnings(weekly.toSpliced(2, 2))).toEqual([expect.stringContaining('from 2026-09-09 to 2026-09-28')]);
    expect(warnings(['09-01', '09-12', '10-15', '10-28'])).toEqual([
      expect.stringContaining('from 2026-09-13 to 2026-10-14, nor in 2 other gaps'),
    ]);
  });

  test('a month that is no date is bad usage', () => {
    expect(workspace(on('09-01', [1])).attempt('cost', '--month', '2026-13')).toMatchObject({ status: 2, stdout: '' });
  });
});

test('spend is broken down by project, model, branch, thread and session', () => {
  const site = on('10-30', [1], { project: '/work/site', branch: 'redesign' });
  site.subagent('Search', () => site.reply({ model: 'claude-haiku-4-5' }));
  const cached = on('10-29', [1], { usage: { input_tokens: 1e6, output_tokens: 0, cache_read_input_tokens: 3e6 } });
  const place = workspace(on('09-01', [4]), site, cached);
  const report = place.json('cost');
  expect(report.by_project).toMatchObject([
    { project: '/work/site', cost_usd: 80, previous_usd: 0 },
    { project: '/home/ann/shop', cost_usd: 6.5, change_usd: -93.5 },
  ]);
  expect(report.by_model).toMatchObject([{ cost_usd: 81.5 }, { model: 'claude-haiku-4-5', cost_usd: 5 }]);
  expect(report.by_branch.map(({ git_branch }) => git_branch)).toEqual(['redesign', 'main']);
  expect(report.by_thread).toMatchObject([{ thread: 'main' }, { thread: 'subagents', cost_usd: 30 }]);
  expect(report.dearest_sessions.map(({ session_id }) => session_id)).toEqual([site.id, cached.id]);
  expect(report.totals.cache_hit_rate).toBe(0.75);
  expect(place.json('cost', '--project', 'site').totals.cost_usd).toBe(80);
  expect(place.text('cost')).not.toMatch(/^.{81}/m);
  expect(place.text('cost', '--format', 'md')).toContain('| /work/site | $0.00 | $80.00 |');
  expect(place.text('cost', '--format', 'csv')).toMatch(/^day,cost_usd,.*\n2026-09-01,100,/);
});

test('worktrees roll up to their repository, and two projects never share a name', () => {
  const projects = ['/work/api/.claude/worktrees/1', '/work/api/.claude/worktrees/2', '/play/api'];
  const place = workspace(...projects.map((project) => on('10-30', [1], { project })));
  expect(place.json('cost').by_repository).toMatchObject([{ repository: '/work/api', cost_usd: 50 }, { cost_usd: 25 }]);
  expect(place.text('cost')).toMatch(/work\/api +\$50.00.*\n *play\/api +\$25.00/);
});

test('subagents whose transcripts are missing are warned of, with the tokens that they reported', () => {
  const session = on('10-30', [1]);
  session.subagent('Has a transcript', () => {});
  for (const agentId of ['a1', 'a2']) session.result(session.call('Agent', {}), { agentId, totalTokens: 42_000 });
  expect(workspace(session).json('cost').warnings).toContain(
    '2 subagents in October 2026 have no transcript, so their cost is left out. They reported 84k tokens. ' +
      'The real figure is higher, because a subagent reports only its last turn.',
  );
});

test('token counts that would overflow a sum, as an older archive may hold, end no report', () => {
  const session = on('10-30', [600, 600], { pace: 61_000 });
  const place = workspace(session);
  place.text('ingest');
  const db = new Database(place.db);
  const absurd = Number.MAX_SAFE_INTEGER;
  db.exec(`UPDATE fact_responses SET input = ${absurd}, output = ${absurd}, cache_read = ${absurd};
    UPDATE session_keys SET stale = 1`);
  db.close();
  expect(place.json('cost').totals.output_tokens).toBeGreaterThan(2 ** 63);
  for (const args of [[], ['inflation'], ['cost', '--by', 'model'], ['cost', '--by', 'tool']]) {
    expect(place.attempt(...args).status).toBe(0);
  }
});

describe('prices', () => {
  test('an unknown model is unpriced until the user prices it, and then so is stored history', () => {
    const place = workspace(on('09-01', [1]), on('10-30', [2], { model: 'claude-opus-9' }));
    expect(place.json('cost')).toMatchObject({
      totals: { cost_usd: null },
      unpriced: [{ model: 'claude-opus-9', turns: 2, tokens: 2_000_000 }],
    });
    expect(plain(place)).toContain('Model: claude-opus-9; Sep: $0.00; Oct: unpriced');

    const models = { 'claude-opus-9': { input: 1, output: 7, cache_read: 0 } };
    const prices = put(join(tempDir(), 'prices.json'), JSON.stringify({ models }));
    expect(place.json('cost', '--prices', prices, '--no-ingest').totals.cost_usd).toBe(14);
    expect(plain(place, '--prices', prices)).toContain('with the changes in your price file');
  });

  test('unpriced tokens do not pass for a fall in price', () => {
    const place = workspace(on('09-01', [2]), on('10-30', [2]), on('10-30', [9], { model: 'claude-opus-9' }));
    expect(effects(place.json('cost'))).toEqual(NO_EFFECT);
  });

  test("web searches are charged where a WebSearch result counts them, and a subagent's count of Greps is not", () => {
    const session = on('10-30', [0]);
    session.result(session.call('WebSearch', { query: 'kilns' }), { searchCount: 3 });
    session.result(session.call('WebSearch', { query: 'glazes' }), {});
    session.result(session.call('Agent', {}), { toolStats: { searchCount: 9 } });
    expect(workspace(session).values('SELECT web_searches, cost_usd FROM turns ORDER BY ts')).toEqual([
      [3, 25.03],
      [0, 25],
      [0, 25],
    ]);
  });

  test('an advisor is priced on its own model', () => {
    const advice = { type: 'advisor_message', model: 'claude-fable-5', ...DEAR };
    const place = workspace(on('10-30', [1], { usage: { ...DEAR, iterations: [advice] } }));
    expect(place.json('cost').by_model).toMatchObject([{ model: 'claude-fable-5', cost_usd: 50 }, { cost_usd: 25 }]);
  });

  test('the page says what its dollars are, and beside the total when output is a lower bound', () => {
    const session = on('10-30', [1]);
    expect(plain(workspace(session))).toMatch(/list prices of [\d-]+; subscribers do not pay them\. Days/);
    session.reply({ stop_reason: null, usage: { output_tokens: 1 } });
    const [headline, , warning] = plain(workspace(session)).split('\n');
    expect(headline).toContain('October 2026 cost at least $25.00');
    expect(warning).toContain('for 1 of 2 turns in October 2026. So that total is a lower bound.');
  });
});
