// From a rewind to having the files back, on whichever system runs this. CI also runs it under Wine.
import { chmodSync, existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LiveSession } from '../recorder/support.js';
import { tempDir } from '../support/cli.js';
import { PlainMachine, UnrecordedSession } from './support.js';

const FILES = { 'edited.txt': 'one\n', 'src/café.js': 'two\r\n', 'old data/1.csv': 'a,1\n' };
const LEFT = { 'edited.txt': 'one\n', 'src/café.js': 'two\r\nmore\n', 'src/new.js': 'new\n' };
const THREE_FILES = /3 files: .old data\/1.csv., src\/café.js, src\/new.js/;

/** A prompt with an Edit, which a rewind takes back, and a command, which it does not. */
function mixedPrompt(live) {
  live.turn('Look around');
  return live.turn('Change', () => {
    live.edit('edited.txt', 'one', 'ONE');
    live.bash('echo more >> src/café.js; echo new > src/new.js; rm -r "old data"', {
      really: live.machine.writing({ 'src/café.js': 'two\r\nmore\n', 'src/new.js': 'new\n', 'old data': null }),
    });
  });
}

/** Its first commit is older than the session by more than the reflog's one second. */
function committed(files, beforeCommit = () => {}) {
  const machine = new PlainMachine(files);
  const date = new Date(Date.now() - 60_000).toISOString();
  Object.assign(machine.env, { GIT_AUTHOR_DATE: date, GIT_COMMITTER_DATE: date });
  machine.git('init', '-q');
  machine.git('add', '-A');
  beforeCommit(machine);
  machine.git('commit', '-qm', 'First');
  return machine;
}

function applyAndUndo(machine) {
  const [rewind] = machine.json('rewinds').rows;
  const left = rewind.files.filter(({ outcome }) => outcome === 'left-behind');
  expect(rewind.verdict).toBe('unsafe');
  expect(left.map(({ path }) => path.split('/shop/')[1])).toEqual(
    expect.arrayContaining(['src/café.js', 'src/new.js']),
  );
  expect(machine.files()).toEqual(LEFT);

  const { applied } = machine.json('recover', 'last', '--apply', '--yes');
  expect(machine.files()).toEqual(FILES);
  expect(machine.json('recover', 'last', '--apply', '--yes').totals.patched).toBe(0);
  machine.text('recover', '--undo', applied.saved_in, '--yes');
  expect(machine.files()).toEqual(LEFT);
}

test('from the transcript and git, --apply brings the files back and --undo takes that back', () => {
  const machine = committed(FILES);
  const live = new UnrecordedSession(machine);
  live.rewind(mixedPrompt(live));
  live.turn('Go on');
  applyAndUndo(machine);
});

test('the hook warns of what a rewind left, and its snapshots bring that back with no repository', () => {
  const machine = new PlainMachine(FILES);
  const live = new LiveSession(machine);
  live.rewind(mixedPrompt(live));
  expect(live.shown).toEqual([expect.stringMatching(THREE_FILES)]);
  live.turn('Go on');
  applyAndUndo(machine);
});

test('one key at the question restores every file, and can be undone', () => {
  const machine = new PlainMachine(FILES);
  const live = new LiveSession(machine);
  live.rewind(mixedPrompt(live), { restores: true });
  expect(live.asked).toEqual([expect.stringMatching(THREE_FILES)]);
  expect(machine.files()).toEqual(FILES);
  live.turn('Go on');
  expect(machine.rows('SELECT verdict, repaired FROM rewinds')).toEqual(['unsafe 1']);
  machine.text('recover', '--undo', /--undo (\S+)/.exec(live.shown[0])[1], '--yes');
  expect(machine.files()).toEqual(LEFT);
});

test.runIf(existsSync(join(tempDir(), '..').replace('ccsleuth-test', 'CCSLEUTH-TEST')))(
  'the question also works for a project that was entered in another case',
  () => {
    const machine = new PlainMachine(FILES);
    machine.project = join(machine.home, 'Shop');
    machine.env.CLAUDE_PROJECT_DIR = machine.project;
    const live = new LiveSession(machine);
    live.rewind(mixedPrompt(live), { restores: true });
    expect(machine.files()).toEqual(FILES);
    live.turn('Go on');
    expect(machine.rows('SELECT verdict, repaired FROM rewinds')).toEqual(['unsafe 1']);
    machine.text('recover', '--undo', /--undo (\S+)/.exec(live.shown[0])[1], '--yes');
    expect(machine.files()).toEqual(LEFT);
  },
);

test('a script that git has as executable comes back once, whether or not the disk can hold that bit', () => {
  const machine = committed({ 'run.sh': '#!/bin/sh\n' }, ({ project }) => chmodSync(join(project, 'run.sh'), 0o755));
  // As in a repository that was copied from another system.
  machine.git('config', 'core.fileMode', 'true');
  machine.git('update-index', '--chmod=+x', 'run.sh');
  machine.git('commit', '-q', '--allow-empty', '-m', 'Make it executable');
  const live = new UnrecordedSession(machine);
  const prompt = live.turn('Tidy', () => live.bash('rm run.sh', { really: machine.writing({ 'run.sh': null }) }));
  const apply = () => machine.json('recover', '--prompt', prompt, '--apply', '--yes').totals;
  expect([apply(), apply()]).toMatchObject([{ patched: 1 }, { patched: 0, already_back: 1 }]);
  expect((statSync(join(machine.project, 'run.sh')).mode & 0o100) !== 0).toBe(process.platform !== 'win32');
});
