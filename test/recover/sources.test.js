// Where old content comes from, and when it must not be trusted. Every patch is given to git.
import { expect, test } from 'vitest';
import { Project } from './project.js';

const LONG = Array.from({ length: 30 }, (_, line) => `line ${line}\n`).join('');
const FILES = {
  'a.txt': 'one\ntwo\n',
  'long.txt': LONG,
  'dos.csv': 'x,1\r\ny,2\r\n',
  VERSION: '1.0',
  'logo.png': Buffer.from([0x89, 0x50, 0, 0xff, 10]),
  empty: '',
  'old/run.sh': '#!/bin/sh\necho hi\n',
  'old/deep/my "notes" 日記.md': 'kept\n',
};
const SETUP = { setup: 'chmod +x old/run.sh && ln -s a.txt latest' };

const UNDONE = [
  ['removed files of every kind', 'rm a.txt dos.csv VERSION logo.png empty latest'],
  ['a removed folder', 'rm -rf old'],
  ['a removed glob', 'rm *.txt'],
  ['files that find removed', "find . -name '*.md' -delete"],
  ['a moved folder', 'mv old new'],
  ['a glob moved into a folder', 'mv *.txt old/'],
  ['a file moved into a folder', 'mv a.txt old'],
  ['a file moved over another', 'mv old/run.sh a.txt'],
  ['a copied folder', 'cp -r old newer'],
  ['modes', 'chmod +x a.txt && chmod -x old/run.sh'],
  ['new files of every kind', "touch fresh && printf '\\x00\\xff' > blob.bin && ln -s VERSION pointer"],
  ['bytes added to a binary file', "printf '\\x00\\x01' >> logo.png"],
  ['edits through a glob', "sed -i 's/e/E/' *.txt"],
  ['edits through xargs', "grep -rl line --include='*.txt' . | xargs sed -i 's/line/row/'"],
  ['a file that was written over', 'echo z,3 > dos.csv && echo 2.0 > VERSION'],
  ['work that was then committed', "sed -i 's/one/1/' a.txt && git rm -qr old && git commit -qam Second"],
];

test.each([true, false].flatMap((diffs) => UNDONE.map(([name, command]) => [name, diffs, command])))(
  'git brings back %s (diffs: %s)',
  (_, diffs, command) => {
    const project = new Project(FILES, { ...SETUP, diffs });
    const target = project.prompt();
    const wanted = project.tree();
    project.bash(command);
    project.rewind(target);
    expect(project.tree()).not.toEqual(wanted);
    expect(project.patch('last').rows.filter((row) => row.cause && row.path)).toEqual([]);
    expect(project.tree()).toEqual(wanted);
  },
);

test("a script's files are found by their times", () => {
  const project = new Project(
    { ...FILES, gen: 'date > a.txt; echo made > made.txt; rm old/run.sh' },
    { setup: 'chmod +x gen' },
  );
  const wanted = project.tree();
  const call = project.bash('./gen');
  project.byHand('echo mine >> long.txt');
  expect(project.patch('--call', call).files['a.txt'].basis).toBe('git');
  expect(project.tree()).toEqual({ ...wanted, 'long.txt': `${LONG}mine\n` });
});

test('a project in a subfolder of its repository', () => {
  const project = new Project(FILES, { ...SETUP, subfolder: 'app' });
  const wanted = project.tree();
  project.patch('--call', project.bash('rm -r old logo.png'));
  expect(project.tree()).toEqual(wanted);
});

test.each([
  [{ diffs: true }, 'exact', []],
  [{ status: true }, 'likely', ['unseen-edit']],
  [{ status: false }, 'likely', ['uncommitted']],
])("git's version is exact only if a record confirms it: %j", (options, certainty, doubts) => {
  const project = new Project(FILES, options);
  expect(project.report('--call', project.bash('rm a.txt')).rows).toMatchObject([{ basis: 'git', certainty, doubts }]);
});

test.each([
  ['all of it', '1\tone\n2\ttwo\n3\tthree', 'one\ntwo\nthree\n'],
  ['a part', '2\ttwo\n3\tthree', undefined],
])("an edit by hand that Claude Code noticed outdates git's version, when it showed %s", (_, snippet, wanted) => {
  const project = new Project(FILES);
  project.byHand('echo three >> a.txt');
  project.prompt();
  const notice = { type: 'edited_text_file', filename: `${project.folder}/a.txt`, rereadEntry: { contentLength: 14 } };
  project.session.add({ type: 'attachment', attachment: { ...notice, snippet } });
  project.patch('--call', project.bash('rm a.txt'));
  expect(project.tree()['a.txt']).toBe(wanted);
});

