// On the default model a million tokens cost $0.50 to read, $6.25 to write for 5 minutes and $10 for an hour.
import { sum } from 'd3-array';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { DEAR, sessionOf, several } from './usage.js';

const cached = (read, write, more) => ({
  input_tokens: 0,
  output_tokens: 0,
  cache_read_input_tokens: read,
  cache_creation_input_tokens: write,
  ...more,
});
const forAnHour = (read, write) => cached(read, write, { cache_creation: { ephemeral_1h_input_tokens: write } });

/** A session whose first turn has put 100,000 tokens in the cache. */
function warm(usage = cached(0, 100_000), options = {}) {
  const session = sessionOf([0], options);
  session.reply({ usage });
  return session;
}

function turn(session, usage, message) {
  session.reply({ usage, ...message });
  return session;
}

function compacted(session) {
  session.add({ type: 'system', subtype: 'compact_boundary', compactMetadata: { trigger: 'auto' } });
  return session;
}

function returning(session, bytes, usage) {
  session.usage = usage;
  const id = session.call('Grep', { pattern: 'x' });
  session.add({
    type: 'user',
    message: { role: 'user', content: [{ type: 'tool_result', tool_use_id: id, content: 'x'.repeat(bytes) }] },
  });
  return session;
}

const savingsOf = (...sessions) =>
  Object.fromEntries(
    workspace(...sessions)
      .json('cost')
      .savings.map(({ name, usd }) => [name, Number(usd.toFixed(6))]),
  );

describe('cache rebuilds', () => {
  const again = cached(0, 101_000);
  const forked = warm();
  forked.subagent('Start afresh', () => forked.reply({ usage: again }));
  forked.records.findLast(({ type }) => type === 'assistant').message.usage = cached(100_000, 10);
  forked.agents.values().next().value.pop();
  const missed = (type) => ({ diagnostics: { cache_miss_reason: { type } } });
  const withEfforts = (session, ...efforts) => {
    const turns = session.records.filter(({ type }) => type === 'assistant');
    for (const [index, effort] of efforts.entries()) turns[index].effort = effort;
    return session;
  };
  const CASES = [
    ['a break of six minutes', turn(warm().wait(360), again), ['idle', 0.575]],
    ['a break of two hours', turn(warm(forAnHour(0, 100_000)).wait(7200), forAnHour(0, 101_000)), ['idle', 0.95]],
    ['a miss while the one-hour cache lived', turn(warm(forAnHour(0, 100_000)).wait(360), again), ['other', 0.575]],
    ['another model', turn(warm(), again, { model: 'claude-sonnet-5' }), ['model-switch', 0.23]],
    ['a compaction', turn(compacted(warm()), cached(10_000, 20_000)), ['compaction', 0.115]],
    ['new tools', turn(warm(), again, missed('tools_changed')), ['tools', 0.575]],
    ['a new system prompt', turn(warm(), again, missed('system_changed')), ['system', 0.575]],
    ['changed messages', turn(warm(), again, missed('messages_changed')), ['messages', 0.575]],
    ['a recorded change of model', turn(warm(), again, missed('model_changed')), ['model-switch', 0.575]],
    ['another effort', withEfforts(turn(warm(), again, missed('unavailable')), 'low', 'high'), ['setting', 0.575]],
    ['fast mode', turn(warm(), cached(50_000, 51_000, { speed: 'fast' })), ['setting', 0.575]],
    ['an effort that kept the cache', withEfforts(turn(warm(), cached(100_000, 10)), 'low', 'high'), null],
    ['a first turn', warm(), null],
    ['a large addition', turn(warm().wait(200), cached(100_000, 80_000)), null],
    ['a small miss', turn(warm(), cached(98_000, 3000)), null],
    ["a subagent's first turn", forked, null],
  ];
  const place = workspace(...CASES.map(([, session]) => session));

  test.each(CASES)('%s', (_, session, expected) => {
    const found = place.values(`SELECT cache_rebuild, round(rebuild_usd, 6) FROM turns
      WHERE session_id = '${session.id}' AND cache_rebuild IS NOT NULL`);
    expect(found).toEqual(expected ? [expected] : []);
  });

  test('are ranked by cause, each with its sessions and an action', () => {
    const [first] = place.json('cost').savings;
    expect(first).toMatchObject({ name: 'cache-idle', basis: 'measured', turns: 2, sessions: 2 });
    expect(first.usd).toBeCloseTo(1.525);
    expect(first.top_sessions.map(({ session_id }) => session_id)).toEqual([CASES[1][1].id, CASES[0][1].id]);
    expect(place.text('cost')).not.toMatch(/^.{81}/m);
    expect(place.json('query', 'cost-by-cache-rebuild', '--param', 'cause=other')).toMatchObject([
      { rebuild_usd: 0.575 },
    ]);
  });
});

