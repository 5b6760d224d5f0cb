// Verdicts on projects that are on this machine: real files, real times and a real repository.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { ENV, tempDir, workspace } from '../support/cli.js';
import { put, Session } from '../support/session.js';
import { endJob, gitStatus, startJob } from './records.js';

const LONG_AGO = new Date('2026-08-01T00:00:00.500Z');
const FILES = { 'a.txt': '1\n', 'b.txt': '1\n', 'docs/c.md': '1\n', '.gitignore': '*.log\n' };

/** A session in a committed project. What happens to its files is dated by the session's clock. */
class Project {
  constructor(files = {}, options = {}) {
    this.folder = tempDir();
    this.session = new Session(this.folder, { project: this.folder, files: { ...FILES, ...files }, ...options });
    for (const [name, content] of this.session.disk) put(this.path(name), content);
    this.git('init -qb main', LONG_AGO);
    this.git('add -A', LONG_AGO);
    this.git('commit -qm start', LONG_AGO);
    for (const name of ['.', ...readdirSync(this.folder, { recursive: true })])
      utimesSync(this.path(name), LONG_AGO, LONG_AGO);
    this.session.prompt();
    this.session.reply();
  }

  path = (name) => join(this.folder, name);
  /** While the next call runs. */
  soon = () => new Date(this.session.now + 1500);

  git(words, date = this.soon()) {
    const env = { ...ENV, GIT_COMMITTER_DATE: date.toISOString(), GIT_AUTHOR_DATE: date.toISOString() };
    execFileSync('git', ['-c', 'user.name=Ann', '-c', 'user.email=ann@example.com', ...words.split(' ')], {
      cwd: this.folder,
      env,
    });
  }

  write(name, content, date = this.soon()) {
    if (content === null) rmSync(this.path(name), { recursive: true });
    else put(this.path(name), content);
    utimesSync(content === null ? dirname(this.path(name)) : this.path(name), date, date);
  }

  link(target, name) {
    symlinkSync(target, this.path(name));
  }

  /** The transcript holds the command alone, and the disk what it wrote. */
  bash(command, writes = {}) {
    for (const [name, content] of Object.entries(writes)) this.write(name, content);
    return this.session.bash(command);
  }

  /** The verdict on a rewind of what `happen` does, and each file that is not restored. */
  undo(happen) {
    const target = this.session.prompt();
    happen(this);
    this.session.reply();
    this.session.rewind(target).prompt();
    this.archive = workspace(this.session);
    return this.verdict();
  }

  verdict() {
    const [{ verdict, files }] = this.archive.json('rewinds').rows;
    const left = files.filter(({ outcome }) => outcome !== 'restored');
    const name = (path) => path?.slice(this.folder.length + 1) ?? '?';
    return [verdict, ...left.map(({ path, outcome, reason }) => `${name(path)} ${outcome} ${reason}`)];
  }
}

const UNKNOWN = '? maybe-left-behind possible-change';
const CONFLICT_TEXT = 'Auto-merging b.txt\nCONFLICT (content): Merge conflict in b.txt';
const CONFLICT = { result: { stdout: CONFLICT_TEXT }, output: CONFLICT_TEXT };
const STAMPED = ['uncertain', 'STAMP maybe-left-behind possible-change'];
const hookOnEdits = (command) => ({
  '.claude/settings.json': JSON.stringify({
    hooks: { PostToolUse: [{ matcher: 'Edit|Write', hooks: [{ command }] }] },
  }),
});

