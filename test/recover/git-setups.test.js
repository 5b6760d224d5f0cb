// Git as people have it: a reftable, a partial clone, another user's repository, a fresh clone, and settings for patches.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { ENV, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';
import { Project, treeOf } from './project.js';

/** The path of a git of version 2.48 or later. */
const NEW_GIT = process.env.CCSLEUTH_TEST_NEW_GIT;

/** What `--to` writes, and what is said of it. */
function copies(project, args, { PATH = ENV.PATH } = {}) {
  const folder = tempDir();
  const env = { ...project.saved().env, PATH };
  const { stdout, stderr } = project.recover([...args, '--to', folder], { env });
  return { files: treeOf(folder), said: (stdout + stderr).replace(/\s+/g, ' ') };
}

/** Names a program for every purpose that git's config has one for. Returns the file that it would leave. */
function nameProgramsInConfig(project, git = 'git') {
  const trace = join(tempDir(), 'ran');
  const program = put(join(tempDir(), 'program'), `#!/bin/sh\ntouch ${trace}\n`);
  const settings = [
    'core.fsmonitor',
    'core.pager',
    'gpg.program',
    'diff.external',
    'filter.f.clean',
    'diff.f.textconv',
  ];
  const commands = settings.map((name) => `${git} config ${name} ${program}`);
  project.byHand(`chmod +x ${program}; echo '* diff=f' > .git/info/attributes; ${commands.join('; ')}`);
  project.byHand(`${git} config log.showSignature true`);
  return trace;
}

describe.skipIf(!NEW_GIT)('a reftable', () => {
  const PATH = dirname(NEW_GIT ?? '') + delimiter + ENV.PATH;
  const inReftable = (project) => project.byHand(`${NEW_GIT} refs migrate --ref-format=reftable`);

  test('gives the commit that was checked out, a stash and the commits that a reset dropped', () => {
    const project = new Project({ 'a.txt': 'first\n', 'b.txt': 'b\n' }, { status: false });
    project.byHand('git checkout -qb side && echo side > a.txt && git commit -qam Side && echo mine > b.txt');
    const prompt = project.prompt();
    project.bash('git stash -q');
    project.bash('rm a.txt');
    const reset = project.bash('git reset -q --hard HEAD~1');
    project.byHand('git checkout -q main && git branch -qD side');
    const asFiles = copies(project, ['--prompt', prompt]).files;
    expect(asFiles).toEqual({ 'a.txt': 'side\n', 'b.txt': 'mine\n' });
    inReftable(project);
    const trace = nameProgramsInConfig(project, NEW_GIT);
    // A process of its own, since a run keeps the repositories that it has opened.
    const recover = (...args) => project.recover(args, { env: { ...project.saved().env, PATH }, input: '' });
    const folder = tempDir();
    recover('--prompt', prompt, '--to', folder);
    expect(treeOf(folder)).toEqual(asFiles);
    expect(JSON.parse(recover('--call', reset, '--json').stdout).lost_commits[0].commits).toMatchObject([
      { subject: 'Side' },
    ]);
    expect(existsSync(trace)).toBe(false);
  });
});

test('a repository that this git cannot open is named as the cause', () => {
  const project = new Project({ 'a.txt': 'a\n' });
  const call = project.bash('rm a.txt');
  project.byHand('git config core.repositoryFormatVersion 1 && git config extensions.fromTheFuture true');
  const { said } = copies(project, ['--call', call]);
  expect(said).toMatch(/Git could not read the repository.*unknown repository extension.*fromthefuture/);
  expect(said).not.toContain('not in git');
});

test.each([ENV.PATH, ...(NEW_GIT ? [dirname(NEW_GIT)] : [])].map((PATH, index) => [index ? 'a new' : 'this', PATH]))(
  'a partial clone that lacks one blob gives the others with %s git, and nothing is fetched',
  (_, PATH) => {
    const project = new Project({ 'a.txt': 'a\n', 'b.txt': 'b\n', 'c.txt': 'c\n' });
    const call = project.bash('rm a.txt b.txt c.txt');
    const origin = tempDir();
    const id = project.byHand('git rev-parse HEAD:b.txt').trim();
    const blob = join(project.top, '.git/objects', id.slice(0, 2), id.slice(2));
    project.byHand(`git clone -q --bare . ${origin} && git remote add origin file://${origin}`);
    project.byHand(`git config remote.origin.promisor true && rm -f ${blob}`);
    const before = treeOf(join(project.top, '.git'));
    expect(copies(project, ['--call', call], { PATH }).files).toEqual({ 'a.txt': 'a\n', 'c.txt': 'c\n' });
    expect(treeOf(join(project.top, '.git'))).toEqual(before);
  },
);

describe.skipIf(process.getuid?.() !== 0)("another user's repository", () => {
  test('is read, and no program that its config names is run', () => {
    const project = new Project({ 'a.txt': 'a\n' });
    const call = project.bash('rm a.txt');
    const trace = nameProgramsInConfig(project);
    spawnSync('chown', ['-R', '12345', project.top]);
    expect(copies(project, ['--call', call]).files).toEqual({ 'a.txt': 'a\n' });
    expect(existsSync(trace)).toBe(false);
  });

  test('is not trusted in a folder where anyone could have put it', () => {
    const project = new Project({ 'a.txt': 'a\n' });
    const call = project.bash('rm a.txt');
    project.byHand('chmod 1777 . && chown -R 12345 .git');
    const { files, said } = copies(project, ['--call', call]);
    expect(files).toEqual({});
    expect(said).toContain('dubious ownership');
  });
});

