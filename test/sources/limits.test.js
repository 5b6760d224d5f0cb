import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { run, workspace } from '../support/cli.js';
import { jsonl, Session } from '../support/session.js';

const MB = 1024 * 1024;

/** Three calls, of which the second has `stdout` as its output. */
function around(stdout) {
  const session = new Session('limits');
  session.prompt();
  session.bash('echo before');
  session.bash('cat big.log', { result: { stdout } });
  session.bash('echo after');
  return session;
}

function ingestInHeap({ dir, db }, megabytes) {
  const { status, stderr } = run(['ingest', '--dir', dir, '--db', db], { node: [`--max-old-space-size=${megabytes}`] });
  expect([status, stderr]).toEqual([0, '']);
}

test('a 15 MB line between two good ones is read too', () => {
  const { values } = workspace(around('é\n'.repeat(4 * MB)));
  expect(values('SELECT outcome, source_line FROM tool_calls ORDER BY ts')).toEqual([
    ['ok', 3],
    ['ok', 5],
    ['ok', 7],
  ]);
});

test('a 200 MB line is read in a heap far smaller than it', () => {
  const space = workspace(around('x'.repeat(200 * MB)));
  ingestInHeap(space, 96);
  expect(space.values("SELECT count(*) FROM tool_calls WHERE outcome = 'ok'")).toEqual([3]);
});

test('an 800 MB file is read in a heap far smaller than it', () => {
  const session = new Session('long');
  session.prompt();
  const space = workspace(session);
  const stdout = 'x'.repeat(MB);
  for (let call = 0; call < 800; call++) {
    session.records.length = 0;
    session.bash(`echo ${call}`, { result: { stdout } });
    appendFileSync(space.files[0], jsonl(session.records));
  }
  ingestInHeap(space, 96);
  expect(space.values("SELECT count(*) FROM tool_calls WHERE outcome = 'ok'")).toEqual([800]);
});

test('a huge line that nests too deep is refused by name', () => {
  const { files, values } = workspace(around(''));
  appendFileSync(files[0], `{"a":${'['.repeat(5 * MB)}\n`);
  expect(values('SELECT source_line, problem FROM ingest_problems')).toEqual([[9, 'nested deeper than 500 levels']]);
  expect(values('SELECT count(*) FROM tool_calls')).toEqual([3]);
});

test('a command past the limit is refused by name, and never called harmless', () => {
  const session = new Session('long command');
  session.prompt();
  session.bash(`echo ${'x'.repeat(5 * MB)}`);
  expect(workspace(session).values('SELECT kind, method, evidence FROM file_changes')).toEqual([
    ['opaque', 'too-long', 'possible'],
  ]);
});
