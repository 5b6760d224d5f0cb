// Files outside the launch folder, copies with --to, and records other than the incident's own.
import { execSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LiveSession, Machine } from '../recorder/support.js';
import { tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { Project, treeOf } from './project.js';

const LINES = 'one\ntwo\n\nfour\nfive\n';

/** What `--to` writes for the file, which is in a project that is not on this machine. */
function copyOf(space, name, ...more) {
  const folder = tempDir();
  space.text('recover', '--file', name, '--to', folder, ...more);
  return treeOf(folder);
}

test('the repository is the project, wherever in it Claude Code was started', () => {
  const project = new Project({ 'a.txt': 'a\n', '../lib/b.txt': 'old\n' }, { subfolder: 'web' });
  const call = project.bash('sed -i s/old/new/ ../lib/b.txt');
  expect(project.report('--call', call).project).toBe(project.top);
  project.recover(['--call', call, '--apply', '--yes'], { cwd: project.top });
  expect(treeOf(project.top)['lib/b.txt']).toBe('old\n');
});

test('a file outside the project is listed apart, written by the command that is advised, and put back by --undo', () => {
  const machine = new Machine();
  const notes = put(join(machine.home, 'notes/todo.txt'), LINES);
  const live = new LiveSession(machine);
  live.fire = () => {};
  live.turn('Note it', () => {
    live.transcript.read('../notes/todo.txt');
    live.bash('rm ../notes/todo.txt');
  });
  const [{ cause, advice }] = machine.json('recover', '--file', notes, '--inexact').rows;
  expect(cause).toBe('outside');
  const { stderr } = machine.attempt(...advice.split(' ').slice(1), '--yes');
  expect(stderr).toMatch(/Outside the project\n.*notes\/todo.txt/s);
  expect(readFileSync(notes, 'utf8')).toBe(LINES);
  machine.text('recover', '--undo', /--undo (\S+)/.exec(stderr)[1], '--yes');
  expect(treeOf(join(machine.home, 'notes'))).toEqual({});
});

test('--to needs no project, keeps outside files apart, and replaces nothing', () => {
  const s = new Session('to', { files: { 'a.txt': LINES, '../b.txt': 'b\n' } });
  s.prompt();
  s.read('a.txt');
  s.read('../b.txt');
  const call = s.bash('rm a.txt ../b.txt');
  const { attempt } = workspace(s);
  const folder = tempDir();
  expect(attempt('recover', '--call', call, '--to', folder).status).toBe(0);
  expect(treeOf(folder)).toEqual({ 'a.txt': LINES, 'outside-project/home/ann/b.txt': 'b\n' });
  put(join(folder, 'a.txt'), 'mine\n');
  expect(attempt('recover', '--call', call, '--to', folder)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a.txt: something else'),
  });
  expect(treeOf(folder)['a.txt']).toBe('mine\n');
});

test('a file that was attached with @ comes back', () => {
  const s = new Session('attached');
  s.prompt('Is @a.txt needed?');
  const file = { content: LINES, startLine: 1, numLines: 6, totalLines: 6 };
  s.add({ type: 'attachment', attachment: { type: 'file', filename: s.path('a.txt'), content: { file } } });
  s.bash('rm a.txt');
  expect(copyOf(workspace(s), 'a.txt')).toEqual({ 'a.txt': LINES });
});

const printed = (s, range, stdout) => s.bash(`sed -n '${range}p' a.txt`, { result: { stdout } });

test.each([
  ['that overlap', (s) => [s.read('a.txt', { offset: 3, limit: 9 }), s.read('a.txt', { limit: 4 })], LINES],
  ['that sed printed', (s) => [printed(s, '1,3', 'one\ntwo'), printed(s, '4,90', 'four\nfive')], LINES],
  ['with a hole', (s) => [s.read('a.txt', { limit: 1 }), s.read('a.txt', { offset: 3, limit: 9 })], undefined],
  [
    'with a change in between',
    (s) => [s.read('a.txt', { limit: 2 }), s.bash('sort -o a.txt a.txt'), s.read('a.txt', { offset: 3, limit: 9 })],
    undefined,
  ],
])('slices %s', (_, read, expected) => {
  const s = new Session('slices', { files: { 'a.txt': LINES } });
  s.prompt();
  read(s);
  s.bash('rm a.txt');
  expect(copyOf(workspace(s), 'a.txt', '--inexact')['a.txt']).toBe(expected);
});

test('sessions of any age give the files of a removed folder, but only on request', () => {
  const older = Array.from({ length: 6 }, (_, month) => {
    const s = new Session(`month ${month}`, { start: `2026-0${month + 1}-01T10:00:00Z` });
    s.prompt();
    s.write(`notes/${month % 5}.md`, `from month ${month}\n`);
    return s;
  });
  const s = new Session('removal');
  s.prompt();
  s.bash('rm -rf notes');
  const space = workspace(...older, s);
  expect(copyOf(space, 'notes')).toEqual({});
  expect(copyOf(space, 'notes', '--inexact')).toEqual(
    Object.fromEntries([5, 1, 2, 3, 4].map((month) => [`notes/${month % 5}.md`, `from month ${month}\n`])),
  );
});

test.each(['.', 'web'])('a project that was moved is suggested from inside it, and found by --root %s', (named) => {
  const project = new Project({ 'a.txt': 'old\n', 'made.txt': 'one\n', '../b.txt': 'b\n' }, { subfolder: 'web' });
  const target = project.prompt();
  project.bash('sed -i s/old/new/ a.txt; rm ../b.txt');
  project.bash('./generate', { really: 'echo two > made.txt' });
  const root = join(tempDir(), 'elsewhere');
  execSync('mv "$OLD" "$NEW"', { env: { PATH: process.env.PATH, OLD: project.top, NEW: root } });
  const recover = (...more) => project.recover(['--prompt', target, ...more], { cwd: root });
  expect(recover().stderr).toContain(`--root ${root}`);
  expect(recover('--root', join(root, named), '--apply', '--yes').stderr).toContain('Wrote');
  expect(treeOf(root)).toEqual({ 'web/a.txt': 'old\n', 'web/made.txt': 'one\n', 'b.txt': 'b\n' });
});
