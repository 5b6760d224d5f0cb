// Kinds of record that transcript tools tend to miscount.
import { rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { archiveOf, workspace } from '../support/cli.js';
import { jsonl, put, Session } from '../support/session.js';
import { busySession, forkOf } from '../support/stories.js';

function begun(options) {
  const session = new Session('records', options);
  session.prompt();
  return session;
}

test('a response on three lines is one turn, with the largest output', () => {
  const session = begun();
  for (const output_tokens of [3, 159, 3]) session.reply({ id: 'msg_1', usage: { output_tokens } });
  expect(workspace(session).values('SELECT output_tokens, cache_read_tokens FROM turns')).toEqual([[159, 1000]]);
});

test('a response with no stop reason is counted, and its output is called a lower bound', () => {
  const session = begun();
  for (const _ of [1, 2]) session.reply({ id: 'msg_1', stop_reason: null, usage: { output_tokens: 1 } });
  const { values, text } = workspace(session);
  expect(values('SELECT output_tokens, output_is_lower_bound FROM turns')).toEqual([[1, 1]]);
  expect(text('cost', '--month', '2026-09', '--format', 'plain')).toContain('lower bound');
});

test('request ids do not split a message', () => {
  const session = begun();
  for (const requestId of [undefined, 'req_1', 'req_2']) session.reply({ id: 'msg_1' }).requestId = requestId;
  expect(workspace(session).values('SELECT count(*) FROM turns')).toEqual([1]);
});

test('shared history counts once, under the older session', () => {
  const parent = begun();
  parent.bash('ls');
  const fork = forkOf(parent, 'a fork');
  fork.prompt();
  fork.bash('pwd');
  const { values } = workspace(fork, parent);
  expect(values('SELECT command, session_id FROM tool_calls ORDER BY ts')).toEqual([
    ['ls', parent.id],
    ['pwd', fork.id],
  ]);
  expect(values('SELECT session_id FROM turns ORDER BY ts')).toEqual([parent.id, fork.id]);
  expect(values('SELECT session_id, forked_from FROM sessions ORDER BY started_at')).toEqual([
    [parent.id, null],
    [fork.id, parent.id],
  ]);
});

test('a record belongs to the session that it names, even if the fork went on first', () => {
  const parent = begun();
  parent.reply().session_id = parent.id;
  const fork = forkOf(parent, 'a fork');
  fork.prompt();
  parent.wait(3600).prompt();
  expect(workspace(fork, parent).values('SELECT session_id FROM turns')).toEqual([parent.id]);
});

test('every layout of subagent counts under the parent session and its prompt', () => {
  const session = new Session('layouts');
  const prompt = session.prompt();
  const agents = [1, 2, 3, 4, 5].map((n) => session.subagent(`Task ${n}`, () => session.bash(`echo ${n}`)));
  session.prompt();
  const take = (agent) => [session.agents.get(agent), session.agents.delete(agent)][0];
  const [workflow, beside, inline, nested] = agents.slice(1).map(take);
  session.records.push(...inline.map(({ agentId: _, ...record }) => record));
  for (const message of [...nested, ...workflow])
    session.add({ type: 'progress', data: { agentId: message.agentId, message } });
  const { files, values } = workspace(session);
  const folder = dirname(files[0]);
  put(join(folder, session.id, 'subagents/workflows/x', `agent-${agents[1]}.jsonl`), jsonl(workflow));
  put(join(folder, session.id, 'subagents/workflows/x/journal.jsonl'), 'not a transcript\n');
  put(join(folder, `agent-${agents[2]}.jsonl`), jsonl(beside));

  expect(values('SELECT session_id FROM sessions')).toEqual([session.id]);
  expect(values('SELECT prompt_id, count(*) FROM turns WHERE agent_id IS NOT NULL GROUP BY 1')).toEqual([[prompt, 10]]);
  expect(values("SELECT count(*) FROM tool_calls WHERE tool = 'Bash' AND outcome = 'ok'")).toEqual([5]);
  expect(values("SELECT source_file FROM tool_calls WHERE command = 'echo 2'")[0]).toContain('workflows');
  expect(values('SELECT (SELECT count(*) FROM prompts), count(*) FROM ingest_problems')).toEqual([[2, 0]]);
});

test('only what a person sent is a prompt', () => {
  const session = new Session('prompts');
  const say = (content, fields) => session.add({ type: 'user', message: { content }, ...fields });
  say([
    { type: 'text', text: '<ide_selection>x</ide_selection>' },
    { type: 'text', text: 'Explain this' },
  ]);
  say('<command-message>review</command-message><command-name>/review</command-name><command-args>12</command-args>');
  say('<bash-input>ls</bash-input>');
  for (const text of [
    '<bash-stdout>',
    '<local-command-stdout>',
    '<task-notification>',
    '[Request interrupted by user]',
  ])
    say(text);
  say('A caveat', { isMeta: true });
  session.reply({
    model: '<synthetic>',
    content: [{ type: 'tool_use', id: 'toolu_v', name: 'Bash', input: { command: 'pwd' } }],
  });
  const { values } = workspace(session);
  expect(values('SELECT kind, text FROM prompts ORDER BY ts')).toEqual([
    ['text', 'Explain this'],
    ['slash', '/review 12'],
    ['shell', 'ls'],
  ]);
  expect(values('SELECT tool, outcome FROM tool_calls ORDER BY ts')).toEqual([
    ['!', 'ok'],
    ['Bash', 'no-result'],
  ]);
  expect(values('SELECT count(*) FROM turns')).toEqual([0]);
});

test("days are cut in the user's time zone", () => {
  const session = begun({ start: '2026-09-10T04:08:00Z' });
  session.bash('echo x > a.txt');
  const { json } = workspace(session);
  const days = (zone) => json('edits', '--by', 'day', '--timezone', zone).rows.map((row) => row.group);
  expect([days('America/Los_Angeles'), days('UTC')]).toEqual([['2026-09-09'], ['2026-09-10']]);
});

test('one-hour writes, advisor iterations and unknown models are each priced as they should be', () => {
  const none = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0 };
  const session = begun({ usage: none });
  session.reply({ usage: { cache_creation_input_tokens: 1e5, cache_creation: { ephemeral_1h_input_tokens: 1e5 } } });
  const advice = { type: 'advisor_message', model: 'claude-opus-5', output_tokens: 1e5 };
  session.reply({
    model: 'claude-haiku-4-5',
    usage: { output_tokens: 1e5, iterations: [{ type: 'message', output_tokens: 1e5 }, advice] },
  });
  session.reply({ model: 'claude-unheard-of', usage: { output_tokens: 7 } });
  const { values, text } = workspace(session);
  expect(values('SELECT cost_usd FROM turns ORDER BY ts, is_advisor')).toEqual([1, 0.5, 2.5, null]);
  expect(text('cost', '--month', '2026-09')).toMatch(/unpriced/i);
});

