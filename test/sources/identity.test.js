// Which records are the same one, whose they are, and who said them.
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { archiveOf, tempDir, workspace } from '../support/cli.js';
import { jsonl, put, Session, uuid } from '../support/session.js';
import { busySession, forkOf } from '../support/stories.js';

describe('behind a gateway', () => {
  test('responses that all have one id are counted one by one', () => {
    const session = new Session();
    session.prompt('First');
    session.reply({ id: 'chatcmpl-1', usage: { input_tokens: 10 } });
    session.reply({ id: 'chatcmpl-1', usage: { input_tokens: 20 } });
    session.prompt('Second');
    session.reply({ id: 'chatcmpl-1', usage: { input_tokens: 20 } });
    const { values } = workspace(session);
    expect(values('SELECT input_tokens FROM turns ORDER BY ts')).toEqual([10, 20, 20]);
    expect(values('SELECT count(DISTINCT turn_id) FROM turns')).toEqual([3]);
  });

  test('the lines of one response still count once, also when the first has no counts yet', () => {
    const session = new Session();
    session.prompt();
    const nothingYet = { input_tokens: 0, output_tokens: 0, cache_read_input_tokens: 0 };
    session.reply({ id: 'gen-7', usage: nothingYet, stop_reason: null });
    session.reply({ id: 'gen-7', usage: { output_tokens: 40 } });
    expect(workspace(session).values('SELECT input_tokens, output_tokens FROM turns')).toEqual([[5, 40]]);
  });

  test('unrelated sessions with the same short ids are no forks of each other', () => {
    const sessions = ['2026-09-01T10:00:00Z', '2026-09-02T10:00:00Z'].map((start) => {
      const session = new Session(start, { start });
      session.prompt();
      session.reply({ id: 'msg_1', content: [{ type: 'tool_use', id: 'call_0', name: 'Glob', input: {} }] });
      return session;
    });
    const { values } = workspace(...sessions);
    expect(values('SELECT forked_from FROM sessions')).toEqual([null, null]);
    expect(values('SELECT (SELECT count(*) FROM turns), (SELECT count(*) FROM tool_calls)')).toEqual([[2, 2]]);
  });

  test('calls that are numbered from 0 in each response keep their own results', () => {
    const session = new Session();
    session.prompt();
    for (const [command, error] of [['touch a'], ['make', 'Exit code 2'], ['rm b']]) {
      session.reply({ content: [{ type: 'tool_use', id: 'call_0', name: 'Bash', input: { command } }] });
      session.result('call_0', { stdout: '' }, { error });
    }
    expect(workspace(session).values('SELECT command, outcome FROM tool_calls ORDER BY ts')).toEqual([
      ['touch a', 'ok'],
      ['make', 'failed'],
      ['rm b', 'ok'],
    ]);
  });
});

describe('a fork', () => {
  const OWNERS = 'SELECT session_id, count(*) FROM prompts GROUP BY 1 ORDER BY 2 DESC';

  /** The fork goes on first, so time alone would take it for the original. */
  function forkThenResume(change) {
    const parent = new Session('parent');
    parent.prompt('One');
    parent.bash('cd src', { cwd: parent.path('src') });
    parent.prompt('Two');
    parent.bash('touch new.js');
    const fork = forkOf(parent, 'fork');
    change(fork.records, parent);
    fork.prompt('In the fork');
    parent.wait(3600).prompt('Back in the original');
    const { values } = workspace(parent, fork);
    expect(values(OWNERS)).toEqual([
      [parent.id, 3],
      [fork.id, 1],
    ]);
    expect(values('SELECT session_id, forked_from FROM sessions WHERE forked_from IS NOT NULL')).toEqual([
      [fork.id, parent.id],
    ]);
    expect(values('SELECT (SELECT count(*) FROM turns), (SELECT count(*) FROM tool_calls)')).toEqual([[2, 2]]);
    expect(values('SELECT path FROM file_changes')).toEqual(['/home/ann/shop/src/new.js']);
  }

  test('that names its origin owns none of its copies', () => {
    forkThenResume((records, parent) => {
      for (const record of records) record.forkedFrom = { sessionId: parent.id, messageUuid: record.uuid };
    });
  });

  test('that gave its copies new ids owns none of them', () => {
    forkThenResume((records, parent) => {
      for (const record of records.filter((each) => each.uuid)) {
        record.forkedFrom = { sessionId: parent.id, messageUuid: record.uuid };
        record.uuid = uuid(record.uuid);
        record.parentUuid &&= uuid(record.parentUuid);
      }
    });
  });

  test('that wrote one folder over all of its copies is told by that', () => {
    forkThenResume((records) => {
      for (const record of records) record.cwd = '/home/ann/shop';
    });
  });
});

