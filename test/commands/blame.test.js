import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { typeInMidTurn } from './incident-records.js';

const kiln = new Session('kiln', { project: '/home/ann/kiln', files: { 'src/notes.md': 'x' } });
kiln.prompt('Look around, and change nothing');
kiln.read('src/notes.md');
typeInMidTurn(kiln, 'also delete glaze.py');
kiln.bash('git stash');
kiln.bash('rm src/glaze.py');
typeInMidTurn(kiln, 'now the drafts');
kiln.bash('rm -r drafts');
const loom = new Session('loom', { project: '/home/ann/loom', start: '2026-09-02T10:00:00Z' });
loom.prompt();
loom.bash('git stash');
const worktree = new Session('worktree', { project: '/home/ann/kiln/.claude/worktrees/1' });
worktree.prompt();
worktree.bash('rm only-here.py');
const { json, text } = workspace(kiln, loom, worktree);

const blamed = (path) =>
  json('blame', path).rows.map(
    (row) => `${row.is_guess ? 'maybe ' : ''}${row.command} in ${row.project.split('/').at(-1)}`,
  );

test.each([
  ['glaze.py', ['rm src/glaze.py in kiln', 'maybe git stash in kiln']],
  ['/home/ann/kiln/src/glaze.py', ['rm src/glaze.py in kiln', 'maybe git stash in kiln']],
  ['notes.md', ['maybe git stash in kiln']],
  ['/home/ann/loom/weft.py', ['maybe git stash in loom']],
  ['/home/ann/kiln/drafts/one.md', ['rm -r drafts in kiln', 'maybe git stash in kiln']],
  ['only-here.py', ['rm only-here.py in 1']],
  ['never-existed.py', []],
])('blame %s', (path, expected) => {
  expect(blamed(path)).toEqual(expected);
});

test('guesses are counted apart', () => {
  expect(json('blame', 'glaze.py').totals).toMatchObject({ changes: 1, guesses: 1 });
  expect(text('blame', 'notes.md')).toMatch(/^No recorded call is known to have changed.*1 guess/s);
});

test('a change comes with what was typed before it in mid-turn, and nothing typed later', () => {
  expect(json('blame', 'glaze.py').rows[0].messages).toEqual(['also delete glaze.py']);
  expect(text('blame', 'glaze.py')).toMatch(/Typed since +also delete glaze.py/);
});

test('a part of a name leads to the files that have it', () => {
  expect(json('blame', 'glaze')).toMatchObject({ rows: [], similar_paths: ['/home/ann/kiln/src/glaze.py'] });
});

test('a call that is known to have changed the file is not also a guess', () => {
  const stash = new Session('stash');
  stash.prompt();
  stash.bash('rm a.py');
  stash.bash('git stash');
  expect(workspace(stash).json('blame', 'a.py').totals).toMatchObject({ changes: 2, guesses: 0 });
});

test("scripts that ran after the last known change are leads, in the file's own project", () => {
  const [own, other] = ['kiln', 'loom'].map((name) => {
    const session = new Session(name, { project: `/home/ann/${name}` });
    session.prompt();
    session.bash('./before.sh');
    session.write(`${name}.txt`, 'x');
    session.bash(`./tidy-${name}.sh`);
    return session;
  });
  const space = workspace(own, other);
  const leads = (path) => space.json('blame', path).unnamed_since.map((call) => call.command);
  expect(leads('kiln.txt')).toEqual(['./tidy-kiln.sh']);
  expect(leads('/home/ann/kiln/unseen.txt')).toEqual(['./tidy-kiln.sh', './before.sh']);
  expect(leads('never-existed.txt')).toEqual([]);
});

const sessionThatRan = (project, ...commands) => {
  const session = new Session(project, { project });
  session.prompt();
  for (const command of commands) session.bash(command);
  return session;
};

const spelled = workspace(
  sessionThatRan('/Users/ann/cafe', 'rm -r menus', 'rm CAFE\u0301.md', 'rm /tmp/order.txt'),
  sessionThatRan(
    '/home/ann/mill',
    'rm -r sacks',
    'rm -r /mnt/d/flour',
    'rm src/a.txt',
    'rm a_test.go',
    'rm x/y/b_test.go',
  ),
  sessionThatRan('/home/ann/forge', 'cp new/*.py lib/', 'mv old kept', 'rm -r "$XDG_DATA_HOME/notes"'),
);

test.each([
  ['/Users/ann/cafe/Menus/tea.md', ['rm -r menus']],
  ['/Users/ann/cafe/caf\u00e9.md', ['rm CAFE\u0301.md']],
  ['/private/tmp/order.txt', ['rm /tmp/order.txt']],
  ['/mnt/d/Flour/rye.txt', ['rm -r /mnt/d/flour']],
  ['/home/ann/mill/Sacks/rye.txt', []],
  ['src\\a.txt', ['rm src/a.txt']],
  ['/home/ann/mill/*_test.go', ['rm x/y/b_test.go', 'rm a_test.go']],
  ['/home/ann/forge/lib/tongs.py', ['maybe cp new/*.py lib/']],
  ['/home/ann/forge/kept/tongs.py', ['mv old kept']],
])('%s is looked up as its file system and git would', (path, expected) => {
  const { rows } = spelled.json('blame', path);
  expect(rows.map((row) => `${row.is_guess ? 'maybe ' : ''}${row.command}`)).toEqual(expected);
});

test('a removal of unknown files outside its project is a lead for a file that nothing else explains', () => {
  const leads = (path) => spelled.json('blame', path).unnamed_since.map((call) => call.command);
  expect(leads('/home/ann/.local/share/notes/a.db')).toEqual(['rm -r "$XDG_DATA_HOME/notes"']);
  expect(leads('/home/ann/forge/anvil.py')).toEqual([]);
});

test('--patch gives each change the diff of that file alone', () => {
  const session = new Session('patch', { files: { 'lib/a.txt': 'one\n', 'lib/b.txt': 'bee\n' } });
  session.prompt();
  session.read('lib/b.txt');
  session.edit('lib/a.txt', 'one', 'two');
  session.bash('rm -r lib', { writes: { 'lib/a.txt': null, 'lib/b.txt': null } });
  const space = workspace(session);
  const diffs = (path) =>
    space.json('blame', path, '--patch').rows.map((row) => row.diffs.map(({ diff }) => diff.split('\n').slice(1, -1)));
  expect(diffs('lib/a.txt')).toEqual([[['-two']], [['-one', '+two']]]);
  expect(diffs('lib/b.txt')).toEqual([[['-bee']]]);
  for (const format of ['table', 'plain', 'md', 'csv'])
    expect(space.text('blame', 'lib/a.txt', '--patch', '--format', format)).toContain('+two');
  expect(space.text('blame', 'lib/a.txt')).not.toContain('+two');
});

test('--patch looks into the ten newest sessions, and says so', () => {
  const sessions = Array.from({ length: 11 }, (_, day) => {
    const session = new Session(`day ${day}`, {
      start: `2026-09-${day + 10}T10:00:00Z`,
      files: { 'a.txt': `${day}\n` },
    });
    session.prompt();
    session.edit('a.txt', `${day}`, `${day + 1}`);
    return session;
  });
  const space = workspace(...sessions);
  const { rows } = space.json('blame', 'a.txt', '--patch');
  expect(rows.map(({ diffs }) => diffs?.length)).toEqual([...Array(10).fill(1), undefined]);
  expect(space.text('blame', 'a.txt', '--patch')).toContain('Only the newest sessions');
});