describe('the advice on an expired cache', () => {
  const adviceFor = (session) => workspace(session).json('cost').savings[0];
  const afterBreaks = (session, seconds, usage = cached(0, 100_000)) => {
    several(3, () => turn(session.wait(seconds), usage));
    return session;
  };

  test('is the one-hour cache after short breaks, with what it saves beyond its dearer writes', () => {
    // Three rebuilds of $0.575, less $0.375 more for the first write.
    expect(adviceFor(afterBreaks(warm(), 600))).toMatchObject({
      action: expect.stringContaining('would have saved $1.35'),
      paste: '{ "promptCacheTtl": "1h" }',
    });
  });

  test("is the subagents' own setting if the breaks were theirs", () => {
    const session = sessionOf([0]);
    session.subagent('Wait for builds', () => afterBreaks(turn(session, cached(0, 100_000)), 600));
    expect(adviceFor(session).paste).toBe('{ "subagentPromptCacheTtl": "1h" }');
  });

  test.each([
    ['the breaks were longer', afterBreaks(warm(), 7200)],
    ['it is on already', afterBreaks(warm(forAnHour(0, 100_000)), 7200, forAnHour(0, 100_000))],
    ['its writes would cost more', turn(afterBreaks(warm(), 600), cached(100_000, 500_000))],
  ])('is not that if %s', (_, session) => {
    expect(adviceFor(session)).toMatchObject({ name: 'cache-idle', paste: '/compact' });
  });

  test('is left out if it comes to under 2% of the bill', () => {
    const page = workspace(afterBreaks(warm(), 7200), sessionOf([4], { usage: DEAR })).text('cost');
    expect(page).toContain('Cache expired during a break');
    expect(page).not.toContain('/compact');
  });
});

test.each([
  ['ToolSearch', 'ENABLE_TOOL_SEARCH'],
  ['Grep', '/mcp'],
])('the advice on a change of tools straight after %s is %s', (tool, advice) => {
  const session = warm(undefined, { usage: cached(100_000, 0) });
  session.result(session.call(tool, {}));
  turn(session, cached(0, 101_000), { diagnostics: { cache_miss_reason: { type: 'tools_changed' } } });
  expect(workspace(session).json('cost').savings).toMatchObject([{ paste: expect.stringContaining(advice) }]);
});

test('a long context counts only for its tokens above 200,000', () => {
  expect(savingsOf(turn(warm(cached(0, 300_000)), cached(300_000, 0)))).toEqual({ 'long-context': 0.05 });
});

describe('a large result', () => {
  // 20,000 tokens more than a result of ordinary size.
  const large = () => turn(returning(warm(), 90_000, cached(100_000, 0)), cached(100_000, 25_000));

  test('is priced for being written, and for each turn that read it until a compaction', () => {
    const session = large();
    several(3, () => turn(session, cached(125_000, 0)));
    turn(compacted(session), cached(125_000, 0));
    expect(savingsOf(session)).toEqual({ 'large-results': 0.125 + 3 * 0.01 });
  });

  test('costs nothing if the context did not grow', () => {
    expect(savingsOf(turn(returning(warm(), 90_000, cached(100_000, 0)), cached(100_000, 0)))).toEqual({});
  });

  test('is not counted again as part of a long context', () => {
    const session = returning(warm(cached(0, 190_000)), 90_000, cached(190_000, 0));
    turn(turn(session, cached(190_000, 20_000)), cached(210_000, 0));
    expect(savingsOf(session)).toEqual({ 'large-results': 0.135 });
  });
});

test('repeated slices, hangs and rewound work count their turns, and a turn that is two of them counts once', () => {
  const session = sessionOf([0], { usage: DEAR });
  const waste = () => {
    for (const range of ['1,9', '10,19', '20,29']) session.bash(`sed -n ${range}p long.js`);
    session.bash('sort < a.txt; cat', { seconds: 119, result: { timedOutAfterMs: 120_000 } });
  };
  waste();
  const regretted = session.prompt();
  waste();
  session.rewind(regretted).prompt();
  session.reply();
  expect(savingsOf(session)).toEqual({ rewound: 100, 'repeat-slices': 50, hangs: 25 });
});

test("a hook's change hides no repeated slice, and watching the end of a log is no saving", () => {
  const session = sessionOf([0], { usage: DEAR });
  session.bash('sed -n 1,9p long.js');
  const toolUseID = session.bash('sed -n 10,19p long.js');
  const hook = { type: 'hook_success', hookName: 'PostToolUse:Bash', toolUseID, command: 'date > stamp.txt' };
  session.add({ type: 'attachment', attachment: hook });
  several(2, () => session.bash('tail -5 build.log'));
  const place = workspace(session);
  expect(place.values("SELECT call_id FROM file_changes WHERE method LIKE '% hook'")).toEqual([toolUseID]);
  expect(place.json('inflation').direct.repeat_slices.bash.turns).toBe(2);
  expect(savingsOf(session)).toEqual({ 'repeat-slices': 25 });
});