test.each([
  ['a teammate', '<teammate-message teammate_id="tester" summary="All green">Done</teammate-message>', {}, 'tester'],
  [
    'a background task',
    '<task-notification><task-id>b1</task-id><summary>All green</summary></task-notification>',
    {},
    'task-notification',
  ],
  ['a schedule', 'Check the build', { origin: { kind: 'cron' } }, 'cron'],
])('a message from %s is no prompt, and the turns after it belong to the prompt before', (_, content, fields, name) => {
  const session = new Session();
  const prompt = session.prompt('Run the tests');
  session.reply();
  session.add({ type: 'user', message: { role: 'user', content }, ...fields });
  session.reply();
  const { values } = workspace(session);
  expect(values('SELECT text FROM prompts')).toEqual(['Run the tests']);
  expect(values('SELECT prompt_id FROM turns')).toEqual([prompt, prompt]);
  expect(values('SELECT kind, name FROM events')).toEqual([['agent-message', name]]);
});

test.each([
  ['Exit code 1\ncat: x: Permission denied', 'failed', 1, null],
  ["Exit code 3\nThe user doesn't want to proceed", 'failed', 3, null],
  ["The user doesn't want to proceed with this tool use.", 'not-run', null, 'user'],
  ['PreToolUse:Bash hook error: no', 'not-run', null, 'hook'],
  ['Permission to use Bash with command make has been denied.', 'not-run', null, 'permission'],
  ['<tool_use_error>Sibling tool call errored</tool_use_error>', 'not-run', null, 'claude-code'],
])('the error %j means %s', (error, ...expected) => {
  const session = new Session();
  session.prompt();
  session.bash('make', { error });
  expect(workspace(session).values('SELECT outcome, exit_code, refused_by FROM tool_calls')).toEqual([expected]);
});

test("Cowork's audit log adds nothing to the transcript beside it", () => {
  const session = busySession();
  const { dir, values } = workspace(session);
  const signed = session.records.map((record) => ({ ...record, sessionId: 'outer', _audit_timestamp: 'now' }));
  put(join(dir, 'projects/audit.jsonl'), jsonl(signed));
  expect(values('SELECT session_id FROM sessions')).toEqual([session.id]);
  expect(values('SELECT problem FROM ingest_problems')).toEqual([]);
});

describe('--dir with one transcript', () => {
  const SUBAGENT_CALLS = 'SELECT count(*) FROM tool_calls WHERE agent_id IS NOT NULL';

  test('finds its subagents, and no other session', () => {
    const { files } = workspace(busySession('named'), busySession('other'));
    const { values } = archiveOf(files[0]);
    expect([values('SELECT count(*) FROM sessions'), values(SUBAGENT_CALLS)]).toEqual([[1], [1]]);
  });

  test('finds those that older versions put among the sessions', () => {
    const dir = tempDir();
    for (const session of [busySession('named'), busySession('other')]) {
      put(join(dir, `${session.id}.jsonl`), jsonl(session.records));
      for (const [id, records] of session.agents) put(join(dir, `agent-${id}.jsonl`), jsonl(records));
    }
    const { values } = archiveOf(join(dir, `${uuid('named')}.jsonl`));
    expect([values('SELECT count(*) FROM sessions'), values(SUBAGENT_CALLS)]).toEqual([[1], [1]]);
  });
});

test('a count that no model could reach is a named problem, and the rest adds up', () => {
  const session = new Session();
  session.prompt();
  session.reply();
  for (let turn = 0; turn < 2000; turn++) session.reply({ usage: { input_tokens: Number.MAX_SAFE_INTEGER } });
  const { values, attempt } = workspace(session);
  expect(values('SELECT DISTINCT problem FROM ingest_problems')).toEqual(['"input_tokens" is over a billion']);
  expect(values('SELECT sum(input_tokens) FROM turns')).toEqual([5]);
  expect(attempt('cost', '--month', '2026-09').status).toBe(0);
});
