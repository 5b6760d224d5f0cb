// A small team's histories and exports, for the tests of both engines.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { archiveOf, ROOT, run, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { busySession, forkOf } from '../support/stories.js';

/** A turn with this usage costs $25. */
export const DEAR = { input_tokens: 0, output_tokens: 1_000_000, cache_read_input_tokens: 0 };

export function dearSession(name, turns, options = {}) {
  const session = new Session(name, { start: '2026-11-10T10:00:00Z', usage: DEAR, checkpoints: false, ...options });
  return withPrompt(session, turns);
}

export function withPrompt(session, turns) {
  session.prompt('Go on');
  for (let turn = 0; turn < turns; turn++) session.reply();
  return session;
}

export function exportAs(machine, folder, ...sessions) {
  const archive = workspace(...sessions);
  archive.text('export', folder, '--as', machine);
  return archive;
}

export const team = (source, ...args) => run(['team', source, ...args]);

export function teamJson(source, ...args) {
  const { status, stdout, stderr } = team(source, ...args, '--json');
  if (status !== 0) throw new Error(`team exited with ${status}: ${stderr}`);
  return JSON.parse(stdout);
}

/**
 * Exports three machines whose histories overlap, and returns the folder with one SQLite archive of all that they hold.
 * Ann has the samples. Bob has a session that Cy took further, and one that Cy forked.
 */
export function exportOverlappingTeam() {
  const folder = tempDir();
  const samples = join(tempDir(), 'samples');
  cpSync(join(ROOT, 'samples'), samples, { recursive: true });
  archiveOf(samples).text('export', folder, '--as', 'ann@laptop');

  const shared = dearSession('shared', 2);
  const parent = dearSession('parent', 1, { start: '2026-10-31T23:30:00Z' });
  const delegating = dearSession('delegating', 1);
  const call = delegating.call('Agent', { subagent_type: 'Explore', description: 'Look around' });
  delegating.result(call, { status: 'completed', agentId: 'a0123456789abcdef', totalTokens: 4000 });
  const bobsOwn = [
    parent,
    delegating,
    busySession('busy', { start: '2026-11-03T09:00:00Z', bashFirst: true }),
    dearSession('unpriced', 3, { model: 'house-model' }),
  ];
  exportAs('bob@desk', folder, shared, ...bobsOwn);
  const fork = withPrompt(forkOf(parent, 'fork', { start: '2026-11-02T10:00:00Z', usage: DEAR }), 4);
  exportAs("cy's 机器", folder, withPrompt(shared, 1), fork);

  for (const session of [shared, fork, ...bobsOwn]) session.save(samples);
  return { folder, everything: archiveOf(samples) };
}

export const priceFile = (prices) => put(join(tempDir(), 'prices.json'), JSON.stringify(prices));

/** It changes some rates and not others, and prices a model that no machine had a price for. */
export const TEAM_PRICES = {
  web_search: 0.5,
  models: {
    'claude-opus-5': { output: 20, cache_write_1h: 7, fast: 3 },
    'claude-sonnet-4-5': { input: 2 },
    'house-model': { input: 1, output: 2, cache_read: 0.1 },
  },
};

/** Exports two machines with every kind of surcharge, of which Bob's has a discount of its own. */
export function exportMixedPrices() {
  const usage = {
    input_tokens: 1000,
    output_tokens: 2000,
    cache_read_input_tokens: 30_000,
    cache_creation_input_tokens: 4000,
    cache_creation: { ephemeral_5m_input_tokens: 1000, ephemeral_1h_input_tokens: 3000 },
  };
  const sessionsOf = (who) => [
    ...[
      ['claude-opus-5', {}],
      ['claude-opus-5', { speed: 'fast' }],
      ['claude-opus-5', { inference_geo: 'us', server_tool_use: { web_search_requests: 2 } }],
      ['claude-sonnet-4-5', { cache_read_input_tokens: 195_001 }],
      ['claude-sonnet-4-5', { cache_read_input_tokens: 195_000 }],
      ['house-model', {}],
    ].map(([model, more], index) => dearSession(`${who} ${index}`, 2, { model, usage: { ...usage, ...more } })),
    busySession(`${who} busy`, { start: '2026-11-03T09:00:00Z', model: 'claude-opus-5' }),
  ];
  const [folder, anns, bobs] = [tempDir(), sessionsOf('ann'), sessionsOf('bob')];
  exportAs('ann', folder, ...anns);
  const discount = priceFile({ models: { 'claude-opus-5': { input: 4, output: 20, cache_read: 0.4 } } });
  workspace(...bobs).text('export', folder, '--as', 'bob', '--prices', discount);
  return { folder, everything: workspace(...anns, ...bobs) };
}

/** Matches `value` to a millionth. Sums of floating-point numbers depend on their order, which engines choose. */
export function nearly(value) {
  if (typeof value === 'number') return expect.closeTo(value, 6);
  if (Array.isArray(value)) return value.map(nearly);
  if (value === null || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, nearly(inner)]));
}

/** Holds the review of `source` to what `cost`, `edits` and `rewinds` say of the one archive. */
export function expectSameAsSqlite(source, everything, ...options) {
  const review = teamJson(source, ...options);
  const single = everything.json('cost', ...options);
  expect(single.totals.cost_usd).toBeGreaterThan(100);
  expect(single.savings.length).toBeGreaterThan(1);
  // An export holds no titles, nor what fits the advice to one machine's breaks.
  single.savings = single.savings.map(({ action, paste, top_sessions, ...figures }) => ({
    ...figures,
    top_sessions: top_sessions.map(({ title, ...top }) => top),
  }));
  for (const key of [
    'totals',
    'previous',
    'factors',
    'price_parts',
    'savings',
    'change_usd',
    'missing_subagents',
    'warnings',
  ])
    expect({ [key]: review[key] }).toMatchObject({ [key]: nearly(single[key]) });

  const zone = options.includes('--timezone') ? options.slice(options.indexOf('--timezone')) : [];
  const days = ['--since', review.totals.from, '--until', review.totals.to, ...zone];
  const { bash_edits, tool_edits } = everything.json('edits', ...days).totals;
  const verdicts = everything.json('rewinds', ...days).rows.map((row) => row.verdict);
  expect(review.totals).toMatchObject({
    bash_edits,
    tool_edits,
    rewinds: verdicts.length,
    unsafe_rewinds: verdicts.filter((verdict) => verdict === 'unsafe').length,
  });
  return review;
}

/** Runs unchanged on SQLite, DuckDB and Trino. */
export const PORTABLE_QUERY = `SELECT model, count(*) AS turns, sum(output_tokens) AS output, sum(cost_usd) AS usd
  FROM turns WHERE ts >= '2026-11' GROUP BY 1 ORDER BY 1;`;