test.each([
  ['the status at the start', true, null],
  ['a status that the session printed', false, 'git status --short'],
  ['some lines that were printed', false, 'tail -1 a.txt'],
])("git's version is not used where %s shows uncommitted work", (_, status, look) => {
  const project = new Project(FILES, { status, dirty: 'echo three >> a.txt' });
  if (look) project.bash(look);
  const { patch, files } = project.patch('--call', project.bash('rm a.txt'));
  expect([patch, files['a.txt'].cause]).toEqual(['', 'inexact']);
});

test.each([
  ['sed', "sed -i 's/line 3$/third/' long.txt", 'patched'],
  [
    'Python',
    `python3 -c "p='long.txt'; s=open(p).read(); open(p,'w').write(s.replace('line 3\\n','third\\n'))"`,
    'patched',
  ],
  [
    'a regular expression in Python',
    `python3 -c "import re; p='long.txt'; s=open(p).read(); open(p,'w').write(re.sub('line 3\\n','third\\n',s))"`,
    'cannot',
  ],
])('uncommitted work that no record shows is not taken back with an edit by %s', (_, command, status) => {
  const project = new Project(FILES, { status: false, dirty: 'echo mine >> long.txt' });
  expect(project.patch('--call', project.bash(command)).files['long.txt'].status).toBe(status);
  expect(project.tree()['long.txt'].replace(status === 'cannot' ? 'third' : 'line 3', 'line 3')).toBe(`${LONG}mine\n`);
});

test.each([
  ['git-index', 'echo three >> a.txt && git add a.txt', ['rm a.txt']],
  ['git-stash', 'echo three >> a.txt', ['git stash -q && git stash drop']],
  ['output', 'echo three >> a.txt', ['cat a.txt; echo ---', 'git checkout -q -- a.txt']],
  ['read', 'echo three >> a.txt', ['read', 'git reset -q --hard']],
])('uncommitted work comes back from %s', (basis, dirty, commands) => {
  const project = new Project(FILES, { dirty });
  const wanted = project.tree();
  for (const command of commands) command === 'read' ? project.read('a.txt') : project.bash(command);
  expect(project.patch('--prompt', project.first).files['a.txt'].basis).toBe(basis);
  expect(project.tree()).toEqual(wanted);
});

test('discarded work that nothing recorded is called lost, and not already back', () => {
  const project = new Project(FILES, { status: false, dirty: 'echo three >> a.txt' });
  const { rows } = project.report('--call', project.bash('git reset -q --hard'));
  expect(rows).toMatchObject([{ path: `${project.folder}/a.txt`, cause: 'no-old-content' }]);
});

test('a hard reset: the files come back, and the command brings back the commits', () => {
  const project = new Project(FILES);
  project.bash('echo new > new.txt && echo three >> a.txt && git add -A && git commit -qm "Add more"');
  const wanted = project.tree();
  project.prompt();
  const { lost_commits } = project.patch('--call', project.bash('git reset -q --hard HEAD~1'));
  expect(project.tree()).toEqual(wanted);
  expect(lost_commits).toMatchObject([{ commits: [{ subject: 'Add more' }] }]);
  expect(project.byHand(`${lost_commits[0].advice} && git log --all --format=%s`)).toBe('Add more\nFirst\n');
});

test('the commit of that time is used, and not the one of today', () => {
  const project = new Project(FILES);
  const call = project.bash('rm a.txt');
  project.byHand('echo other > a.txt && git commit -qam Other && git rm -q a.txt && git commit -qm Gone');
  project.patch('--call', call);
  expect(project.tree()['a.txt']).toBe('one\ntwo\n');
});

test.each([
  ['dos.csv', (project) => project.read('dos.csv'), 'line-ends'],
  ['VERSION', (project) => project.bash('cat VERSION'), 'last-line'],
])('outside git, the lost line ends of %s keep it out of the patch until asked for', (name, look, doubt) => {
  const project = new Project(FILES, { git: false });
  look(project);
  const call = project.bash(`rm ${name}`);
  expect(project.patch('--call', call)).toMatchObject({
    patch: '',
    rows: [{ cause: 'inexact', certainty: 'inexact' }],
  });
  expect(project.patch('--call', call, '--inexact').rows[0].doubts).toContain(doubt);
  expect(project.tree()[name].replace(/\s/g, '')).toBe(FILES[name].replace(/\s/g, ''));
});

