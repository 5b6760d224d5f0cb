import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

const countsOf = (session) =>
  workspace(session).values(
    "SELECT replace(path, project || '/', ''), lines_added, lines_removed FROM file_changes ORDER BY ts, path",
  );

test('edit tools give their lines, from the patch or else from the texts', () => {
  const session = new Session('tools', { files: { 'a.js': 'one\ntwo\nthree\n' } });
  session.prompt();
  session.edit('a.js', 'two', 'TWO\nmore');
  session.write('b.js', 'x\ny\nz');
  session.write('b.js', 'x\n');
  const structuredPatch = [{ lines: [' keep', '--- a rule', '+new', '+', '\\ No newline at end of file'] }];
  const filePath = session.path('c.md');
  session.result(session.call('Edit', { file_path: filePath }), { filePath, structuredPatch });
  expect(countsOf(session)).toEqual([
    ['a.js', 2, 1],
    ['b.js', 3, 0],
    ['b.js', 0, 2],
    ['c.md', 2, 1],
  ]);
});

test("a subagent's edit with a bare result is counted from its input", () => {
  const session = new Session('agent');
  session.prompt();
  session.subagent('Fix it', () => {
    const input = { file_path: session.path('a.js'), old_string: 'a\nb', new_string: 'a\nB\nc' };
    session.result(session.call('Edit', input), null);
    session.result(session.call('Edit', { ...input, replace_all: true }), null);
  });
  expect(countsOf(session)).toEqual([
    ['a.js', 2, 1],
    ['a.js', null, null],
  ]);
});

test("a command's lines come from Claude Code's diff or a here-document, and are never guessed", () => {
  const session = new Session('bash', { files: { 'a.js': 'one\ntwo\n' }, diffs: true });
  session.prompt();
  session.bash('sed -i s/one/1/ a.js', { writes: { 'a.js': '1\ntwo\n' } });
  session.bash("cat >> b.js <<'END'\nx\ny\nEND");
  session.bash('sed -i s/x/z/ b.js');
  session.bash("cat > c.js <<'END'\nx\nEND");
  expect(countsOf(session)).toEqual([
    ['a.js', 1, 1],
    ['b.js', 2, 0],
    ['b.js', null, null],
    ['c.js', null, null],
  ]);
});

test('a pull request is one row, however often and in however many sessions it is linked', () => {
  const link = (session, prNumber, timestamp) => {
    const prUrl = `https://github.com/ann/shop/pull/${prNumber}`;
    session.records.push({
      type: 'pr-link',
      sessionId: session.id,
      prNumber,
      prUrl,
      prRepository: 'ann/shop',
      timestamp,
    });
  };
  const [first, second] = [new Session('first'), new Session('second')];
  for (const session of [first, second]) session.prompt();
  link(first, 7, '2026-09-01T11:00:00.000Z');
  link(first, 7, '2026-09-01T12:00:00.000Z');
  link(second, 7, '2026-09-02T11:00:00.000Z');
  link(second, 8, '2026-09-02T12:00:00.000Z');
  expect(
    workspace(first, second).values('SELECT url, repository, number, session_id, ts FROM pull_requests ORDER BY ts'),
  ).toEqual([
    ['https://github.com/ann/shop/pull/7', 'ann/shop', 7, first.id, '2026-09-01T11:00:00.000Z'],
    ['https://github.com/ann/shop/pull/8', 'ann/shop', 8, second.id, '2026-09-02T12:00:00.000Z'],
  ]);
});
