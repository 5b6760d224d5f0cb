// `recover --apply` and `--undo`, which write to the project.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ENV, MAIN, run, tempDir } from '../support/cli.js';
import { DATA_FOLDER } from '../support/home.js';
import { put } from '../support/session.js';
import { Project, treeOf } from './project.js';

const FILES = { 'a.txt': 'one\n', 'bin/run.sh': 'echo hi\n', 'logo.png': Buffer.from([0, 255]), 'other.txt': 'x\n' };

function damaged() {
  const project = new Project(FILES, { setup: 'chmod +x bin/run.sh && chmod 600 a.txt && ln -s a.txt latest' });
  const wanted = project.tree();
  const call = project.bash("sed -i 's/one/1/' a.txt && rm -r bin logo.png latest && echo new > new.txt");
  return { project, wanted, broken: project.tree(), args: ['--call', call, '--apply'] };
}

function start(project, args) {
  const saved = project.saved();
  const child = spawn(process.execPath, [MAIN, 'recover', ...args, ...saved.args], {
    cwd: project.folder,
    env: { ...ENV, ...saved.env },
  });
  let stderr = '';
  const asked = new Promise((resolve) =>
    child.stderr.on('data', (data) => {
      stderr += data;
      if (stderr.includes('[y/N]')) resolve();
    }),
  );
  return { child, asked, ended: once(child, 'close').then(([status]) => ({ status, stderr })) };
}

const undoArgs = (stderr) => ['--undo', /--undo (\S+)/.exec(stderr)[1], '--yes'];

test('shows the plan, saves copies, writes only the listed files, and can be undone', () => {
  const { project, wanted, broken, args } = damaged();
  const untouched = statSync(join(project.folder, 'other.txt'));
  const { status, stdout, stderr } = project.recover([...args, '--yes', '--json']);
  expect([status, project.tree()]).toEqual([0, wanted]);
  expect(stderr).toMatch(/The plan takes back 5 files.*new\.txt: remove.*To undo: ccsleuth recover --undo/s);
  expect(statSync(join(project.folder, 'other.txt')).ctimeMs).toBe(untouched.ctimeMs);
  expect(statSync(join(project.folder, 'a.txt')).mode & 0o777).toBe(0o600);

  const { saved_in } = JSON.parse(stdout).applied;
  expect(readFileSync(join(saved_in, 'files/a.txt'), 'utf8')).toBe('1\n');
  expect(statSync(saved_in).mode & 0o777).toBe(0o700);
  // In a process of its own, which remembers nothing of the disk from the first run.
  expect(project.recover([...args, '--yes'], { input: '' }).stderr).toContain('Every file is already back');
  expect(project.recover(undoArgs(stderr)).status).toBe(0);
  expect(project.tree()).toEqual(broken);
});

test.each([
  ['y\n', 0],
  ['n\n', 1],
  ['', 1],
])('asks first, and takes %j for an answer', (input, status) => {
  const { project, wanted, broken, args } = damaged();
  expect(project.recover(args, { input })).toMatchObject({ status, stderr: expect.stringContaining('Write 5 files') });
  expect(project.tree()).toEqual(status === 0 ? wanted : broken);
});

test.each([
  ['a file was edited', () => 'echo mine >> a.txt'],
  ['a folder became a link', (elsewhere) => `ln -s ${elsewhere} bin`],
])('writes nothing if %s while it asked', async (_, command) => {
  const { project, args } = damaged();
  const elsewhere = tempDir();
  const { child, asked, ended } = start(project, args);
  await asked;
  project.byHand(command(elsewhere));
  const expected = project.tree();
  child.stdin.end('y\n');
  expect(await ended).toMatchObject({ status: 1, stderr: expect.stringContaining('changed after the plan was made') });
  expect([project.tree(), treeOf(elsewhere)]).toEqual([expected, {}]);
});

test('writes nothing if the copies cannot be saved', () => {
  const { project, broken, args } = damaged();
  put(join(project.saved().env.HOME, DATA_FOLDER, 'replaced'), 'in the way');
  expect(project.recover([...args, '--yes']).stderr).toContain('the copies could not be saved');
  expect(project.tree()).toEqual(broken);
});

test('--undo leaves a file that has changed since', () => {
  const { project, broken, args } = damaged();
  const { stderr } = project.recover([...args, '--yes']);
  project.byHand('echo mine >> a.txt');
  expect(project.recover(undoArgs(stderr))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('a.txt: it has'),
  });
  expect(project.tree()).toEqual({ ...broken, 'a.txt': 'one\nmine\n' });
});

test('a kill leaves every file whole, and a second run finishes the work', async () => {
  const files = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`old/${n}.txt`, `${n}\n`]));
  const project = new Project(files);
  const args = ['--call', project.bash('mv old new'), '--apply', '--yes'];
  const { child, ended } = start(project, args);
  const watcher = watch(project.folder, () => existsSync(join(project.folder, 'old')) && child.kill('SIGKILL'));
  expect((await ended).stderr).toContain('To undo');
  watcher.close();
  const halfway = project.tree();
  for (const [name, text] of Object.entries(files))
    expect(halfway[name] ?? halfway[name.replace('old', 'new')]).toBe(text);

  project.recover(args);
  const withoutDraft = Object.entries(project.tree()).filter(([name]) => !name.includes('.ccsleuth-'));
  expect(Object.fromEntries(withoutDraft)).toEqual(files);
});

test('refuses a project that is not on this machine', () => {
  expect(run(['recover', 'last', '--demo', '--apply', '--yes'])).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('is not on this machine'),
  });
});