test('a commit shows that a script changed a file, so the older version is not given', () => {
  const project = new Project({ 'a.txt': 'a1\n' });
  project.bash('./generate', { really: 'echo a2 > a.txt' });
  project.bash('git commit -qam Two');
  expect(copies(project, ['--call', project.bash('rm a.txt')]).files).toEqual({ 'a.txt': 'a2\n' });
});

describe('a clone, which has no reflog of the session', () => {
  const FILES = { 'a.txt': 'a1\n', 'b.txt': 'b1\n' };
  const clone = (project) => {
    const root = join(tempDir(), 'clone');
    project.session.wait(3600);
    project.byHand(`git clone -q --no-local . ${root}`);
    return root;
  };
  const recovered = (project, call, root = clone(project)) => copies(project, ['--call', call, '--root', root]).files;
  const start = (project) => {
    const gitStatus = `\nStatus:\n(clean)\n\nRecent commits:\n${project.byHand('git log --oneline -5')}`;
    project.session.add({ type: 'attachment', attachment: { type: 'session_context', context: { gitStatus } } });
    return project;
  };
  const started = () => start(new Project(FILES, { status: false }));
  const generate = (project) => project.bash('./generate', { really: 'echo a2 > a.txt' });

  test('refuses where no id was printed', () => {
    const project = new Project(FILES, { status: false });
    expect(recovered(project, project.bash('rm a.txt'))).toEqual({});
  });

  test("goes by Claude Code's summary at the start", () => {
    const project = started();
    expect(recovered(project, project.bash('rm a.txt'))).toEqual({ 'a.txt': 'a1\n' });
  });

  test.each([
    ['git commit -am Two', { 'a.txt': 'a2\n', 'b.txt': 'b1\n' }],
    ['git commit -qam Two && git log --oneline -1', { 'a.txt': 'a2\n', 'b.txt': 'b1\n' }],
    ['git commit -qam Two && git rev-parse HEAD', { 'a.txt': 'a2\n', 'b.txt': 'b1\n' }],
    ['git commit -qam Two && git log --oneline | tail -1', {}],
    ['git commit -qam Two && git log --oneline -1 HEAD~1', {}],
  ])('goes by what `%s` printed', (command, expected) => {
    const project = new Project(FILES, { status: false });
    generate(project);
    project.bash(command);
    expect(recovered(project, project.bash('rm a.txt b.txt'))).toEqual(expected);
  });

  test('finds a quiet commit by its time and its parent', () => {
    const project = started();
    generate(project);
    project.bash('git commit -qam Two');
    expect(recovered(project, project.bash('rm a.txt'))).toEqual({ 'a.txt': 'a2\n' });
  });

  test.each([
    ['later seen', (project) => project.bash('git log --oneline -3')],
    ['never seen', (project) => project.bash('ls')],
  ])('refuses the file that a commit by hand changed, %s', (_, end) => {
    const project = started();
    project.byHand('echo a2 > a.txt && git commit -qam Two');
    const call = project.bash('rm a.txt b.txt');
    end(project);
    expect(recovered(project, call)).toEqual({ 'b.txt': 'b1\n' });
  });

  test('refuses after a switch of branch that printed no id', () => {
    const project = new Project(FILES, {
      status: false,
      dirty: 'git checkout -qb side && echo side > a.txt && git commit -qam Side && git checkout -q main',
    });
    start(project).bash('git checkout -q side');
    const call = project.bash('rm a.txt');
    project.byHand('git checkout -qf main');
    expect(recovered(project, call)).toEqual({});
  });

  test('refuses after a commit that never reached the clone', () => {
    const project = started();
    generate(project);
    project.bash('git commit -am Two');
    project.bash('git checkout -- a.txt');
    const call = project.bash('rm a.txt');
    project.byHand('git reset -q --hard HEAD~1');
    expect(recovered(project, call)).toEqual({});
  });

  test('does not take the reflog of an older clone for that of the session', () => {
    const project = new Project(FILES, { status: false, dirty: `git clone -q . .git/older` });
    generate(project);
    project.bash('git commit -am Two');
    const call = project.bash('rm a.txt');
    const root = join(tempDir(), 'clone');
    project.session.wait(3600);
    project.byHand(`mv .git/older ${root} && git -C ${root} pull -q`);
    expect(recovered(project, call, root)).toEqual({ 'a.txt': 'a2\n' });
  });
});

describe('the `git apply` that is advised', () => {
  const OLD = 'one \n \ttwo\r\n\n\n';
  const prepared = (settings) => {
    const project = new Project({ 'a.txt': OLD }, { setup: settings.map((each) => `git config ${each}`).join(' && ') });
    const { stdout, stderr } = project.recover(['--call', project.bash("echo 'x  y' > a.txt")]);
    const [, ...args] = /`(git\s+apply[^`]*)`/.exec(stderr)[1].split(/\s+/);
    const apply = () => spawnSync('git', args, { cwd: project.top, env: ENV, input: stdout }).status;
    return { apply, file: join(project.top, 'a.txt') };
  };

  test.each(['fix', 'error'])('gives the exact bytes under apply.whitespace=%s', (value) => {
    const { apply, file } = prepared([`apply.whitespace ${value}`, 'apply.ignoreWhitespace change']);
    expect(apply()).toBe(0);
    expect(readFileSync(file, 'utf8')).toBe(OLD);
  });

  test('does not write over a later change of spacing under apply.ignoreWhitespace', () => {
    const { apply, file } = prepared(['apply.ignoreWhitespace change']);
    put(file, 'x y\n');
    expect(apply()).toBe(1);
    expect(readFileSync(file, 'utf8')).toBe('x y\n');
  });
});