// What happens after the target prompt, the verdict with its files, and more files for the project.
test.each(
  Object.entries({
    "an unknown program's file is named by its time": [
      (p) => p.bash('mytool', { 'b.txt': '2\n' }),
      ['unsafe', 'b.txt left-behind bash', UNKNOWN],
    ],
    'so is a file that it removed': [
      (p) => p.bash('mytool', { 'docs/c.md': null }),
      ['unsafe', 'docs/c.md left-behind bash', UNKNOWN],
    ],
    'a file that it wrote as it was, and an ignored log, are not': [
      (p) => p.bash('mytool', { 'b.txt': '1\n', 'run.log': 'x' }),
      ['uncertain', UNKNOWN],
    ],
    'an untouched disk does not clear an unknown program': [(p) => p.bash('mytool'), ['uncertain', UNKNOWN]],
    'a snapshot that a test wrote': [
      (p) => p.bash('pytest', { 'a.snap': '{}' }),
      ['unsafe', 'a.snap left-behind bash'],
    ],
    'another file that changed while a test ran': [
      (p) => p.bash('pytest', { 'b.txt': '2\n' }),
      ['uncertain', 'b.txt maybe-left-behind side-by-side'],
    ],
    "today's disk does not show that two edits cancelled out": [
      (p) => [p.bash('sed -i s/1/2/ b.txt'), p.bash('sed -i s/2/1/ b.txt', { 'b.txt': '1\n' })],
      ['unsafe', 'b.txt left-behind bash'],
    ],
    'a conflict that was left in the file': [
      (p) => [p.write('b.txt', '<<<<<<<\n'), p.session.bash('git merge other || true', CONFLICT)],
      ['unsafe', 'b.txt left-behind bash', UNKNOWN],
    ],
    'a write through a link names the file that it leads to': [
      (p) => [p.link('b.txt', 'latest'), p.bash('echo 2 >> latest', { 'b.txt': '1\n2\n' })],
      ['unsafe', 'b.txt left-behind bash', 'latest left-behind bash'],
    ],
    'the files that a loop renamed are named': [
      (p) => [
        p.write('docs/c.txt', '1\n', LONG_AGO),
        p.bash('for f in docs/*.md; do git mv "$f" "${f%.md}.txt"; done', { 'docs/c.md': null }),
      ],
      ['unsafe', ...['*.md', '*.txt', 'c.md', 'c.txt'].map((name) => `docs/${name} left-behind bash`)],
    ],
    'a file that no call explains': [
      (p) => p.bash('ls', { 'b.txt': '2\n' }),
      ['uncertain', 'b.txt maybe-left-behind changed-outside'],
    ],
    'a hook that tidies only the edited file': [
      (p) => p.session.edit('a.txt', '1', '2'),
      ['safe'],
      hookOnEdits('sed -i "s/ *$//" "$(jq -r .tool_input.file_path)"'),
    ],
    'a hook that tidies other files too': [
      (p) => [p.session.edit('a.txt', '1', '2'), p.write('b.txt', '2\n', new Date(p.session.now + 200))],
      ['unsafe', 'b.txt left-behind hook', '*.txt maybe-left-behind hook'],
      hookOnEdits('sed -i "s/ *$//" *.txt'),
    ],
    'a target in a file that the Makefile includes': [
      (p) => p.bash('make test'),
      STAMPED,
      { Makefile: 'include rules.mk\n', 'rules.mk': 'test:\n\tdate > STAMP\n' },
    ],
    'a GNUmakefile beside a Makefile': [
      (p) => p.bash('make test'),
      STAMPED,
      { Makefile: 'test:\n\ttrue\n', GNUmakefile: 'test:\n\tdate > STAMP\n' },
    ],
    'a recipe that the justfile imports': [
      (p) => p.bash('just test'),
      STAMPED,
      { justfile: "import 'more.just'\n", 'more.just': 'test:\n  date > STAMP\n' },
    ],
    'scripts that are run by a pattern': [
      (p) => p.bash('npm run lint'),
      STAMPED,
      { 'package.json': JSON.stringify({ scripts: { lint: 'run-s lint:*', 'lint:js': 'date > STAMP' } }) },
    ],
    "git's pre-push hook": [(p) => p.bash('git push'), STAMPED, { '.git/hooks/pre-push': '#!/bin/sh\ndate > STAMP\n' }],
    'build output that is committed': [
      (p) => p.bash('rm -rf dist', { dist: null }),
      ['unsafe', 'dist/app.js left-behind bash'],
      { 'dist/app.js': '1\n' },
    ],
    'the files of a glob that is removed': [
      (p) => p.bash('rm docs/*.md', { 'docs/c.md': null }),
      ['unsafe', 'docs/*.md left-behind bash', 'docs/c.md left-behind bash'],
    ],
    'the files of a glob whose mode is set': [
      (p) => [chmodSync(p.path('docs/c.md'), 0o755), p.bash('chmod +x docs/*')],
      ['unsafe', 'docs/* left-behind bash', 'docs/c.md left-behind bash'],
    ],
    'a committed file that is written over and removed': [
      (p) => p.bash('echo x > b.txt; rm b.txt', { 'b.txt': null }),
      ['unsafe', 'b.txt left-behind bash'],
    ],
    'uncommitted work from before the session that git discards': [
      (p) => [gitStatus(p.session, 'M b.txt'), p.bash('sed -i s/2/3/ b.txt; git checkout -- b.txt')],
      ['unsafe', 'b.txt left-behind bash'],
    ],
  }),
)('%s', (_, [happen, expected, files]) => {
  expect(new Project(files).undo(happen)).toEqual(expected);
});

