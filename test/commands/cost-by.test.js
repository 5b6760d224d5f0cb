import { sum } from 'd3-array';
import { expect, test } from 'vitest';
import { withoutHomes } from '../../src/commands/cost/folder-names.ts';
import { archiveOf, workspace } from '../support/cli.js';
import { DEAR, sessionOf } from './usage.js';

const on = (day, turns, options) => sessionOf(turns, { start: `2026-${day}T10:00:00Z`, usage: DEAR, ...options });

// Six turns of $25, and one of $5.
const busy = on('10-30', [0], { project: '/work/api/.claude/worktrees/1', branch: '=cmd()' });
const content = ['mcp__docs__search', 'mcp__docs__open'].map((name) => ({
  type: 'tool_use',
  id: name,
  name,
  input: {},
}));
busy.reply({ content, stop_reason: 'tool_use' });
for (const { id } of content) busy.result(id);
busy.subagent('Look around', () => busy.reply({ model: 'claude-haiku-4-5' }));
busy.records.findLast(({ type }) => type === 'assistant').message.content[0].input.subagent_type = 'Explore';
busy.result(busy.call('Skill', { skill: 'review' }));
busy.reply();
busy.prompt();
busy.reply();
const place = workspace(on('09-01', [1], { project: '/work/gone' }), busy, on('10-29', [1], { project: '/work/api' }));

test.each([
  ['repository', { '/work/api': 180, '/work/gone': 0 }],
  ['project', { '/work/api/.claude/worktrees/1': 155, '/work/api': 25, '/work/gone': 0 }],
  ['model', { 'claude-opus-5': 175, 'claude-haiku-4-5': 5 }],
  ['branch', { '=cmd()': 155, main: 25 }],
  ['agent', { '(main conversation)': 150, Explore: 30 }],
  ['skill', { '(no skill)': 155, review: 25 }],
  ['tool', { '(no tool)': 105, Agent: 25, Skill: 25, mcp__docs__search: 12.5, mcp__docs__open: 12.5 }],
])('--by %s shares out the whole bill', (by, expected) => {
  const { rows, totals, savings } = place.json('cost', '--by', by);
  expect(Object.fromEntries(rows.map((row) => [row.group, row.cost_usd]))).toEqual(expected);
  expect(sum(rows, (row) => row.cost_usd)).toBe(totals.cost_usd);
  expect(savings).toEqual([]);
  expect(place.text('cost', '--by', by)).not.toMatch(/^.{81}/m);
});

test('--by tool tells apart the turns to which a gateway gave one id', () => {
  const session = on('10-30', [0]);
  for (const [input_tokens, name] of [
    [1e6, 'Grep'],
    [2e6, 'Glob'],
  ]) {
    const content = [{ type: 'tool_use', id: name, name, input: {} }];
    session.reply({ id: 'chatcmpl-1', content, usage: { input_tokens, output_tokens: 0 }, stop_reason: 'tool_use' });
    session.result(name);
  }
  expect(workspace(session).json('cost', '--by', 'tool').rows).toMatchObject([
    { group: 'Glob', cost_usd: 10 },
    { group: 'Grep', cost_usd: 5 },
  ]);
});

test('--by machine and --machine follow the labels', () => {
  const [ann, bob] = [workspace(on('10-29', [1])), workspace(on('10-30', [3]))];
  ann.text('ingest', '--as', 'ann');
  archiveOf(bob.dir, ann.db).text('ingest', '--as', 'bob');
  const { rows } = ann.json('cost', '--by', 'machine');
  expect(rows).toMatchObject([
    { group: 'bob', cost_usd: 75, share: 0.75 },
    { group: 'ann', cost_usd: 25 },
  ]);
  expect(ann.json('cost', '--machine', 'bob').totals.cost_usd).toBe(75);
});

test('the CSV names the period, has no total row, and keeps a name from being a formula', () => {
  const lines = place.text('cost', '--by', 'branch', '--format', 'csv').trim().split('\n');
  expect(lines).toEqual([
    expect.stringMatching(/^group,cost_usd,charge_usd,share,.*,from,to$/),
    expect.stringMatching(/^'=cmd\(\),155,155,0.861111,.*,2026-10-01,2026-10-31$/),
    expect.stringMatching(/^main,25,25,/),
  ]);
});

test('the charges are whole cents that add up to the bill, and unpriced work is not charged as free', () => {
  const usage = { input_tokens: 0, output_tokens: 136 };
  const thirds = ['a', 'b', 'c'].map((branch) => on('10-30', [1], { branch, usage }));
  const unpriced = on('10-30', [1], { branch: 'd', model: 'claude-opus-9' });
  const { rows } = workspace(...thirds, unpriced).json('cost', '--by', 'branch');
  expect(rows.map((row) => row.charge_usd)).toEqual([0.01, 0, 0, null]);
});

test.each([
  ['cost-by-skill', { skill: 'review', turns: 1, cost_usd: 25 }],
  ['cost-by-subagent', { agent_type: 'Explore', sessions: 1, turns: 2, cost_usd: 30 }],
  ['cost-by-tool', { tool: 'mcp__docs', calls: 2, cost_usd: 25 }],
])('the query %s', (name, row) => expect(place.json('query', name)).toContainEqual(expect.objectContaining(row)));

test('a page to send names no home folder and no user, and still tells two projects apart', () => {
  const folders = ['/home/ann', '/home/ann/api', '/work/ann/api', '/Users/bob/shop', 'C:/Users/cy/shop'];
  expect(folders.map(withoutHomes(folders))).toEqual(['~', '~/api', 'ann/api', 'shop (1)', 'shop (2)']);
});

test('a chargeback file names no home folder', () => {
  expect(workspace(on('10-30', [1])).text('cost', '--by', 'project', '--format', 'csv')).toMatch(/\n~\/shop,25,/);
});
