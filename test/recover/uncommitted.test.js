// Files that held work which git never stored.
import { expect, test } from 'vitest';
import { Project } from './project.js';

const FILES = { 'a.txt': 'one\ntwo\n', 'sub/é b.txt': 'x\r\ny\r\n\r\n', VERSION: '1.0' };
const DIRTY = 'echo three >> a.txt && sed -i s/x/z/ sub/*.txt && printf .1 >> VERSION';
const dirtyProject = (options) => new Project(FILES, { status: false, dirty: DIRTY, ...options });

test.each([
  [['git diff', 'rm -r a.txt sub VERSION']],
  [['git --no-pager diff HEAD 2>&1; echo ---', 'git reset -q --hard']],
  [['git diff a.txt VERSION sub && git checkout -q -- .']],
  [['cd sub && git diff main', 'git checkout -q -- .']],
  [['sed -i s/one/1/ a.txt && git diff', 'rm a.txt']],
])('the work that git diff printed comes back exactly: %j', (commands) => {
  const project = dirtyProject();
  for (const command of commands.slice(0, -1)) project.bash(command);
  const wanted = project.tree();
  const { rows } = project.patch('--call', project.bash(commands.at(-1)));
  expect(project.tree()).toEqual(wanted);
  expect(rows.filter(({ basis, doubts }) => basis !== 'output' || doubts.some((doubt) => doubt !== 'timing'))).toEqual(
    [],
  );
});

test.each([
  [['git diff --stat', 'rm a.txt']],
  [['git diff --name-only', 'rm a.txt']],
  [['git diff --name-status', 'rm a.txt']],
  [['git diff --numstat', 'rm a.txt']],
  [['git diff a.txt | head -5', 'rm a.txt']],
  [['git diff; seq 9000', 'rm a.txt'], 'one\ntwo\nthree\n'],
  [['git -C . diff', 'rm a.txt'], 'one\ntwo\nthree\n'],
  [['git show; git diff', 'rm a.txt']],
  [['git status --short && rm a.txt']],
  [['cd sub && git status --short', 'rm a.txt']],
  [['cd sub && git status --porcelain', 'rm a.txt']],
])("git's version is not taken for the file after %j", (commands, wanted) => {
  const project = dirtyProject();
  project.patch('--call', commands.map((command) => project.bash(command)).at(-1));
  expect(project.tree()['a.txt']).toBe(wanted);
});

test.each([
  'git diff main other',
  'git diff main..other --stat',
  'git diff other',
  'git diff -R other',
  'git show other',
])('%s is no sign of uncommitted work', (command) => {
  const project = new Project(FILES, {
    status: false,
    dirty: 'git checkout -qb other && echo 3 >> a.txt && git commit -qam More && git checkout -q main',
  });
  project.bash(command);
  project.patch('--call', project.bash('rm a.txt'));
  expect(project.tree()).toEqual(FILES);
});

test('where git converts line ends, its diff does not prove them', () => {
  const project = dirtyProject({ setup: "echo '* text=auto' > .gitattributes" });
  project.bash('git diff');
  const { rows } = project.report('--call', project.bash('rm -r sub'));
  expect(rows).toMatchObject([{ basis: 'output', certainty: expect.not.stringMatching(/^exact/) }]);
});

test('what git diff printed is not exact once a script has run', () => {
  const project = dirtyProject({ setup: "echo 'echo four >> a.txt' > gen && chmod +x gen" });
  project.bash('git diff; ./gen');
  expect(project.report('--call', project.bash('rm a.txt')).rows[0].doubts).toContain('unseen-script');
});

test.each(['rm a.txt', 'echo new > a.txt'])("after %s, git's older version is given only on request", (command) => {
  const project = dirtyProject({ status: true });
  const call = project.bash(command);
  const row = { cause: 'inexact', doubts: ['older-version'], advice: expect.stringContaining('--inexact') };
  expect(project.patch('--call', call)).toMatchObject({ patch: '', rows: [row] });
  project.patch('--call', call, '--inexact');
  expect(project.tree()['a.txt']).toBe('one\ntwo\n');
});