test('the reflog names the files of a quiet merge', () => {
  const project = new Project();
  for (const words of ['checkout -qb slim', 'rm -q b.txt', 'commit -qm slim', 'checkout -q main'])
    project.git(words, LONG_AGO);
  const verdict = project.undo((p) => [p.git('merge -q slim'), p.bash('git merge -q slim')]);
  expect(verdict.slice(0, 2)).toEqual(['unsafe', 'b.txt left-behind bash']);
});

test('a job from an earlier turn that wrote in the undone one leaves its file', () => {
  const project = new Project();
  const job = startJob(project.session);
  const verdict = project.undo((p) => [p.bash('ls', { 'b.txt': 'today\n' }), endJob(p.session, job)]);
  expect(verdict).toEqual(['unsafe', 'b.txt left-behind bash']);
});

test('a verdict stays the same after the project is gone and the session is analysed again', () => {
  const project = new Project();
  const verdict = project.undo((p) => p.bash('mytool', { 'b.txt': '2\n' }));
  rmSync(project.folder, { recursive: true });
  project.session.prompt('One more');
  project.session.save(project.archive.dir);
  expect(project.verdict()).toEqual(verdict);
  expect(project.archive.values('SELECT count(*) FROM prompts')).toEqual([4]);
});

test.each([
  ['a restored file', (s) => s.edit('a.txt', '1', '2'), (p, date) => p.write('a.txt', '1\n', date)],
  ['a removed new file', (s) => s.write('new.txt', 'x'), (p, date) => utimesSync(p.folder, date, date)],
])('a rewind just before quitting is found by %s, and is a hint without it', (_, change, restore) => {
  const [cancelled, restored] = [new Project(), new Project()];
  const [, target] = [cancelled, restored].map(({ session }) => {
    const prompt = session.prompt();
    change(session);
    session.reply();
    session.rewind(prompt);
    return prompt;
  });
  restore(restored, restored.soon());
  expect(workspace(cancelled.session, restored.session).json('rewinds')).toMatchObject({
    rows: [{ target_prompt_id: target, trace: 'backups', verdict: 'safe' }],
    hints: [{ session_id: cancelled.session.id, sign: 'menu' }],
  });
});

test('a preview is in doubt over a file that a trusted command wrote', () => {
  const project = new Project();
  project.bash('sed -i s/1/2/ a.txt', { 'a.txt': '2\n' });
  project.session.prompt();
  project.bash('pytest', { 'golden.json': '{}' });
  const { verdict, files } = workspace(project.session).json('checkpoints').rows.at(-1);
  expect([verdict, files.map(({ path }) => path)]).toEqual(['uncertain', [project.path('golden.json')]]);
});

test("what a project's own script writes is no edit of the model's", () => {
  const project = new Project({ 'stamp.sh': 'date > b.txt\n' });
  expect(project.undo((p) => p.bash('sh stamp.sh', { 'b.txt': 'today\n' }))).toEqual([
    'unsafe',
    'b.txt left-behind bash',
  ]);
  expect(project.archive.values('SELECT counts_as FROM tool_calls')).toEqual(['tooling']);
});

test('a session with no rewind does not list the project', () => {
  const project = new Project();
  project.bash('mytool', { 'b.txt': '2\n' });
  expect(workspace(project.session).values('SELECT path FROM file_changes')).toEqual([null]);
});

test.each(['git stash -q && git diff --stat main; git stash pop -q', 'git stash -q && pytest; git stash pop -q'])(
  'the files that a pop puts back are not blamed on what ran in between: %s',
  (command) => {
    const project = new Project();
    project.bash('echo 2 > b.txt', { 'b.txt': '2\n' });
    project.session.reply();
    expect(project.undo((p) => p.bash(command, { 'b.txt': '2\n' }))).toEqual(['safe']);
  },
);

test.each([
  ['during the undone turn', true, 'patched'],
  ['after the rewind', false, undefined],
])("recover takes back what an earlier prompt's job wrote only in the undone turns: %s", (_, isDuring, status) => {
  const project = new Project();
  startJob(project.session, 'sleep 60; echo 2 > b.txt');
  project.session.reply();
  project.undo((p) => {
    if (isDuring) p.write('b.txt', '2\n');
    p.session.edit('a.txt', '1', '2');
  });
  if (!isDuring) project.write('b.txt', '2\n', new Date(project.session.now + 5000));
  const { rows } = project.archive.json('recover', 'last');
  expect(rows.find(({ path }) => path.endsWith('b.txt'))?.status).toBe(status);
});