test('half a surrogate pair and U+2028 are stored and printed', () => {
  const session = begun();
  session.bash('echo "\ud83d \u2028" > odd.txt');
  const { values, text } = workspace(session);
  expect(values('SELECT command FROM tool_calls')[0]).toMatch(/^echo "\ufffd+ \u2028" > odd.txt$/);
  expect(text('blame', 'odd.txt')).toContain('\\u2028');
});

test('a delta tracks a file that its snapshot lacks, even when it comes first', () => {
  const session = begun({ files: { 'a.txt': '1' } });
  session.edit('a.txt', '1', '2');
  session.records.reverse();
  expect(workspace(session).values('SELECT restorable FROM file_changes')).toEqual([1]);
});

test('parallel calls whose results have different parents are both kept', () => {
  const session = begun({ version: '2.1.247' });
  const calls = [session.call('Bash', { command: 'ls' }), session.call('Bash', { command: 'pwd' })];
  const [first, second] = session.records.slice(-2);
  session.result(calls[0], {}, { parentUuid: first.uuid });
  session.result(calls[1], {}, { parentUuid: second.uuid });
  const { values } = workspace(session);
  expect(values('SELECT outcome FROM tool_calls')).toEqual(['ok', 'ok']);
  expect(values('SELECT count(*) FROM rewinds')).toEqual([0]);
});

test('a call is completed when its result arrives', () => {
  const session = begun();
  const call = session.call('Bash', { command: 'sed -i s/absent/x/ a.txt' });
  const { dir, values } = workspace(session);
  const state = () => values('SELECT outcome, evidence FROM tool_calls JOIN file_changes USING (call_id)');
  expect(state()).toEqual([['no-result', 'possible']]);
  session.result(call);
  session.save(dir);
  // A sed that matches nothing exits with 0 too, so this is never "observed".
  expect(state()).toEqual([['ok', 'inferred']]);
});

test('a bad line and an unreadable file are named, and the rest is read', () => {
  const session = busySession();
  const { dir, files, attempt, values } = workspace(session);
  put(files[0], `${jsonl(session.records.slice(0, 2))}{"type": oops}\n${jsonl(session.records.slice(2))}`);
  const dangling = join(dir, 'projects', 'lost.jsonl');
  symlinkSync(join(dir, 'nowhere'), dangling);
  const { status, stderr } = attempt('ingest');
  expect([status, stderr]).toEqual([0, expect.stringContaining('Skipped 2 lines or files')]);
  expect(values('SELECT * FROM ingest_problems ORDER BY source_line')).toEqual([
    [dangling, null, expect.stringContaining('cannot be read: ENOENT')],
    [files[0], 3, 'not valid JSON'],
  ]);
  expect(values('SELECT count(*) FROM prompts')).toEqual([4]);

  rmSync(dangling);
  put(dangling, '');
  expect(values('SELECT source_line FROM ingest_problems')).toEqual([3]);
});

test.each([
  ['2.1.358', true, 'on'],
  ['2.1.358', false, 'off'],
  ['2.1.230', false, 'unknown'],
  ['2.0.50', false, 'off'],
])('on %s with the marker %s, Bash-first is %s', (version, bashFirst, expected) => {
  expect(
    archiveOf(workspace(begun({ version, bashFirst })).files[0]).values('SELECT bash_first FROM sessions'),
  ).toEqual([expected]);
});
