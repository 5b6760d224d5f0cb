// Whatever goes wrong, the hook ends quietly, and the next snapshot either has the change or shows the break.
import { spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readdirSync, readFileSync, rmSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';
import { gitId, gitThat, Machine } from './support.js';

function recording() {
  const machine = new Machine({ 'a.txt': 'one\n', 'b.txt': 'other\n' });
  return { machine, first: machine.prompt() };
}

function expectCaughtUp(machine, first) {
  const next = machine.call('true');
  expect(next.previous).toBe(first.id);
  expect(machine.contents(next)).toEqual({ 'a.txt': ['one\n', 'two\n'] });
}

test('with no git', () => {
  const { machine, first } = recording();
  const gap = machine.call('echo two > a.txt', { PATH: tempDir() });
  expect(gap).toMatchObject({ kind: 'gap', reason: 'git was not found on the PATH' });
  expectCaughtUp(machine, first);
});

test('when git finds the disk full, what it had written is removed', () => {
  const { machine, first } = recording();
  const full = gitThat('touch "$GIT_DIR/objects/pack/tmp_pack_1"; echo "fatal: No space left on device" >&2; exit 128');
  expect(machine.call('echo two > a.txt', full).reason).toBe('git failed: fatal: No space left on device');
  expect(readdirSync(join(machine.kept, 'contents.git/objects/pack'))).not.toContain('tmp_pack_1');
  expectCaughtUp(machine, first);
});

test('when not one byte can be written', () => {
  const { machine, first } = recording();
  machine.sh('echo two > a.txt');
  const command = `trap '' XFSZ; ulimit -f 0; exec "$0" "$1" "$2"`;
  const hook = [process.execPath, join(ROOT, 'dist/hook/main.js'), machine.data];
  const ended = spawnSync('sh', ['-c', command, ...hook], {
    input: machine.payload('Stop'),
    env: machine.env,
    encoding: 'utf8',
  });
  expect(ended).toMatchObject({ status: 0, stdout: '', stderr: '' });
  expect(machine.journal()).toHaveLength(1);
  expectCaughtUp(machine, first);
});

test('half a line in the journal does not swallow the next', () => {
  const { machine, first } = recording();
  appendFileSync(machine.journalFile(), '{"type":"ccsleuth-rec');
  machine.fire('Stop');
  const last = readFileSync(machine.journalFile(), 'utf8').trim().split('\n').at(-1);
  expect(JSON.parse(last)).toMatchObject({ trigger: 'turn-end', previous: first.id });
});

test('a hook that is killed leaves a lock, which the next one takes over and notes as a gap', async () => {
  const { machine, first } = recording();
  machine.sh('echo two > a.txt');
  await machine.start('Stop', {}, gitThat('kill -9 $PPID')).ended;
  expect(existsSync(join(machine.kept, 'lock'))).toBe(true);
  expectCaughtUp(machine, first);
  expect(machine.journal()[1]).toMatchObject({ kind: 'gap', reason: 'the hook was killed during a snapshot' });
});

test('a hook does not wait for a snapshot that has already taken long', () => {
  const { machine } = recording();
  const lock = put(join(machine.kept, 'lock'), JSON.stringify({ pid: process.pid }));
  const earlier = new Date(Date.now() - 5000);
  utimesSync(lock, earlier, earlier);
  expect(machine.call('echo two > a.txt').reason).toBe('another snapshot of the project was still being taken');
});

test('a damaged list of files breaks the chain, and recording goes on from there', () => {
  const { machine } = recording();
  put(join(machine.kept, 'sessions/session-1/manifest.json'), '{"folders":[');
  const restart = machine.call('echo two > a.txt');
  expect(machine.journal().slice(1)).toMatchObject([{ kind: 'gap' }, { kind: 'snapshot', previous: null }]);
  const next = machine.call('echo three > a.txt');
  expect([next.previous, machine.contents(next)]).toEqual([restart.id, { 'a.txt': ['two\n', 'three\n'] }]);
});

test.each([
  ['is gone', (repository) => rmSync(repository, { recursive: true })],
  ['has a damaged HEAD', (repository) => put(join(repository, 'HEAD'), 'nonsense')],
  ['has a damaged config', (repository) => put(join(repository, 'config'), '[core')],
])('a repository that %s is made again', (_, damage) => {
  const { machine } = recording();
  damage(join(machine.kept, 'contents.git'));
  machine.call('echo two > a.txt');
  machine.call('true');
  expect(['two\n', 'other\n'].map((content) => machine.stored(gitId(content)))).toEqual(['two\n', 'other\n']);
});

test('hooks of two sessions at once each get an unbroken chain with every change', async () => {
  const { machine } = recording();
  machine.fire('UserPromptSubmit', { session_id: 'session-2' });
  machine.sh('echo two > a.txt');
  const sessions = ['session-1', 'session-2'];
  const hooks = [...sessions, ...sessions].map((id) =>
    machine.start('PostToolUse', { session_id: id, agent_id: 'a1' }),
  );
  expect(await Promise.all(hooks.map(({ ended }) => ended))).toEqual([0, 0, 0, 0]);
  for (const journal of sessions.map((id) => machine.journal(id))) {
    expect(journal.map(({ previous }) => previous)).toEqual([null, journal[0].id, journal[1].id]);
    expect(journal[1]).toMatchObject({ changes: [{ path: 'a.txt' }], besideOtherSession: true });
  }
});

// Root can read everything.
test.skipIf(process.getuid?.() === 0)('what cannot be read is listed, and is not taken for deleted', () => {
  const machine = new Machine({ 'a.txt': 'one\n', 'locked/b.txt': 'other\n' });
  machine.prompt();
  const snapshot = machine.call('echo two > a.txt; chmod 000 a.txt locked');
  machine.sh('chmod 700 locked');
  expect(snapshot.changes).toMatchObject([{ path: 'a.txt', after: { id: expect.stringMatching(/^unkept:/) } }]);
  expect(snapshot.skipped.map(({ path }) => path).sort()).toEqual(['a.txt', 'locked']);
});

test.runIf(process.platform === 'linux')('a name that Node cannot open is listed, and the rest is recorded', () => {
  const { machine } = recording();
  const snapshot = machine.call(`echo two > a.txt; echo x > "$(printf 'caf\\351')"`);
  machine.sh('rm caf*');
  expect(snapshot).toMatchObject({
    changes: [{ path: 'a.txt' }],
    skipped: [{ path: 'caf\ufffd', reason: 'unreadable' }],
  });
});

test('input that is no event, or a session id that is a path, writes nothing', () => {
  const machine = new Machine();
  expect(machine.fire('Stop', { session_id: '../../escape' })).toBe('');
  machine.payload = () => 'not JSON';
  expect(machine.fire('Stop')).toBe('');
  expect(readdirSync(join(machine.data, 'recorder'), { recursive: true })).toEqual(['v1', 'v1/last-pruned']);
});
