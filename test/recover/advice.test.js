// The commands that `recover` prints are read by a real shell, and then run.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { ENV, run } from '../support/cli.js';
import { Project } from './project.js';

const NAME = "-Ann's notes";
const QUOTED = `"./${NAME}"`;

/** Runs the one ccsleuth command on the screen just as it stands, and then `more` words. */
function follow(project, { stderr }, ...more) {
  const commands = stderr.match(/ccsleuth recover .*/g);
  expect(commands, stderr).toHaveLength(1);
  const script = `ccsleuth() { printf '%s\\0' "$@"; }; ${commands[0]}`;
  const words = execFileSync('bash', ['-c', script], { env: ENV, encoding: 'utf8' }).split('\0').slice(0, -1);
  const result = run([...words, ...more], { cwd: project.folder, env: project.saved().env });
  expect(result.status, result.stderr).toBe(0);
  return result;
}

const TARGETS = [
  ['a rewind', () => ['last']],
  ['--call', ({ call }) => ['--call', call]],
  ['--prompt', ({ prompt }) => ['--prompt', prompt]],
  ['--prompt --only', ({ prompt }) => ['--prompt', prompt, '--only']],
  ['--file', () => ['--file', `./${NAME}`]],
  ['--file --at', ({ at }) => ['--file', `./${NAME}`, '--at', at]],
];

function removeAndRewind(project) {
  const prompt = project.prompt();
  const at = new Date(project.session.now).toISOString();
  const call = project.bash(`rm ${QUOTED}`);
  project.rewind(prompt);
  return { prompt, at, call };
}

test.each(TARGETS)('the advice to add --inexact works after %s, and so does the one to undo', (_, args) => {
  const project = new Project({ [NAME]: 'one\ntwo\n' }, { git: false });
  project.bash(`cat ${QUOTED}`);
  const applied = follow(project, project.recover(args(removeAndRewind(project))), '--apply', '--yes');
  expect(project.tree()).toEqual({ [NAME]: 'one\ntwo\n' });
  follow(project, applied, '--yes');
  expect(project.tree()).toEqual({});
});

test.each(TARGETS)('the advice to add --apply works after %s', (_, args) => {
  const project = new Project({ [NAME]: 'one\ntwo\n' }, { setup: 'git config core.autocrlf true' });
  follow(project, project.recover(args(removeAndRewind(project))), '--yes');
  expect(project.tree()).toEqual({ [NAME]: 'one\ntwo\n' });
});

test('the advice to add --apply keeps --inexact', () => {
  const options = { setup: 'git config core.autocrlf true', dirty: 'seq 2 > notes' };
  const project = new Project({ 'a.txt': 'one\n' }, options);
  project.bash('cat notes');
  const first = project.recover(['--call', project.bash('rm notes')]);
  follow(project, follow(project, first), '--yes');
  expect(project.tree().notes).toBe('1\n2\n');
});

test('the advice for a conflict gives the old version whole', () => {
  const project = new Project({ [NAME]: 'one\ntwo\n' });
  const call = project.bash(`sed -i s/one/first/ ${QUOTED}`);
  project.prompt();
  project.edit(NAME, 'first', 'mine');
  follow(project, project.recover(['--call', call]), '--apply', '--yes');
  expect(project.tree()).toEqual({ [NAME]: 'one\ntwo\n' });
});

test.each([
  ['untracked', { dirty: 'echo mine > notes' }],
  ['ignored', { setup: 'echo notes > .gitignore && echo mine > notes' }],
  ['in no repository', { git: false, setup: 'echo mine > notes' }],
])('git is not advised for a file that was %s', (_, options) => {
  const project = new Project({ 'a.txt': 'one\n' }, options);
  project.bash('ls');
  for (const command of ['date > notes', 'rm notes']) {
    const { stderr } = project.recover(['--call', project.bash(command)]);
    expect(stderr).toContain('notes (not in git)');
    expect(stderr).not.toMatch(/git (?:restore|log|diff)/);
  }
});