test.each([
  ['through a filter', 'cat a.txt | sed s/two/xxx/'],
  ['in part', 'head -1 a.txt'],
  ['cut short', 'cat big.txt'],
])('a file that was printed %s is not rebuilt from that', (_, command) => {
  const project = new Project({ ...FILES, 'big.txt': LONG.repeat(200) }, { git: false });
  project.bash(command);
  expect(project.report('--call', project.bash('rm a.txt big.txt'), '--inexact').patch).toBe('');
});

test.each([
  ['with CRLF', 'x\r\ny\r\n', null],
  ['with LF', 'x\ny\n', 'converted'],
])('under autocrlf, a file %s comes back as it was', (_, text, cause) => {
  const project = new Project({ 'a.txt': text }, { setup: 'git config core.autocrlf true' });
  const call = project.bash('rm a.txt');
  expect(project.patch('--call', call).files['a.txt'].cause).toBe(cause);
  project.recover(['--call', call, '--apply', '--yes']);
  expect(project.tree()['a.txt']).toBe(text);
});

test("what a filter stored is not taken for the file, and nothing of the repository's is run or written", () => {
  const setup = "git config filter.caps.clean 'tr a-z A-Z' && echo '*.txt filter=caps' > .gitattributes";
  const project = new Project(FILES, { setup });
  const call = project.bash('rm a.txt VERSION');
  const settings = ['filter.caps.clean', 'filter.caps.smudge', 'core.fsmonitor', 'core.pager', 'diff.external'];
  project.byHand(settings.map((name) => `git config ${name} 'touch ${project.folder}/ran'`).join(' && '));
  const state = () => project.byHand('find .git -printf "%p %T@ %s\\n"');
  const before = state();
  project.recover(['--call', call, '--apply', '--yes', '--inexact']);
  expect(project.tree()).toMatchObject({ VERSION: '1.0' });
  expect(Object.keys(project.tree()).filter((name) => ['a.txt', 'ran'].includes(name))).toEqual([]);
  expect(state()).toBe(before);
});

test('what git would refuse is left out, so that the rest applies', () => {
  const project = new Project(FILES, { setup: 'ln -s old shortcut && ln -s long.txt alias' });
  project.bash('echo x > .git/info/exclude && echo y > shortcut/new.txt && echo z >> alias && rm a.txt');
  const { files } = project.patch('--prompt', project.first, '--inexact');
  expect(files['shortcut/new.txt'].cause).toBe('behind-link');
  expect(files.alias.cause).toBe('link');
  expect(files['.git/info/exclude'].cause).toBe('in-git-folder');
  expect(project.tree()['a.txt']).toBe('one\ntwo\n');
});

test('advice gives the true path, also where that looks like a secret', () => {
  const project = new Project({ 'data/token=17/a.csv': 'x\n' }, { dirty: 'echo y >> data/token=17/a.csv' });
  const { stderr } = project.recover(['--call', project.bash('date > data/token=17/a.csv')]);
  expect(stderr).toContain(`log -p --all -- ${project.folder}/data/token=17/a.csv`);
});

test('a file comes back from a copy, and the copy is named once it has changed', () => {
  const project = new Project(FILES, { git: false });
  project.bash('cp a.txt b.txt');
  const call = project.bash('rm a.txt');
  expect(project.report('--call', call).patch).toContain('+one\n+two\n');
  project.bash('date > b.txt');
  expect(project.report('--call', call).rows).toMatchObject([
    { status: 'cannot', copied_to: `${project.folder}/b.txt` },
  ]);
});

test("another program's write is not taken back with a call that only read", () => {
  const project = new Project(FILES, { diffs: true });
  const call = project.bash('echo three >> a.txt');
  project.session.records.at(-2).message.content[0].input.command = 'du -sh old';
  expect(project.report('--call', call)).toMatchObject({ patch: '', rows: [] });
});

test('outside git, a change of mode is not guessed at', () => {
  const project = new Project(FILES, { git: false });
  const { patch, rows } = project.report('--call', project.bash('chmod +x a.txt'));
  expect([patch, rows[0].cause]).toEqual(['', 'no-old-mode']);
  expect(project.byHand(rows[0].advice)).toMatch(/^-rwx/);
});

test('an untracked file that was written over is not removed as new', () => {
  const project = new Project(FILES, { dirty: 'echo mine > notes.txt' });
  expect(project.report('--call', project.bash('echo theirs > notes.txt'), '--inexact').patch).toBe('');
});

