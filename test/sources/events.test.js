import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { jsonl, put, Session } from '../support/session.js';
import { forkOf } from '../support/stories.js';

const attach = (session, attachment) => session.add({ type: 'attachment', attachment });
const says = (session, content) => session.add({ type: 'user', message: { role: 'user', content } });

test.each([
  [
    ['queued-message', null, 'and drop the cache'],
    (session) => attach(session, { type: 'queued_command', prompt: 'and drop the cache' }),
  ],
  [
    ['compaction', 'manual', '91000 tokens before'],
    (session) =>
      session.add({
        type: 'system',
        subtype: 'compact_boundary',
        compactMetadata: { trigger: 'manual', preTokens: 91_000 },
      }),
  ],
  [
    ['api-error', '429', 'Slow down'],
    (session) =>
      session.add({
        type: 'system',
        subtype: 'api_error',
        error: { status: 429, error: { error: { message: 'Slow down' } } },
      }),
  ],
  [
    ['hook', 'Stop', 'lint.sh'],
    (session) => session.add({ type: 'system', subtype: 'stop_hook_summary', hookInfos: [{ command: 'lint.sh' }] }),
  ],
  [['interrupt', null, null], (session) => says(session, '[Request interrupted by user]')],
  [
    ['instructions-loaded', '/home/ann/shop/api/CLAUDE.md', null],
    (session) => attach(session, { type: 'nested_memory', path: session.path('api/CLAUDE.md'), content: {} }),
  ],
])('%j is listed with its prompt and its record', (expected, happen) => {
  const session = new Session();
  const prompt = session.prompt();
  happen(session);
  const { files, values } = workspace(session);
  expect(values('SELECT kind, name, detail, prompt_id, source_file, source_line FROM events')).toEqual([
    [...expected, prompt, files[0], session.records.length],
  ]);
});

test('a change of mode or branch is an event, with what it was before', () => {
  const session = new Session('one', { mode: 'default' });
  session.prompt();
  Object.assign(session, { mode: 'plan', branch: 'fix' }).prompt();
  session.prompt();
  expect(workspace(session).values('SELECT kind, name, detail FROM events ORDER BY kind')).toEqual([
    ['branch-change', 'fix', 'main'],
    ['mode-change', 'plan', 'default'],
  ]);
});

test('one run of a hook is one event, however many records tell of it', () => {
  const session = new Session();
  session.prompt();
  const call = session.bash('ls');
  const hook = { hookName: 'PostToolUse:Bash', command: 'audit.sh' };
  session.add({ type: 'progress', toolUseID: call, data: { type: 'hook_progress', ...hook } });
  attach(session, { type: 'hook_non_blocking_error', toolUseID: call, ...hook });
  expect(workspace(session).values('SELECT call_id, detail, status FROM events')).toEqual([
    [call, 'audit.sh', 'failed'],
  ]);
});

test("a fork's copy of an event does not count again", () => {
  const parent = new Session('parent');
  parent.prompt();
  says(parent, '[Request interrupted by user]');
  const fork = forkOf(parent, 'fork');
  fork.prompt();
  expect(workspace(parent, fork).values('SELECT session_id FROM events')).toEqual([parent.id]);
});

test('a subagent is listed whether or not its transcript is there', () => {
  const session = new Session();
  session.prompt();
  const kept = session.subagent('Find the bug', () => session.read('a.txt'));
  const lost = session.subagent('Write the fix', () => session.read('a.txt'));
  session.records.at(-1).toolUseResult.totalTokens = 4200;
  const { files, values } = workspace(session);
  const folder = join(files[0].replace(/\.jsonl$/, ''), 'subagents');
  put(join(folder, `agent-${kept}.meta.json`), '{"agentType": "Explore"}');
  rmSync(join(folder, `agent-${lost}.jsonl`));
  expect(
    values('SELECT agent_id, agent_type, description, has_transcript, reported_tokens FROM agents ORDER BY spawned_at'),
  ).toEqual([
    [kept, 'Explore', 'Find the bug', 1, null],
    [lost, 'general-purpose', 'Write the fix', 0, 4200],
  ]);
});

test("the calls of a turn share its cost, and each has its subject and its result's size", () => {
  const session = new Session();
  session.prompt();
  const content = [
    { type: 'tool_use', id: 'toolu_fetch', name: 'WebFetch', input: { url: 'https://example.com/' } },
    { type: 'tool_use', id: 'toolu_list', name: 'Bash', input: { command: 'ls', description: 'List files' } },
  ];
  session.reply({ content });
  session.result('toolu_fetch', {}, { output: 'née' });
  session.result('toolu_list', { stdout: 'a' }, { output: 'a' });
  const { values } = workspace(session);
  const [[cost, context]] = values('SELECT cost_usd, context_tokens FROM turns');
  expect(context).toBe(1005);
  expect(values('SELECT subject, description, result_bytes, cost_usd FROM tool_calls ORDER BY call_id')).toEqual([
    ['https://example.com/', null, 4, cost / 2],
    [null, 'List files', 1, cost / 2],
  ]);
});

test('hooks that only started are listed for each of their calls, however the file arrives', () => {
  const session = new Session();
  const prompt = session.prompt();
  const { dir, values } = workspace(session);
  const HOOKS = "SELECT call_id, prompt_id, name, detail, status FROM events WHERE kind = 'hook' ORDER BY ts, detail";
  const expected = [];
  for (let round = 0; round < 3; round++) {
    const call = session.bash('ls');
    for (const command of ['a.sh', 'b.sh']) {
      const data = { type: 'hook_progress', hookName: 'PostToolUse:Bash', command };
      session.add({ type: 'progress', toolUseID: call, data });
      expected.push([call, prompt, data.hookName, command, 'started']);
    }
    session.save(dir);
    expect(values(HOOKS)).toEqual(expected);
  }
  put(join(dir, 'projects/copy.jsonl'), jsonl(session.records.slice(5)));
  expect(values(HOOKS)).toEqual(expected);
});