test.each([
  ['an edit', 'sort -o a.txt a.txt', 'a.txt'],
  ['a move', 'mv a.txt b.txt && sort -o b.txt b.txt', 'b.txt'],
])("git's older version does not replace uncommitted work that survived %s", (_, command, name) => {
  const project = dirtyProject({ status: true });
  project.bash(command);
  project.patch('--prompt', project.first, '--inexact');
  expect(project.tree()[name]).toBe('one\nthree\ntwo\n');
});

test.each([
  ['one line end', 'one\n', 'echo two >> a.txt', null],
  ['no line end', 'one', 'printf "\\ntwo" >> a.txt', 'inexact'],
  ['a blank line', 'one\n\n', 'sed -i s/one/two/ a.txt', 'inexact'],
])("cat and a hard reset: git's version, which ends in %s, says how the file ended", (_, text, dirty, cause) => {
  // A file like it would vouch for one line end, so it is there only where that would be wrong.
  const project = new Project({ 'a.txt': text, ...(cause && { 'b.txt': 'x\n' }) }, { dirty });
  const wanted = project.tree();
  project.bash('cat a.txt');
  const call = project.bash('git reset -q --hard');
  const left = project.tree();
  expect(project.patch('--call', call).files['a.txt'].cause).toBe(cause);
  expect(project.tree()).toEqual(cause ? left : wanted);
});

const SETTINGS = { 'app.ini': 'port=80\nhost=a\nuser=b\nlevel=c\n' };

test.each([
  "sed -i 's/port=80/port=443/' app.ini",
  `python3 -c "s = open('app.ini').read(); open('app.ini', 'w').write(s.replace('port=80', 'port=443'))"`,
])('an edit is taken out, and uncommitted work elsewhere in the file stays: %s', (command) => {
  const project = new Project(SETTINGS, { dirty: 'echo mine=1 >> app.ini' });
  const wanted = project.tree();
  expect(project.patch('--call', project.bash(command)).files['app.ini'].certainty).toBe('likely');
  expect(project.tree()).toEqual(wanted);
});

test.each([
  ["sed -i 's/port=.*/port=443/' app.ini", 'sed -i s/80/81/ app.ini && echo mine=1 >> app.ini'],
  ["sed -i 's/80/443/' app.ini", 'echo other=80 >> app.ini'],
])('%s is not taken out where it may have changed the uncommitted work too', (command, dirty) => {
  const project = new Project(SETTINGS, { dirty });
  const call = project.bash(command);
  const wanted = project.tree();
  expect(project.patch('--call', call).files['app.ini'].cause).toBe('no-old-content');
  expect(project.tree()).toEqual(wanted);
});

test.each([
  ["sed -n '1,200p' a.txt", 'one\ntwo\nthree\n'],
  ['head -50 a.txt', 'one\ntwo\nthree\n'],
  ['nl -ba a.txt', 'one\ntwo\nthree\n'],
  ['head -2 a.txt', undefined],
  ["sed -n '2,200p' a.txt", undefined],
  ["sed -n '1,200s/o/0/p' a.txt", undefined],
])('%s gives the file only if it printed all of it', (command, wanted) => {
  const project = dirtyProject({ status: true });
  project.bash(command);
  project.patch('--call', project.bash('rm a.txt'));
  expect(project.tree()['a.txt']).toBe(wanted);
});

test('an edit by hand between two commands stays when both are taken back', () => {
  const project = new Project(SETTINGS);
  const target = project.prompt();
  project.bash("sed -i 's/level=c/level=d/' app.ini");
  project.byHand('sed -i s/80/81/ app.ini');
  project.prompt();
  project.bash('echo more=1 >> app.ini');
  project.patch('--prompt', target);
  expect(project.tree()).toEqual({ 'app.ini': SETTINGS['app.ini'].replace('80', '81') });
});

test.each([
  ['routes.gen.json', null],
  ['routes.json', 'inexact'],
])("git's version goes back over a script's work only if nobody edits such a file by hand: %s", (name, cause) => {
  const project = new Project({ [name]: '[\n"a"\n]\n' });
  project.prompt();
  const call = project.bash('./generate', { really: `sed -i s/a/b/ ${name}` });
  expect(project.patch('--call', call).files[name].cause).toBe(cause);
});
