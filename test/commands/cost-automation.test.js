import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { DEAR, dailyWork, sessionOf, several } from './usage.js';

const on = (day, turns, options) => sessionOf(turns, { start: `2026-${day}T10:00:00Z`, usage: DEAR, ...options });
const HEADLESS = { entrypoint: 'sdk-cli' };
const levels = ({ factors }) =>
  Object.fromEntries(factors.map(({ name, previous, current, usd }) => [name, [previous, current, usd]]));

function inTeam(session, agentName) {
  for (const record of session.records) Object.assign(record, { teamName: 'launch', agentName });
  return session;
}

const member = on('10-30', []);
member.prompt('<teammate-message teammate_id="team-lead">Test the cart</teammate-message>');
several(3, () => member.reply());
const mixed = workspace(
  on('09-01', [4, 4]),
  inTeam(on('10-30', [4, 4]), 'team-lead'),
  on('10-30', [1, 1, 1, 1, 1], HEADLESS),
  inTeam(member, 'tester'),
);

test("programs and agent teams get a factor each, and leave people's turns per prompt alone", () => {
  const report = mixed.json('cost');
  expect(levels(report)).toMatchObject({
    prompts: [2, 2, 0],
    turns_per_prompt: [4, 4, 0],
    programs: [0, 5, 125],
    agent_teams: [0, 3, 75],
    turns_without_prompt: [0, 0, 0],
  });
  expect(sum(report.factors, ({ usd }) => usd)).toBe(report.change_usd);
  expect(report.rows.at(-1)).toMatchObject({ turns: 16, prompts: 2, turns_per_prompt: 4 });
  expect(report.by_started_by.map((row) => [row.started_by, row.turns_per_prompt])).toEqual([
    ['person', 4],
    ['program', 1],
    ['teammate', null],
  ]);
  expect(mixed.text('cost')).not.toMatch(/^.{81}/m);
});

test('the members of an agent team are named, and its lead is the main conversation', () => {
  expect(mixed.json('cost').by_thread).toMatchObject([{ thread: 'main' }, { thread: 'teammates', cost_usd: 75 }]);
  expect(mixed.json('cost', '--by', 'agent').rows).toMatchObject([
    { group: '(main conversation)', cost_usd: 325 },
    { group: 'tester (agent team)', cost_usd: 75 },
  ]);
});

test("with no person's prompt, the factors describe the programs'", () => {
  const report = workspace(on('09-01', [2], HEADLESS), on('10-30', [4], HEADLESS)).json('cost');
  expect(report.prompts_by).toBe('program');
  expect(levels(report).turns_per_prompt).toEqual([2, 4, expect.closeTo(50)]);
});

test("inflation leaves programs' prompts out, and says so", () => {
  const place = workspace(
    ...several(5, () => sessionOf([3])),
    ...several(5, () => sessionOf([6], { bashFirst: true })),
    sessionOf(Array(20).fill(1), { bashFirst: true, ...HEADLESS }),
  );
  expect(place.json('inflation').metrics.turns_per_prompt.ratio).toBe(2);
  expect(place.text('inflation', '--format', 'plain')).toContain(
    'a program or an agent team: 20 prompts in 1 session.',
  );
});

test('a program that starts work is no shift', () => {
  const nightly = dailyWork({ days: 20, shiftOn: 0, ...HEADLESS }).slice(20);
  expect(workspace(...dailyWork({ days: 20 }), ...nightly).json('cost').shifts).toEqual([]);
});
