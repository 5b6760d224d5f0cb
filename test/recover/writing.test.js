// Where `--apply` may write, and what it keeps of a file besides its bytes.
import { chownSync, existsSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { run, tempDir } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { Project } from './project.js';

const apply = (project, call) => project.recover(['--call', call, '--apply', '--yes']);
const modeOf = (project, name) => (statSync(join(project.folder, name)).mode & 0o777).toString(8);

test('a file and a folder that are moved back stay private', () => {
  const project = new Project({ 'vault/plan.txt': 'secret\n' }, { dirty: 'chmod 600 vault/plan.txt; chmod 700 vault' });
  apply(project, project.bash('mv vault archive'));
  expect([modeOf(project, 'vault/plan.txt'), modeOf(project, 'vault')]).toEqual(['600', '700']);
});

test('a file of secrets whose permissions no record shows comes back private', () => {
  const project = new Project({ 'keys/deploy.pem': 'key\n' });
  apply(project, project.bash('rm -r keys'));
  expect([modeOf(project, 'keys/deploy.pem'), modeOf(project, 'keys')]).toEqual(['600', '700']);
});

test('a file with two names is put right under both', () => {
  const project = new Project({ 'a.txt': 'one\n' }, { setup: 'echo twin > .gitignore && ln a.txt twin' });
  apply(project, project.bash('echo two >> a.txt'));
  expect([project.tree().twin, statSync(join(project.folder, 'a.txt')).nlink]).toEqual(['one\n', 2]);
});

test('a link that the call made is taken apart, and the other file is left as it is', () => {
  const project = new Project({ 'a.txt': 'one\n', 'b.txt': 'two\n' });
  apply(project, project.bash('ln -f b.txt a.txt'));
  expect(project.tree()).toEqual({ 'a.txt': 'one\n', 'b.txt': 'two\n' });
});

test.runIf(process.getuid?.() === 0)('root leaves files to their owner', () => {
  const project = new Project({ 'work/a.txt': 'one\n', 'work/old/b.txt': 'two\n' });
  const call = project.bash('echo more >> work/a.txt && rm -r work/old');
  for (const name of ['work', 'work/a.txt']) chownSync(join(project.folder, name), 1500, 1500);
  apply(project, call);
  const owners = ['a.txt', 'old', 'old/b.txt'].map((name) => statSync(join(project.folder, 'work', name)).uid);
  expect(owners).toEqual([1500, 1500, 1500]);
});

describe("someone else's transcript", () => {
  /** It claims that the file was there, and that a call removed it. */
  function plant(project, name, cwd) {
    const session = new Session('evidence', { project, files: {} });
    session.prompt();
    session.write(name, 'planted\n');
    const call = session.bash(`rm ${name}`);
    const evidence = tempDir();
    session.save(evidence);
    return run(['recover', '--call', call, '--apply', '--yes', '--inexact', '--dir', evidence], { cwd });
  }

  test('writes only inside the folder that the user is in', () => {
    const home = tempDir();
    expect(plant(home, '.ssh/authorized_keys', tempDir()).stderr).toContain('not your own history');
    expect(existsSync(join(home, '.ssh'))).toBe(false);
    plant(home, 'notes.txt', home);
    expect(readFileSync(join(home, 'notes.txt'), 'utf8')).toBe('planted\n');
  });

  test('does not get out of it through a link, and the plan shows where that leads', () => {
    const [here, elsewhere] = [tempDir(), tempDir()];
    symlinkSync(elsewhere, join(here, 'project'));
    const { stderr } = plant(join(here, 'project'), 'a.txt', here);
    expect(existsSync(join(elsewhere, 'a.txt'))).toBe(false);
    expect(stderr).toContain(elsewhere);
  });

  test.each([
    ['as a project', (here) => join(here, '.git/hooks')],
    ['behind a link', (here) => join(here, 'hooks')],
  ])("never writes in git's folder, even %s", (_, project) => {
    const here = tempDir();
    put(join(here, '.git/hooks/README'), '');
    symlinkSync('.git/hooks', join(here, 'hooks'));
    plant(project(here), 'pre-commit', here);
    expect(existsSync(join(here, '.git/hooks/pre-commit'))).toBe(false);
  });
});

test.each([
  ['has uncommitted work', { dirty: 'echo mine >> notes' }, 'perl -pi -e "tr/a-z/A-Z/" notes'],
  ['is ignored', { setup: 'echo notes > .gitignore' }, 'cp a.txt notes'],
  ['is in no repository', { git: false }, './generate; date > notes'],
])('no advice destroys a file that %s, or needs a repository that is not there', (_, options, command) => {
  const project = new Project({ 'a.txt': 'one\n', notes: 'old\n' }, options);
  const { stderr } = project.recover(['--call', project.bash(command)]);
  expect(stderr).toContain('notes');
  expect(stderr).not.toMatch(options.git === false ? /^ +git /m : /git restore|Delete it/);
});
