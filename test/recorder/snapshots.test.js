// What a snapshot holds, in the places where other tools that snapshot with git have gone wrong.
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { put } from '../support/session.js';
import { gitId, Machine } from './support.js';

const COMMIT = 'git init -q . && git add -A && git commit -qm first';
const everythingIn = (folder) => readdirSync(folder, { recursive: true }).map((name) => join(folder, name));
const stateOf = (folder) => everythingIn(folder).map((path) => [path, lstatSync(path).ctimeMs]);

describe('in an awkward repository', () => {
  let machine, first, snapshot, contents, gitBefore;
  beforeAll(() => {
    machine = new Machine(
      {
        '.gitignore': '.env\nnode_modules/\ndata/\nnotes/\n',
        '.gitattributes': '*.txt text=auto ident\n*.bin filter=lfs\n',
        '.env': 'KEY=old\n',
        'crlf.txt': '$Id: 1 $\r\none\r\n',
        'model.bin': Buffer.from([0, 255, 1]),
        'run.sh': 'echo\n',
        'private.key': 'secret\n',
        'same-size.cfg': 'aaa\n',
        'old/name.js': 'moved\n',
        'vendored/lib.js': 'lib 1\n',
        'fresh/new.js': 'new 1\n',
        'node_modules/left/index.js': 'left 1\n',
        'node_modules/patched/index.js': 'patched 1\n',
        'notes/todo.md': 'todo 1\n',
        'data/0.csv': 'row\n',
      },
      `chmod 755 run.sh; chmod 600 private.key; chmod 644 .env; ln -s run.sh inner; ln -s ../outside.txt outer; mkfifo pipe
       (cd vendored && ${COMMIT})
       git init -q . && git add -f .gitignore node_modules/patched && git commit -qm first
       git init -q fresh; truncate -s 150M data/all.csv
       git config filter.lfs.clean 'touch ${'$'}HOME/ran; echo pointer'; git config core.fsmonitor 'touch ${'$'}HOME/ran'`,
    );
    const { home, config, project } = machine;
    put(join(config, 'CLAUDE.md'), 'Be brief.\n');
    put(
      join(home, '.gitconfig'),
      `[core]\nautocrlf = true\nfsmonitor = touch ${home}/ran\n[filter "lfs"]\nclean = touch ${home}/ran\n`,
    );
    const inherited = {
      GIT_DIR: join(project, '.git'),
      GIT_INDEX_FILE: join(project, '.git/index'),
      GIT_OBJECT_DIRECTORY: join(project, '.git/objects'),
    };
    gitBefore = stateOf(join(project, '.git'));
    first = machine.prompt(inherited);
    snapshot = machine.call(
      `echo KEY=new > .env; printf 'two\\r\\n' >> crlf.txt; printf '\\002' >> model.bin; chmod 644 run.sh; rm private.key
       cp -p same-size.cfg ../times; echo bbb > same-size.cfg; touch -r ../times same-size.cfg
       mv old new; ln -sf crlf.txt inner; echo Be long. > ../.claude/CLAUDE.md; echo {} > ../.claude/settings.json
       for file in vendored/lib.js fresh/new.js node_modules/*/index.js notes/todo.md data/0.csv; do echo 2 > $file; done
       dd if=/dev/zero of=huge.iso bs=1 count=0 seek=11000000 2>/dev/null; : > "$(printf 'line\\nbreak')"`,
      inherited,
    );
    contents = machine.contents(snapshot);
  });

  const changeTo = (path) => snapshot.changes.find((change) => change.path === path);

  test.each([
    ['an ignored .env', '.env', 'KEY=old\n', 'KEY=new\n'],
    ['line ends and ident untouched', 'crlf.txt', '$Id: 1 $\r\none\r\n', '$Id: 1 $\r\none\r\ntwo\r\n'],
    ['a binary file, with no filter', 'model.bin', '\0\xff\x01', '\0\xff\x01\x02'],
    ['a nested repository', 'vendored/lib.js', 'lib 1\n', '2\n'],
    ['a nested repository with no commit', 'fresh/new.js', 'new 1\n', '2\n'],
    ['a tracked file in an ignored folder', 'node_modules/patched/index.js', 'patched 1\n', '2\n'],
    ['a small ignored folder', 'notes/todo.md', 'todo 1\n', '2\n'],
    ['a change that keeps size and time', 'same-size.cfg', 'aaa\n', 'bbb\n'],
    ["a link's target", 'inner', 'run.sh', 'crlf.txt'],
    ['the old place of a moved folder', 'old/name.js', 'moved\n', null],
    ['the new place of a moved folder', 'new/name.js', null, 'moved\n'],
    ['an empty file with a line break in its name', 'line\nbreak', null, ''],
  ])('it holds %s', (_, path, before, after) => {
    expect(contents[path]).toEqual([before, after]);
    expect(changeTo(path).at > first.timestamp).toBe(true);
  });

  test("it holds the user's CLAUDE.md and settings", () => {
    expect(contents[join(machine.config, 'CLAUDE.md')]).toEqual(['Be brief.\n', 'Be long.\n']);
    expect(contents[join(machine.config, 'settings.json')]).toEqual([null, '{}\n']);
  });

  test('it holds whole modes, and not only the executable bit', () => {
    expect(changeTo('run.sh')).toMatchObject({ before: { mode: 0o100755 }, after: { mode: 0o100644 } });
    expect(changeTo('private.key')).toMatchObject({ before: { mode: 0o100600 }, after: null });
  });

  test('it lists what it leaves out', () => {
    expect(first.skipped.map(({ path, reason }) => `${path} ${reason}`).sort()).toEqual([
      'data large-ignored-folder',
      'node_modules dependencies',
      'outer link',
    ]);
    expect(Object.keys(contents).filter((path) => /^data|left|pipe/.test(path))).toEqual([]);
  });

  test('it notices a huge file, and does not copy it', () => {
    expect(changeTo('huge.iso').after.id).toMatch(/^unkept:11000000:/);
    expect(snapshot.skipped).toEqual([{ path: 'huge.iso', reason: 'large-file' }]);
  });

  test("it leaves the project's .git alone, and runs nothing that a git config names", () => {
    expect(stateOf(join(machine.project, '.git'))).toEqual(gitBefore);
    expect(readdirSync(machine.home)).not.toContain('ran');
  });

  test('only the owner can read the store', () => {
    const open = everythingIn(machine.store).filter((path) => lstatSync(path).mode & 0o077);
    // The test itself made this one.
    expect(open).toEqual([join(machine.store, 'last-pruned')]);
  });

  test("it borrows nothing from the project's repository, and a gc of the store takes nothing", () => {
    machine.sh(`rm -rf .git; GIT_DIR='${machine.kept}/contents.git' git gc -q --prune=now 2>/dev/null || true`);
    expect(machine.contents(snapshot)).toEqual(contents);
  });
});