test.each([
  ['an edit of the file', (session) => session.edit('long.js', 'a', 'b'), 0],
  ['sed on the file', (session) => session.bash('sed -i s/a/b/ long.js'), 0],
  ['a formatter', (session) => session.bash('npx prettier --write .'), 0],
  ['an edit of another file', (session) => session.write('other.js', 'b'), 1],
  ['a run of the tests', (session) => session.bash('npm test'), 1],
])('a second slice after %s counts as waste only if the file cannot have changed', (_, between, repeats) => {
  const session = sessionOf([0], { files: { 'long.js': 'a' } });
  session.bash('sed -n 1,9p long.js');
  between(session);
  session.bash('sed -n 5,19p long.js');
  expect(workspace(session).values('SELECT sum(is_repeat_slice) FROM turns')).toEqual([repeats]);
});

describe('working through Bash', () => {
  const plainWork = () => several(6, (index) => sessionOf([4, 3 + (index % 3)], { usage: DEAR }));

  test('counts what is left once the other savings are taken', () => {
    const bashFirst = several(6, (index) => {
      const session = sessionOf([8, 6 + (index % 3)], { usage: DEAR, bashFirst: true });
      for (const range of ['1,9', '10,19']) session.bash(`sed -n ${range}p long.js`);
      return session;
    });
    expect(savingsOf(...plainWork(), ...bashFirst)).toEqual({ 'bash-first': 1200, 'repeat-slices': 150 });
  });

  test('is still named when the other savings account for most of the difference', () => {
    const bashFirst = several(6, (index) => {
      const session = sessionOf([4, 3 + (index % 3)], { usage: DEAR, bashFirst: true });
      for (let line = 1; line <= 9; line++) session.bash(`sed -n ${line}p long.js`);
      return session;
    });
    // Of each session's nine extra turns, eight repeat a slice.
    expect(savingsOf(...plainWork(), ...bashFirst)).toEqual({ 'bash-first': 150, 'repeat-slices': 1200 });
  });

  test('counts nothing while the difference could be noise', () => {
    const bashFirst = several(6, (index) => sessionOf([index % 2 ? 1 : 9], { usage: DEAR, bashFirst: true }));
    expect(savingsOf(...plainWork(), ...bashFirst)).toEqual({});
  });
});

test("the next month's review says whether each one's share of the bill went down, even to nothing", () => {
  const idle = (start, times) => {
    const session = warm(undefined, { start });
    several(times, () => turn(session.wait(600), cached(0, 100_000)));
    return session;
  };
  const long = turn(warm(cached(0, 300_000)), cached(300_000, 0));
  const place = workspace(idle('2026-09-02T10:00:00Z', 4), long, idle('2026-10-30T10:00:00Z', 2));
  expect(place.json('cost').savings).toMatchObject([
    { name: 'cache-idle', usd: expect.closeTo(1.15), previous_usd: expect.closeTo(2.3), trend: 'up' },
    { name: 'long-context', usd: 0, trend: 'down' },
  ]);
  expect(place.text('cost', '--format', 'plain')).toContain(
    'Its share of the bill is up from 45% ($2.30) in September.',
  );
});

test('whatever a session did, no turn saves more than it cost, and the views agree', () => {
  const step = fc.record({
    usage: fc.tuple(fc.nat(400_000), fc.nat(300_000), fc.nat(50_000), fc.nat(2000)),
    does: fc.constantFrom('reply', 'slice', 'large', 'compact', 'rewind'),
    wait: fc.constantFrom(60, 400, 4000),
  });
  const sessions = fc.sample(fc.array(step, { minLength: 8, maxLength: 12 }), { seed: 7, numRuns: 25 }).map((steps) => {
    const session = sessionOf([]);
    let prompt = session.prompt();
    for (const { usage, does, wait } of steps) {
      const [read, write, input_tokens, output_tokens] = usage;
      session.wait(wait).usage = cached(read, write, { input_tokens, output_tokens });
      if (does === 'slice') session.bash('head -5 long.js');
      else if (does === 'large') returning(session, 60_000, session.usage);
      else session.reply();
      if (does === 'compact') compacted(session);
      if (does === 'rewind') prompt = session.rewind(prompt).prompt();
    }
    return session;
  });
  const place = workspace(...sessions);
  // The turns are over a minute apart, so each row of `spend` is one turn.
  expect(place.values('SELECT count(*) FROM spend WHERE turns > 1 OR saving_usd > cost_usd + 1e-9')).toEqual([0]);
  expect(place.values('SELECT count(DISTINCT name) FROM savings WHERE usd > 0')[0]).toBeGreaterThan(5);
  const [[byTurn, byMinute, saved]] = place.values(
    'SELECT (SELECT sum(cost_usd) FROM turns) AS a, sum(cost_usd), sum(saving_usd) FROM spend',
  );
  expect(byMinute).toBeCloseTo(byTurn, 6);
  expect(sum(place.json('cost').savings, ({ usd }) => usd)).toBeCloseTo(saved, 6);
});
