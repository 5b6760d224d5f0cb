import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

const early = new Session('early', {
  files: { 'a.txt': 'abc' },
  start: '2026-08-30T23:00:00Z',
  version: '2.1.99',
  mode: 'default',
});
early.prompt();
early.edit('a.txt', 'a', 'x');
early.write('b.txt', 'b');
early.write('/tmp/scratch.txt', 'not in the project');
early.result(early.call('Edit', { file_path: early.path('a.txt') }), {}, { error: 'String to replace not found' });
early.result(early.call('Edit', { file_path: early.path('a.txt') }), { staged: true });
early.bash('sed -i s/a/b/ a.txt b.txt');
const late = new Session('late', {
  project: '/home/ann/blog',
  model: 'claude-sonnet-5',
  start: '2026-09-02T10:00:00Z',
});
late.prompt();
late.bash('cat > post.md <<END\nHi\nEND');
late.bash('rm draft.md');
late.bash('prettier --write post.md');
late.bash('head -3 post.md; tail -3 post.md');
const { json, text, values, attempt } = workspace(early, late);

test('counts calls, and keeps file operations and tooling beside the ratio', () => {
  expect(json('edits').totals).toEqual({
    ratio: 0.5,
    bash_edits: 2,
    tool_edits: 2,
    file_ops: 1,
    tooling: 1,
    bash_calls: 5,
    partial_reads: 1,
    guard_off: 1,
    guard_off_share: 0.2,
    methods: { heredoc: 1, sed: 1 },
  });
  expect(text('edits')).toMatch(/^50% of edits went through Bash \(2 of 4\)/);
});

test('the overview says when its total covers more months than its table', () => {
  const sessions = ['05', '06', '07', '08'].map((month) => {
    const session = new Session(`month-${month}`, { start: `2026-${month}-10T10:00:00Z` });
    session.prompt();
    session.write('a.txt', 'a');
    return session;
  });
  expect(workspace(...sessions).text()).toContain('The total includes 1 earlier month');
});

test('the counts by minute agree with the calls and the findings', () => {
  const sql = `SELECT sum(bash_edits), (SELECT count(*) FROM findings WHERE rule = 'bash-edit'),
    (SELECT count(*) FROM tool_calls WHERE counts_as = 'bash-edit') FROM call_counts`;
  expect(values(sql)).toEqual([[2, 2, 2]]);
});

test.each([
  ['day', '2026-08-30', '2026-09-02'],
  ['week', '2026-08-24', '2026-08-31'],
  ['month', '2026-08', '2026-09'],
  ['project', '/home/ann/shop', '/home/ann/blog'],
  ['model', 'claude-opus-5', 'claude-sonnet-5'],
  ['version', '2.1.99', '2.1.358'],
  ['mode', 'default', 'bypassPermissions'],
])('by %s', (by, first, second) => {
  expect(json('edits', '--by', by).rows.map((row) => [row.group, row.ratio])).toEqual([
    [first, 1 / 3],
    [second, 1],
  ]);
});

test.each([
  [['--since', '2026-08-31'], 0],
  [['--since', '2026-08-31', '--timezone', 'Asia/Tokyo'], 2],
  [['--until', '2026-08-30'], 2],
  [['--project', 'blog'], 0],
  [['--project', 'SHO'], 2],
  [['--project', '/home/ann'], 2],
  [['--session', early.id.slice(0, 4)], 2],
  [['--session', 'last'], 0],
])('%j leaves %i tool edits', (filter, toolEdits) => {
  expect(json('edits', ...filter).totals.tool_edits).toBe(toolEdits);
});

test('an empty result says why, and an unknown project lists the known ones', () => {
  expect(text('edits', '--since', '2027-01')).toContain('--since');
  expect(attempt('edits', '--project', 'nope')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('/home/ann/blog'),
  });
});
