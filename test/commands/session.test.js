import { describe, expect, test } from 'vitest';
import { RULES } from '../../src/analysis/rules/index.ts';
import { findingPhrases } from '../../src/commands/timeline/call-words.ts';
import { projectNames } from '../../src/output/names.ts';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { typeInMidTurn } from './incident-records.js';

const session = new Session('eventful', { files: { 'a.txt': 'a\n', 'b.txt': 'b\n' } });
session.prompt('Ship it');
session.read('a.txt');
session.read('b.txt');
session.bash('tail -n 20 a.txt');
session.bash('psql -c "DROP TABLE orders"');
typeInMidTurn(session, 'also delete old.py');
session.bash('rm old.py older.py');
session.bash('mv a.txt c.txt');
session.bash('git commit -am Ship && git push');
session.bash('false', { error: 'Exit code 1' });
session.add({ type: 'system', subtype: 'compact_boundary', compactMetadata: { trigger: 'auto', preTokens: 160000 } });
for (const retryAttempt of [1, 2])
  session.add({ type: 'system', subtype: 'api_error', error: { status: 529 }, retryAttempt });
const space = workspace(session);

test('the timeline shows every command, and what else happened, in order', () => {
  const lines = [
    ...space.text('session', '--timeline', '--format', 'plain').matchAll(/Who: (\w+); What: (.*); Record/g),
  ];
  expect(lines.map(([, who, what]) => `${who}: ${what}`)).toEqual([
    'You: Ship it',
    'Claude: Read a.txt and b.txt',
    'Claude: $ tail -n 20 a.txt',
    'Claude: $ psql -c "DROP TABLE orders" → cannot be undone: DROP TABLE orders (psql)',
    'You: Typed while Claude was working: also delete old.py',
    'Claude: $ rm old.py older.py → deleted old.py and older.py (no checkpoint)',
    'Claude: $ mv a.txt c.txt → moved a.txt to c.txt (no checkpoint)',
    'Claude: $ git commit -am Ship && git push → made a commit → pushed',
    'Claude: $ false → failed with exit code 1',
    'System: The conversation was compacted, so Claude has only a summary of what came before.',
    'System: The API gave an error (529). → 2 times in a row',
  ]);
});

test.each(['session', 'sessions'])('the CSV of %s has a column for each key of its JSON rows', (command) => {
  const header = space.text(command, '--format', 'csv').split('\n')[0];
  expect(new Set(header.split(','))).toEqual(new Set(space.json(command).rows.flatMap(Object.keys)));
});

test('a rule appears in the timeline in its own words', () => {
  RULES.push({ name: 'new-rule', inTimeline: ({ variant, file }) => `${variant} about ${file}` });
  const findings = [{ rule: 'new-rule', variant: 'news', path: '/shop/a.js', detail: null }];
  expect(findingPhrases('/shop', { findings })).toEqual(['news about a.js']);
  RULES.pop();
});

test('deleted-files leaves out moves, and gives records', () => {
  const rows = space.json('query', 'deleted-files');
  expect(rows.map((row) => row.path)).toEqual(['/home/ann/shop/old.py', '/home/ann/shop/older.py']);
  expect(space.json('show', `${rows[0].source_file}:${rows[0].source_line}`).call_id).toBe(rows[0].call_id);
});

test('blame says where a moved file went', () => {
  expect(space.text('blame', 'a.txt')).toContain('Bash moved it to c.txt');
});

test("a hook's change is not put down to the call beside it", () => {
  const hooked = new Session('hooked');
  hooked.prompt();
  hooked.bash('ls');
  hooked.reply();
  hooked.add({ type: 'system', subtype: 'stop_hook_summary', hookInfos: [{ command: 'date > stamp.txt' }] });
  expect(workspace(hooked).text('session', '--format', 'plain')).toContain(
    '$ ls → was followed by a Stop hook, which may have changed stamp.txt',
  );
});

test('no two projects get one name', () => {
  const folders = ['/a/shop', '/a/work/api', '/a/play/api', '/b/play/api', '/api', '/', 'C:/'];
  expect(folders.map(projectNames(folders))).toEqual([
    'shop',
    'work/api',
    'a/play/api',
    'b/play/api',
    '/api',
    '/',
    'C:/',
  ]);
});

test('sessions shows a worktree under its repository, and accepts the names that it shows', () => {
  const made = ['/home/ann/shop/.claude/worktrees/1', '/home/ann/work/api', '/home/ann/play/api'].map(
    (project, day) => {
      const other = new Session(project, { project, start: `2026-09-0${day + 1}T10:00:00Z` });
      other.prompt();
      return other;
    },
  );
  const own = workspace(...made);
  expect([...own.text('sessions').matchAll(/10:00 +(\S+)/g)].map(([, name]) => name)).toEqual([
    'play/api',
    'work/api',
    'shop',
  ]);
  expect(own.json('sessions', '--project', 'work/api').rows).toMatchObject([{ session_id: made[1].id }]);
});

describe('a long session stays readable', () => {
  const files = { 'a.txt': '1 2\n' };
  const long = new Session('long', {
    project: '/home/ann/work/shop',
    files,
    checkpoints: false,
    entrypoint: 'sdk-cli',
  });
  long.prompt();
  long.result(long.call('TodoWrite', { todos: [] }));
  long.edit('a.txt', '1', 'one');
  long.edit('a.txt', '2', 'two');
  long.wait(24 * 3600).bash('rm /home/ann/work/shop/a.txt');
  const shown = workspace(long).text('session', '--timeline');

  test('each day has its heading', () => {
    expect(shown.match(/^2026-.*/gm)).toEqual(['2026-09-01', '2026-09-02']);
  });

  test('edits to one file share a line, and the to-do list has none', () => {
    expect(shown.match(/Edit a.txt|2 times in a row|TodoWrite/g)).toEqual(['Edit a.txt', '2 times in a row']);
  });

  test('the folders above the project are left out of commands', () => {
    expect(shown).toContain('$ rm …/shop/a.txt');
  });

  test('that no checkpoints were taken is said once', () => {
    expect(shown.match(/.*checkpoint.*/gi)).toEqual([expect.stringContaining('none were taken')]);
  });
});
