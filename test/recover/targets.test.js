// What each way of naming an incident takes back, and what it keeps.
import { expect, test } from 'vitest';
import { Project } from './project.js';

const LONG = Array.from({ length: 30 }, (_, line) => `line ${line}\n`).join('');
const withRows = (...numbers) => numbers.reduce((text, n) => text.replace(`line ${n}\n`, `row ${n}\n`), LONG);
const change = (number) => `sed -i 's/^line ${number}$/row ${number}/' src/long.txt`;

function threeTurns() {
  const project = new Project({ 'src/long.txt': LONG, 'b.txt': 'bee\n' });
  project.bash(change(1));
  const prompt = project.prompt();
  const between = new Date(project.session.now).toISOString();
  const call = project.bash(change(10));
  project.bash(change(15));
  project.prompt();
  project.bash(`${change(20)} && rm b.txt`);
  return { project, prompt, call, between };
}

test.each([
  ['--prompt', ({ prompt }) => ['--prompt', prompt.slice(0, 8)], [1], true],
  ['--prompt --only', ({ prompt }) => ['--prompt', prompt, '--only'], [1, 20], false],
  ['--call', ({ call }) => ['--call', call], [1, 15, 20], false],
  ['--file', () => ['--file', 'src/long.txt'], [1, 10, 15], false],
  ['--file with a name alone', () => ['--file', 'long.txt'], [1, 10, 15], false],
  ['--file with a folder', () => ['--file', 'src'], [1, 10, 15], false],
  ['--file --at', ({ between }) => ['--file', 'src/long.txt', '--at', between], [1], false],
  ['--file --at before the session', () => ['--file', 'src/long.txt', '--at', '2026-09-01 10:00:30'], [], false],
])('%s', (_, args, kept, isBeeBack) => {
  const story = threeTurns();
  story.project.patch(...args(story));
  expect(story.project.tree()).toEqual({ 'src/long.txt': withRows(...kept), ...(isBeeBack && { 'b.txt': 'bee\n' }) });
});

test('--file finds the call that removed its folder, behind later calls that left it alone', () => {
  const project = new Project({ 'src/long.txt': LONG, 'src/other.txt': 'x\n', 'b.txt': 'bee\n' });
  project.bash('rm -r src');
  project.bash('git clean -fdq');
  project.patch('--file', 'src/long.txt');
  expect(project.tree()).toEqual({ 'src/long.txt': LONG, 'b.txt': 'bee\n' });
});

test('--call on a subagent takes back its calls', () => {
  const project = new Project({ 'src/long.txt': LONG });
  project.session.subagent('Help', () => project.bash(change(2)));
  project.patch('--call', project.session.records.at(-1).message.content[0].tool_use_id);
  expect(project.tree()).toEqual({ 'src/long.txt': LONG });
});

test('edits by hand, between the turns and after them, are kept', () => {
  const project = new Project({ 'src/long.txt': LONG }, { diffs: true });
  project.bash(change(1));
  project.byHand(change(8));
  project.prompt();
  project.bash(change(16));
  project.byHand(change(24));
  project.patch('--prompt', project.first);
  expect(project.tree()).toEqual({ 'src/long.txt': withRows(8, 24) });
});

test('a conflict is listed, and the other files go back', () => {
  const project = new Project({ 'src/long.txt': LONG, 'b.txt': 'bee\n' });
  const call = project.bash(`${change(1)} && rm b.txt`);
  project.prompt();
  project.edit('src/long.txt', 'row 1', 'mine');
  const { cause } = project.patch('--call', call).files['src/long.txt'];
  expect([cause, project.tree()['b.txt']]).toEqual(['does-not-fit', 'bee\n']);
});

test('a new file that was edited by hand since is not removed', () => {
  const project = new Project({ 'b.txt': 'bee\n' });
  const call = project.bash('date > made.txt');
  project.byHand('echo mine >> made.txt');
  expect(project.report('--call', call)).toMatchObject({ patch: '', totals: { cannot: 1 } });
});

test('the destination of a move stays unless its source comes back', () => {
  const project = new Project({ 'b.txt': 'bee\n' });
  project.bash('mv b.txt c.txt');
  expect(project.report('--file', 'c.txt')).toMatchObject({ patch: '', rows: [{ cause: 'only-copy' }] });
});

test.each([
  [[], 2, 'Name one thing to take back'],
  [['last', '--call', 'x'], 2, 'Name one thing to take back'],
  [['last', '--at', '1h'], 2, '--at goes with --file'],
  [['--call', 'x', '--only'], 2, '--only goes with --prompt'],
  [['--file', 'b.txt', '--at', 'soon'], 2, '--at "soon"'],
  [['--file', 'never.txt'], 1, 'No stored call changed'],
  [['--prompt', 'zzz'], 1, 'No prompt id starts with "zzz"'],
  [['--undo', '2026-01-01-none'], 1, 'No saved copies called "2026-01-01-none"'],
])('refuses %j', (args, status, message) => {
  const project = new Project({ 'b.txt': 'bee\n' }, { git: false });
  expect(project.recover(args)).toMatchObject({ status, stdout: '', stderr: expect.stringContaining(message) });
});

test.each([
  ['rm a.txt && mkdir a.txt && echo z > a.txt/z', true, false],
  ['rm -rf a.txt && mkdir a.txt && echo z > a.txt/z', true, false],
  ['rm -rf a.txt && mkdir a.txt && echo z > a.txt/z', true, true],
  ['rm *.txt && mkdir a.txt', true, false],
  ['rm a.txt && mkdir a.txt && echo z > a.txt/z', false, false],
])(
  'a file that became a folder comes back, once no other work is in the way: %s (git: %s, rewound: %s)',
  (command, git, isRewound) => {
    const project = new Project({ 'a.txt': 'one\n' }, { git });
    project.bash('cat a.txt; echo ---');
    const target = project.prompt();
    const call = project.bash(command);
    if (isRewound) project.rewind(target);
    const args = isRewound ? ['last'] : ['--call', call];
    project.byHand('echo mine > a.txt/mine');
    expect(project.patch(...args).files['a.txt'].cause).toBe('now-folder');
    project.byHand('rm -rf a.txt');
    project.patch(...args);
    expect(project.tree()).toEqual({ 'a.txt': 'one\n' });
  },
);
