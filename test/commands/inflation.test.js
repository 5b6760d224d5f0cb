import { describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { DEAR, sessionOf, several } from './usage.js';

/** Sessions of two prompts that average `turns`, and differ a little from each other. */
const sessions = (count, turns, options) =>
  several(count, (index) => sessionOf([turns, turns + [-1, 1, 0][index % 3]], options));
const plain = (place, ...args) => place.text('inflation', '--format', 'plain', ...args);

describe('the comparison', () => {
  test('gives the ratio, its interval, the excess and what was left out', () => {
    const place = workspace(
      ...sessions(6, 4, { usage: DEAR }),
      ...sessions(6, 8, { usage: DEAR, bashFirst: true }),
      ...sessions(2, 30, { bashFirst: true, model: 'claude-haiku-4-5' }),
    );
    const report = place.json('inflation');
    const turns = report.metrics.turns_per_prompt;
    expect(turns).toMatchObject({ baseline: 4, treated: 8, ratio: 2 });
    expect(turns.low).toBeGreaterThan(1.5);
    expect(turns.high).toBeGreaterThan(2);
    expect(report.metrics.cost_per_prompt).toMatchObject({ baseline: 100, treated: 200 });
    expect(report.excess).toMatchObject({ turns: { estimate: 48 }, cost_usd: { estimate: 1200 } });
    expect(report.compared.treated).toEqual({ sessions: 6, prompts: 12 });
    expect(report.left_out.no_counterpart.treated).toEqual({ sessions: 2, prompts: 4 });
    expect(report.metrics.cache_read_per_prompt).toBeNull();
    expect(report.reason).toContain('Cache reads cannot be compared');
    expect(place.json('inflation')).toEqual(report);

    expect(plain(place)).toMatch(/^Bash-first sessions took 2.00x the turns per prompt of the others \(95% interval/);
    expect(plain(place)).toMatch(/an association.*API list prices/s);
    expect(place.text('inflation', '--format', 'csv')).toContain('\nturns_per_prompt,4,8,2,');
    expect(place.text('inflation')).not.toMatch(/^.{81}/m);
  });

  test('is not fooled by Bash-first gathering in a dear project', () => {
    const [cheap, dear] = [{ project: '/work/site' }, { project: '/work/engine' }];
    const place = workspace(
      ...sessions(9, 3, cheap),
      ...sessions(3, 3, { ...cheap, bashFirst: true }),
      ...sessions(3, 12, dear),
      ...sessions(9, 12, { ...dear, bashFirst: true }),
    );
    expect(place.json('inflation').metrics.turns_per_prompt.ratio).toBeCloseTo(1);
    expect(plain(place)).toContain('no clear difference');
  });

  test('compares worktrees of one repository with each other', () => {
    const inWorktree = (name, turns, bashFirst) =>
      sessionOf([turns], { project: `/work/site/.claude/worktrees/${name}`, bashFirst });
    const place = workspace(...several(10, (index) => inWorktree(index, index % 2 ? 6 : 3, index % 2 === 1)));
    expect(place.json('inflation')).toMatchObject({
      metrics: { turns_per_prompt: { ratio: 2 } },
      strata: [{ project: '/work/site' }],
    });
  });

  test("counts a subagent's turns under its prompt, and goes by the main thread's model", () => {
    const delegating = several(5, () => {
      const session = sessionOf([0], { bashFirst: true });
      session.subagent('Look around', () => several(4, () => session.reply({ model: 'claude-haiku-4-5' })));
      session.prompt('A prompt that got no answer');
      return session;
    });
    const { metrics } = workspace(...delegating, ...several(5, () => sessionOf([3]))).json('inflation');
    expect(metrics.turns_per_prompt).toMatchObject({ baseline: 3, treated: 6 });
  });

  test('with --before, cuts at the start of that day in the time zone', () => {
    const place = workspace(
      ...sessions(6, 4, { start: '2026-09-09T10:00:00Z' }),
      ...sessions(6, 6, { start: '2026-09-09T20:00:00Z' }),
    );
    const report = place.json('inflation', '--before', '2026-09-10', '--timezone', 'Asia/Tokyo');
    expect(report).toMatchObject({ basis: 'date', before: '2026-09-10' });
    expect(report.metrics.turns_per_prompt.ratio).toBe(1.5);
    expect(place.json('inflation', '--before', '2026-09-10').reason).toBe('There are no sessions from the date on.');
    expect(place.attempt('inflation', '--before', 'soon').status).toBe(2);
  });

  test('with no marker anywhere, goes by behaviour and says so', () => {
    const working = (reads, read) => () => {
      const session = sessionOf([0], { version: '2.1.100' });
      several(reads, (index) => read(session, `file${index}.js`));
      return session;
    };
    const byBash = working(6, (session, file) => session.bash(`cat ${file}`));
    const byTool = working(3, (session, file) => session.read(file));
    const place = workspace(...several(5, byBash), ...several(5, byTool), sessionOf([1]));
    const report = place.json('inflation');
    expect(report).toMatchObject({ basis: 'behaviour', left_out: { no_habit: { sessions: 1 } } });
    expect(report.metrics.turns_per_prompt.ratio).toBe(2);
    expect(plain(place)).toContain('No session records the Bash-first instruction');
  });

  test.each([
    ['few sessions', [4, {}], 'Too few sessions share a project and model: 6 with Bash-first and 4 without'],
    ['no shared model', [6, { model: 'claude-sonnet-5' }], 'No project and model has sessions both'],
    ['no baseline', [0, {}], 'There are no sessions without Bash-first'],
  ])('with %s, gives a reason and no ratio', (_, [count, options], reason) => {
    const place = workspace(...sessions(6, 8, { bashFirst: true }), ...sessions(count, 4, options));
    const report = place.json('inflation');
    expect(Object.values(report.metrics)).toEqual([null, null, null]);
    expect(report.reason).toContain(reason);
    expect(plain(place)).not.toMatch(/\dx/);
  });

  test('on an unpriced model, compares turns but not cost', () => {
    const model = 'claude-unheard-of';
    const place = workspace(...sessions(6, 4, { model }), ...sessions(6, 8, { model, bashFirst: true }));
    expect(place.json('inflation').metrics).toMatchObject({ turns_per_prompt: { ratio: 2 }, cost_per_prompt: null });
    expect(plain(place)).toContain('unpriced models, used by 24 prompts');
  });
});

describe('direct counts', () => {
  const files = { 'long.js': 'line\n'.repeat(500) };
  const slice = (from, file = 'long.js') => `sed -n '${from},${from + 9}p' ${file}`;
  const direct = (session) => workspace(session).json('inflation').direct;

  function together(session, ...commands) {
    const content = commands.map((command, index) => {
      return { type: 'tool_use', id: `toolu_${session.records.length}_${index}`, name: 'Bash', input: { command } };
    });
    session.reply({ content, stop_reason: 'tool_use' });
    for (const { id } of content) session.result(id, { stdout: '', stderr: '' });
  }

  test('turns that only read another slice are counted for Bash and for Read', () => {
    const session = new Session('slices', { files, usage: DEAR });
    session.prompt();
    for (const from of [1, 11, 21]) session.bash(slice(from));
    together(session, slice(31), slice(41));
    session.prompt();
    for (const offset of [1, 11]) session.read('long.js', { offset, limit: 10 });
    const { bash, read_tool } = direct(session).repeat_slices;
    expect(bash).toMatchObject({ slicing_turns: 4, turns: 3, tokens: 3_000_000, cost_usd: 75 });
    expect(bash.worst_files).toMatchObject([{ path: '/home/ann/shop/long.js', turns: 3 }]);
    expect(read_tool).toMatchObject({ slicing_turns: 2, turns: 1, cost_usd: 25 });
  });

  test('first slices, and turns that did something else too, are not', () => {
    const session = new Session('useful', { files });
    session.prompt();
    together(session, slice(1), slice(11));
    together(session, slice(21), 'npm test');
    together(session, slice(31), slice(1, 'other.js'));
    session.bash(`${slice(41)} && echo done > notes.txt`);
    session.bash('cat long.js');
    session.subagent('Read it afresh', () => session.bash(slice(51)));
    session.prompt();
    session.bash(slice(61));
    expect(direct(session).repeat_slices.bash).toMatchObject({ slicing_turns: 6, turns: 0, cost_usd: 0 });
  });

  test('the overview gives the same time for hangs, parts of a second included', () => {
    const session = new Session('hangs');
    session.prompt();
    several(4, () => session.bash('sort < a.txt; cat', { seconds: 1.5, result: { timedOutAfterMs: 2500 } }));
    const place = workspace(session);
    expect(plain(place)).toContain('lost 10 seconds');
    expect(place.text('--format', 'plain')).toContain('for 10 seconds');
  });

  test('hangs and rewound turns are counted', () => {
    const session = new Session('losses', { usage: DEAR });
    session.prompt();
    const timedOut = { seconds: 119, result: { timedOutAfterMs: 120_000, backgroundTaskId: 'b1' } };
    session.bash('cat <<EOF > a.txt\nx\nEOF\ngrep x', timedOut);
    session.bash('npm test', timedOut);
    const regretted = session.prompt();
    several(2, () => session.reply());
    session.rewind(regretted).prompt();
    session.reply();
    expect(direct(session)).toMatchObject({
      hangs: { calls: 1, seconds: 120 },
      rewound: { turns: 2, tokens: 2_000_000, cost_usd: 50 },
    });
  });
});

test('extra dollars are shown only when their interval lies on one side of 1x', () => {
  const page = (turnsOf) =>
    plain(
      workspace(
        ...several(6, () => sessionOf([4])),
        ...several(6, (index) => sessionOf([turnsOf(index)], { bashFirst: true })),
      ),
    );
  expect(page((index) => 8 + (index % 2))).toContain('Extra, in total');
  expect(page((index) => (index % 2 ? 1 : 9))).not.toContain('Extra, in total');
});