test('a change of mode alone is called that', () => {
  const project = new Project(FILES, SETUP);
  const call = project.bash('chmod +x a.txt long.txt && chmod -x old/run.sh && echo more >> long.txt');
  const { stderr } = project.recover(['--call', call]);
  expect(stderr).toMatch(/a\.txt: make it not executable\..*long\.txt: change,.*run\.sh: make it executable\./s);
});

test.each([
  ['at the end of an output', 'cat a.txt', undefined],
  ['before a marker', 'cat a.txt; echo ---', 'x\r\ny\r\nz\n'],
])('a last line with LF in a file with CRLF is not given CRLF, when printed %s', (_, look, wanted) => {
  const project = new Project({ 'a.txt': 'x\r\ny\r\nz\n' }, { git: false });
  project.read('a.txt');
  project.bash(look);
  project.patch('--call', project.bash('rm a.txt'));
  expect(project.tree()['a.txt']).toBe(wanted);
});

test('content from after a call that may have changed the file is not called exact', () => {
  const project = new Project(FILES, { dirty: 'mkdir new && echo one > new/b.txt' });
  project.bash('sed -i s/one/1/ new/*.txt');
  project.bash('mv new newer');
  expect(project.patch('--prompt', project.first).files['new/b.txt'].doubts).toContain('earlier-call');
});

test("git's version is not confirmed by a checkout that put it there", () => {
  const project = new Project(FILES, { status: false, dirty: 'echo mine >> a.txt' });
  project.bash('git checkout -q -- .');
  project.bash('echo three >> a.txt');
  expect(project.report('--prompt', project.first).rows.find(({ path }) => path.endsWith('/a.txt')).doubts).toContain(
    'uncommitted',
  );
});

test("git's version does not vouch for line ends that a call has changed since", () => {
  const project = new Project(FILES, { diffs: true });
  project.read('dos.csv');
  project.bash("tr -d '\\r' < dos.csv > draft && mv draft dos.csv");
  project.patch('--call', project.bash('rm dos.csv'));
  expect([undefined, 'x,1\ny,2\n']).toContain(project.tree()['dos.csv']);
});

test("Claude Code's diff does not give the line ends of a file that has both kinds", () => {
  const project = new Project({ 'a.txt': 'x\r\ny\r\n' }, { diffs: true });
  project.read('a.txt');
  project.byHand('echo one >> a.txt');
  project.prompt();
  project.patch('--call', project.bash('sed -i s/one/two/ a.txt'));
  expect(project.tree()['a.txt']).toMatch(/^x\r\ny\r\n(?:one|two)\n$/);
});

test("a file that a program's output replaced comes back", () => {
  const project = new Project(FILES, { status: false });
  const wanted = project.tree();
  project.patch('--call', project.bash('uname > a.txt'));
  expect(project.tree()).toEqual(wanted);
});

test('a write through a link is taken back in the file that it leads to', () => {
  const project = new Project(FILES, SETUP);
  const target = project.prompt();
  const wanted = project.tree();
  project.bash('echo three >> latest');
  project.rewind(target);
  project.patch('last');
  expect(project.tree()).toEqual(wanted);
});

test('a file that may have been changed, and differs today, is not called already back', () => {
  const project = new Project(FILES);
  const target = project.prompt();
  project.bash('grep -q one a.txt && uname > long.txt && false');
  project.rewind(target);
  project.bash('uname >> long.txt');
  expect(project.report('last').rows).toMatchObject([{ status: 'cannot', cause: 'in-doubt' }]);
});

test('a single line that cat printed does not vouch for its line end', () => {
  const project = new Project({ '.gitignore': 'one.csv', 'one.csv': 'a,1\r\n' });
  project.bash('cat one.csv');
  expect(project.report('--call', project.bash('rm one.csv')).rows[0].doubts).toContain('line-ends');
});

test('a mode that a failed chmod may have set is not taken for the old one', () => {
  const project = new Project(FILES, { dirty: 'echo mine > draft.txt' });
  const call = project.bash('mv draft.txt final.txt');
  project.bash('chmod +x missing final.txt');
  project.patch('--call', call);
  expect(project.tree()['draft.txt']).toBe('mine\n');
});

test('a file that only looked new is not taken to have had the usual mode', () => {
  const project = new Project({ run: '#!/bin/sh\n' }, { git: false, setup: 'chmod +x run' });
  project.bash("echo '#!/bin/bash' > run");
  expect(project.report('--call', project.bash('rm run')).rows[0].doubts).toContain('mode');
});