test('a project outside git is recorded, and ignoring a file later does not make it look new', () => {
  const machine = new Machine({ '.gitignore': 'local.cfg\n', 'local.cfg': 'mine\n', 'a.txt': 'one\n' });
  machine.prompt();
  expect(machine.contents(machine.call(': > .gitignore; echo two > a.txt'))).toEqual({
    '.gitignore': ['local.cfg\n', ''],
    'a.txt': ['one\n', 'two\n'],
  });
  expect(machine.call('touch a.txt').changes).toEqual([]);
});

test('the project is the one that Claude Code started in, wherever the shell has gone', () => {
  const machine = new Machine({ 'src/a.txt': 'one\n' });
  machine.fire('UserPromptSubmit', { cwd: join(machine.project, 'src') });
  expect(machine.journal()[0].project).toBe(machine.project);
});

test.each([
  ['the home folder', (machine) => machine.home, 'the project holds your home folder'],
  ['the store', (machine) => dirname(machine.data), "the project holds ccsleuth's data folder"],
])('a project that holds %s is refused, once', (_, rootOf, reason) => {
  const machine = new Machine();
  for (const _event of [1, 2]) machine.prompt({ CLAUDE_PROJECT_DIR: rootOf(machine) });
  expect(machine.journal()).toMatchObject([{ kind: 'gap', reason }]);
});

test("a session's start returns before the first snapshot, which a detached process takes", async () => {
  const machine = new Machine({ 'a.txt': 'one\n' });
  // The snapshot cannot be taken until this lock is gone, so a hook that waited for it would leave a gap.
  machine.fire('UserPromptSubmit', { session_id: 'earlier' });
  const lock = put(join(machine.kept, 'lock'), JSON.stringify({ pid: process.pid }));
  expect(machine.fire('SessionStart', { source: 'startup' })).toBe('');
  expect(machine.journal()).toEqual([]);
  machine.sh(`rm '${lock}'`);
  await expect.poll(() => machine.journal(), { timeout: 20_000 }).toMatchObject([{ trigger: 'start', previous: null }]);
  await expect.poll(() => readdirSync(machine.kept)).not.toContain('lock');
});

test('in a very large project, Claude Code waits for the prompt and not for each call', () => {
  const machine = new Machine({ 'a.txt': 'one\n' });
  machine.prompt();
  const summary = join(machine.kept, 'sessions/session-1/summary.json');
  put(summary, JSON.stringify({ ...JSON.parse(readFileSync(summary)), files: 20_001 }));
  expect(machine.call('echo two > a.txt').trigger).toBe('prompt');
  expect(machine.prompt().changes).toMatchObject([{ path: 'a.txt', after: { id: gitId('two\n') } }]);
});

test('a call that leaves too much to read is a gap, and a detached process catches up', async () => {
  const machine = new Machine();
  machine.prompt();
  machine.call('for n in 1 2 3 4; do dd if=/dev/zero of=$n.img bs=1 count=0 seek=9000000 2>/dev/null; done');
  await expect.poll(() => machine.journal(), { timeout: 20_000 }).toHaveLength(3);
  const [first, gap, caughtUp] = machine.journal();
  expect(gap.reason).toBe('there was too much to read while Claude Code waited');
  expect(caughtUp).toMatchObject({ trigger: 'catch-up', previous: first.id, call: { id: 'toolu_1' } });
  expect(caughtUp.changes).toHaveLength(4);
  await expect.poll(() => readdirSync(machine.kept)).not.toContain('lock');
});
