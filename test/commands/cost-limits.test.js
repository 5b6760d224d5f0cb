import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { DEAR, sessionOf } from './usage.js';

/** Its first turn is at the time given. */
const at = (time, turns, options) =>
  sessionOf(turns, { start: new Date(Date.parse(`2026-${time}Z`) - 2000).toISOString(), usage: DEAR, ...options });

function refused(session, text, error = 'rate_limit') {
  const record = session.reply({ model: '<synthetic>', content: [{ type: 'text', text }] });
  Object.assign(record, { isApiErrorMessage: true, error });
  return session;
}

const SESSION_LIMIT = "You've hit your session limit · resets 8pm (UTC)";

const regretted = at('10-01T15:30:00', []);
const prompt = regretted.prompt('Rename the secret launch');
regretted.reply();
regretted.rewind(prompt).prompt();
regretted.reply();
const small = at('10-01T16:00:00', [1], { model: 'claude-haiku-4-5', project: '/work/site', entrypoint: 'sdk-ts' });
const place = workspace(
  at('09-30T22:00:00', [1]),
  at('10-01T02:59:59', [2]),
  at('10-01T14:00:00', [1]),
  regretted,
  refused(refused(small, SESSION_LIMIT).wait(600), SESSION_LIMIT),
  refused(at('10-02T09:00:00', [1]), 'API Error: 429 The rate limit of the server was reached'),
  refused(at('10-03T09:00:00', [1]), "You've hit your weekly limit · resets Oct 5, 3pm (UTC)"),
);
const costs = (...args) => place.json('cost', '--by', ...args).rows.map((row) => [row.group, row.cost_usd]);

test('a window opens with the first turn after the last one ended, also across the start of the month', () => {
  expect(costs('window')).toEqual([
    ['2026-09-30 22:00', 25],
    ['2026-10-01 03:00', 25],
    ['2026-10-01 14:00', 80],
    ['2026-10-02 09:00', 25],
    ['2026-10-03 09:00', 25],
  ]);
  expect(costs('window', '--project', 'site', '--timezone', 'Asia/Kolkata')).toEqual([['2026-10-01 19:30', 5]]);
});

test('days, entrypoints and sessions share out the same bill', () => {
  expect(costs('day')).toEqual([
    ['2026-10-01', 130],
    ['2026-10-02', 25],
    ['2026-10-03', 25],
  ]);
  expect(costs('entrypoint')).toEqual([
    ['cli', 175],
    ['sdk-ts', 5],
  ]);
  expect(costs('session').map(([, usd]) => usd)).toEqual([50, 50, 25, 25, 25, 5]);
  for (const by of ['day', 'session', 'window']) expect(place.text('cost', '--by', by)).not.toMatch(/^.{81}/m);
});

test('each limit is told once, with the sessions, models and avoidable costs that filled it', () => {
  expect(place.json('cost').limits).toMatchObject([
    {
      limit: 'session',
      ts: '2026-10-01T16:00:01.000Z',
      since: '2026-10-01T14:00:00.000Z',
      cost_usd: 80,
      top_sessions: [{ session_id: regretted.id, title: 'Rename the secret launch', cost_usd: 50 }, {}, {}],
      models: [{ model: 'claude-opus-5', cost_usd: 75 }, { cost_usd: 5 }],
      savings: [{ name: 'rewound', usd: 25 }],
    },
    { limit: 'weekly', cost_usd: 205 },
  ]);
  expect(place.text('cost', '--format', 'plain')).toMatch(
    /Session limit, hit at 2026-10-01 16:00\s+In its five-hour window, from 2026-10-01 14:00 until then, 4 turns cost \$80.00/,
  );
  expect(place.json('cost', '--month', '2026-09').limits).toEqual([]);
});

test.each([
  ["You've hit your monthly spend limit.", 'monthly'],
  ["You've hit your Opus limit · resets 3pm (UTC)", 'weekly'],
  ["You've hit your limit · resets Oct 5, 3pm (UTC)", 'weekly'],
  ["You've hit your limit · resets 3pm (UTC)", 'unnamed'],
  ['5-hour limit reached ∙ resets 3pm', 'session'],
  ['Context limit reached · /compact or /clear to continue', undefined],
])('"%s" tells of the limit %s', (message, limit) => {
  expect(workspace(refused(at('10-01T09:00:00', [1]), message)).json('cost').limits[0]?.limit).toBe(limit);
});

test("titles are in the user's own report, and in neither the page to send nor the chargeback file", () => {
  for (const args of [[], ['--by', 'session'], ['--by', 'window']]) {
    expect(place.text('cost', ...args, '--format', 'plain')).toContain('Rename the secret launch');
    for (const format of ['html', 'csv'])
      expect(place.text('cost', ...args, '--format', format)).not.toContain('launch');
  }
});
