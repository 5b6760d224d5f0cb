// What `recover` must leave alone unless it is asked: bytes that are only a guess, and changes that may be someone else's.
import { describe, expect, test } from 'vitest';
import { tempDir, workspace } from '../support/cli.js';
import { Session } from '../support/session.js';
import { Project } from './project.js';

describe('a replay needs a record that confirms it', () => {
  const DUMP = `python3 - <<'EOF'
import json
with open('package.json', 'w') as f:
    json.dump({'name': 'shop'}, f)
    f.write('\\n')
EOF`;

  test.each([
    ['a file handed to a library', DUMP],
    ['an escape of printf', String.raw`printf '{\"name\": 1}\n' > package.json`],
    ['echo, which each shell reads in its own way', String.raw`echo 'a\nb' > package.json`],
    ['sed', String.raw`sed -i 's/\w\+/x/' package.json`],
  ])('%s', (_, command) => {
    const project = new Project({ 'package.json': '{"old": true}\n' });
    project.bash(command);
    const { files } = project.patch('--call', project.bash('rm package.json'));
    expect(files['package.json'].status).toBe('cannot');
    expect(project.tree()).toEqual({});
  });

  test("and never overrules git's version", () => {
    const project = new Project({ 'package.json': '{}\n' });
    project.bash(DUMP);
    project.bash('git commit -qam Name');
    const wanted = project.tree();
    project.prompt();
    project.patch('--call', project.bash('rm package.json'));
    expect(project.tree()).toEqual(wanted);
  });

  test('a quoted here-document is a record', () => {
    const project = new Project({ 'a.txt': 'one\n' });
    project.bash("cat > notes <<'EOF'\n$HOME\\n\nEOF");
    project.patch('--call', project.bash('rm notes'));
    expect(project.tree().notes).toBe('$HOME\\n\n');
  });
});

describe('a file that changed during a test run', () => {
  const FILES = { 'mail.js': 'help\n', '__snapshots__/a.snap': 'old\n' };

  test.each([true, false])('is offered, but a snapshot is taken back (diffs: %s)', (diffs) => {
    const project = new Project(FILES, { diffs });
    const target = project.prompt();
    project.bash('npx jest', { really: 'echo support > mail.js; echo new > __snapshots__/b.snap' });
    project.rewind(target);
    const { files } = project.patch('last');
    expect(project.tree()).toEqual({ ...FILES, 'mail.js': 'support\n' });
    expect(files['mail.js']).toMatchObject({ status: 'cannot', advice: expect.stringContaining('--inexact') });
    project.patch('last', '--inexact');
    expect(project.tree()).toEqual(FILES);
  });
});

describe("git's version of a file that a formatter rewrote", () => {
  const format = (project) => project.bash('npx prettier --write a.js', { really: `perl -pi -e "s/'/\\"/g" a.js` });

  test('is not put back over an edit by hand', () => {
    const project = new Project({ 'a.js': "let a = 'one';\n" });
    project.byHand(`echo "let mine = 'two';" >> a.js`);
    project.prompt();
    const { files } = project.patch('--call', format(project));
    expect([files['a.js'].status, project.tree()['a.js']]).toEqual(['cannot', 'let a = "one";\nlet mine = "two";\n']);
  });

  test('is put back if only the layout differs', () => {
    const project = new Project({ 'a.js': "let a = 'one';\n" });
    project.patch('--call', format(project));
    expect(project.tree()['a.js']).toBe("let a = 'one';\n");
  });
});

describe("git's silence proves nothing", () => {
  test.each(['--assume-unchanged', '--skip-worktree'])('about a file marked %s', (flag) => {
    const dirty = `git update-index ${flag} local.conf && echo mine > local.conf`;
    const project = new Project({ 'local.conf': 'default\n' }, { dirty });
    const { files } = project.patch('--call', project.bash('date > local.conf'));
    expect(files['local.conf'].status).toBe('cannot');
  });

  test('about untracked files that it is told not to show', () => {
    const dirty = 'git config status.showUntrackedFiles no && echo mine > notes';
    const project = new Project({ 'a.txt': 'one\n' }, { dirty });
    project.patch('--call', project.bash('cp a.txt notes'));
    expect(project.tree().notes).toBe('one\n');
  });

  test('about the files outside a sparse checkout', () => {
    const files = { 'lib/here/a.txt': 'a\n', 'lib/away/b.txt': 'b\n' };
    const project = new Project(files, { dirty: 'git sparse-checkout set lib/here' });
    const target = project.prompt();
    project.bash('rm -r lib/*');
    project.rewind(target);
    project.recover(['last', '--apply', '--yes']);
    expect(project.tree()).toEqual({ 'lib/here/a.txt': 'a\n' });
  });

  test.each([30, 86_400])('about a commit that was dated %d seconds back', (seconds) => {
    const project = new Project({ 'a.txt': 'one\n' });
    const date = new Date(project.session.now - seconds * 1000).toISOString();
    const call = project.bash('date > a.txt');
    project.bash(`GIT_COMMITTER_DATE=${date} git commit -qam Backdated`);
    project.patch('--call', call);
    expect(project.tree()).toEqual({ 'a.txt': 'one\n' });
  });

  test.each(['true', 'false'])('about a file that was executable already (core.fileMode %s)', (setting) => {
    const project = new Project(
      { 'run.sh': 'echo\n' },
      { dirty: `git config core.fileMode ${setting}; chmod +x run.sh` },
    );
    project.patch('--call', project.bash('chmod +x run.sh'));
    expect(project.tree()).toEqual({ 'run.sh': '*echo\n' });
  });
});

describe('a file that went with its whole folder comes back', () => {
  const patchOf = (sessions, ...args) => workspace(...sessions).text('recover', '--file', ...args, '--inexact');
  const TREE = '/home/ann/shop/.claude/worktrees/try';

  test('when a worktree was removed', () => {
    const session = new Session();
    session.prompt();
    session.write(`${TREE}/a.txt`, 'draft\n');
    session.result(session.call('ExitWorktree', { action: 'remove' }), { action: 'remove', worktreePath: TREE });
    expect(patchOf([session], `${TREE}/a.txt`)).toMatch(/--- \/dev\/null\n.*\n.*\n\+draft\n$/);
  });

  test('when no call tells of that', () => {
    const session = new Session('one', { project: TREE });
    session.prompt();
    session.write('a.txt', 'draft\n');
    session.wait(600).prompt();
    expect(patchOf([session], `${TREE}/a.txt`, '--at', '2026-09-01 10:05')).toMatch(/\+draft\n$/);
  });

  test('when a later session removed the project', () => {
    const parent = tempDir();
    const first = new Session('first', { project: `${parent}/shop` });
    first.prompt();
    first.write('a.txt', 'draft\n');
    const second = new Session('second', { project: parent, start: '2026-09-02T10:00:00Z' });
    second.prompt();
    second.bash('rm -rf shop');
    expect(patchOf([first, second], `${parent}/shop/a.txt`)).toMatch(/\+draft\n$/);
  });
});

test('a diff that Claude Code skipped does not hide what `git restore` did', () => {
  const project = new Project({ 'lib/a.txt': 'one\n' });
  project.edit('lib/a.txt', 'one', 'two');
  project.prompt();
  const call = project.bash('git restore lib/');
  project.session.records.at(-1).toolUseResult.bashEditDiff = { files: [], skipped: true };
  project.patch('--call', call);
  expect(project.tree()).toEqual({ 'lib/a.txt': 'two\n' });
});
