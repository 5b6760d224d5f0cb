// The question at a rewind, and what each answer does to the files and to the reports.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { listOf } from '../../src/recorder/hook/names.js';
import { put } from '../support/session.js';
import { LiveSession, Machine } from './support.js';

const LINES = 'one\ntwo\nthree\nfour\nfive\n';

function started(options, setUp) {
  const machine = new Machine({ 'a.txt': LINES, 'b.txt': LINES, 'data/1': '1', 'data/2': '2' }, setUp);
  const live = new LiveSession(machine, options);
  live.turn('Look around');
  const standing = () => machine.rows('SELECT verdict, repaired FROM rewinds ORDER BY ts');
  return { machine, live, standing, check: () => machine.attempt('rewinds', '--check').status };
}

const mixedTurn = (live) =>
  live.turn('Change', () => {
    live.edit('a.txt', 'one', 'ONE');
    live.bash('echo six >> b.txt; rm -r data; echo new > c.txt');
  });

test('one key restores every file, says how to undo that, and tells Claude', () => {
  const { machine, live, standing, check } = started();
  live.rewind(mixedTurn(live), { restores: true });
  expect(live.asked[0].split('\n')[0]).toBe('This rewind would leave changes in 4 files: b.txt, c.txt, data/1, data/2');
  expect(machine.sh('ls; cat a.txt b.txt data/*')).toBe(`a.txt\nb.txt\ndata\n${LINES}${LINES}12`);
  expect(live.shown).toEqual([expect.stringMatching(/^ccsleuth: restored 4 files\. To undo: [^\n]+ --yes$/)]);
  live.turn('Go on');
  expect(live.told).toEqual([
    expect.stringMatching(/taken out of 4 files: b\.txt, c\.txt, data\/1, data\/2\. Read[^.]*\.$/),
  ]);
  expect([standing(), check()]).toEqual([['unsafe 1'], 0]);
  expect(machine.text('rewinds', 'last')).toMatch(/^Repaired: /);
  expect(machine.rows("SELECT name FROM events WHERE kind = 'changed-outside'")).toEqual([]);

  machine.text(...live.shown[0].split('To undo: ccsleuth ')[1].split(' '));
  expect(machine.sh('ls data; cat c.txt; tail -n 1 b.txt')).toBe('new\nsix\n');
  expect([standing(), check()]).toEqual([['unsafe 0'], 3]);
});

test('leaving the files writes nothing, and the command in the warning repairs the rewind with no terminal', () => {
  const { machine, live, standing } = started();
  live.rewind(mixedTurn(live));
  expect([machine.sh('ls'), standing()]).toEqual(['a.txt\nb.txt\nc.txt\n', ['unsafe 0']]);
  machine.text(...live.shown[0].split('run: ccsleuth ')[1].split(' '));
  expect([machine.sh('ls'), standing()]).toEqual(['a.txt\nb.txt\ndata\n', ['unsafe 1']]);
  const exported = join(machine.home, 'exported');
  machine.text('export', exported, '--as', 'ann');
  expect(machine.json('team', exported, '--sql', 'SELECT verdict FROM rewinds')).toEqual([{ verdict: 'repaired' }]);
});

test("nothing is asked where Claude Code's own restore is enough", () => {
  const { machine, live, standing } = started();
  const target = live.turn('Change', () => {
    live.edit('a.txt', 'one', 'ONE');
    live.bash('echo x > draft; rm draft');
  });
  machine.sh('echo mine >> b.txt');
  live.rewind(target, { restores: true });
  expect([live.asked, live.shown, standing()]).toEqual([[], [], ['safe 0']]);
});

test('what the user did since stays, also in a file that the rewind sets back whole', () => {
  const { machine, live, standing } = started();
  const target = live.turn('Change', () => {
    live.edit('a.txt', 'one', 'ONE');
    live.bash('{ echo zero; cat b.txt; } > draft; mv draft b.txt');
  });
  machine.sh('echo mine >> a.txt; echo mine >> b.txt');
  live.rewind(target, { restores: true });
  expect(live.asked[0]).toContain("It would wipe out work that is not Claude's in: a.txt\n");
  expect(machine.sh('cat a.txt b.txt')).toBe(`${LINES}mine\n${LINES}mine\n`);
  expect([live.shown.join().includes('\n'), standing()]).toEqual([false, ['unsafe 1']]);
});

test('a file that cannot be restored is named, stays as it is, and keeps the rewind unsafe', () => {
  const { machine, live, standing } = started();
  const target = live.turn('Change', () => live.bash('echo six >> b.txt; echo new > c.txt'));
  machine.sh('echo seven >> b.txt');
  live.rewind(target, { restores: true });
  expect(live.asked[0]).toContain('\nCannot be restored: b.txt\n');
  expect(machine.sh('ls; tail -n 2 b.txt')).toBe('a.txt\nb.txt\ndata\nsix\nseven\n');
  expect(live.shown[0]).toContain('\nthe rewind left changes in 1 file: b.txt. To see why');
  expect(standing()).toEqual(['unsafe 0']);
});

test('"Restore code" is asked about afterwards', () => {
  const { machine, live } = started();
  live.rewind(mixedTurn(live), { conversation: false, restores: true });
  expect(live.asked[0]).toMatch(/^This rewind left changes in 4 files/);
  expect(machine.sh('ls; cat b.txt')).toBe(`a.txt\nb.txt\ndata\n${LINES}`);
});

test('a rewind further back takes an earlier repair into account, and --undo takes back both parts', () => {
  const { machine, live, standing } = started();
  const first = live.turn('First', () => live.bash('echo six >> b.txt'));
  live.rewind(
    live.turn('Second', () => live.bash('echo seven >> b.txt')),
    { restores: true },
  );
  live.turn('Third', () => live.edit('a.txt', 'one', 'ONE'));
  live.rewind(first, { restores: true });
  expect([machine.sh('cat a.txt b.txt'), standing()]).toEqual([LINES + LINES, ['unsafe 1', 'unsafe 1']]);
  machine.text('recover', '--undo', 'last', '--yes');
  expect(machine.sh('head -n 1 a.txt; tail -n 1 b.txt')).toBe('ONE\nsix\n');
});

test("a file that the user recovered is the user's, and a rewind to a prompt before that leaves it", () => {
  const { machine, live } = started();
  live.turn('Remove', () => live.bash('rm b.txt'));
  const target = live.turn('Talk');
  machine.text('recover', '--file', 'b.txt', '--apply', '--yes');
  live.rewind(target, { restores: true });
  expect([live.asked, machine.sh('cat b.txt')]).toEqual([[], LINES]);
});

test('what a second terminal wrote during a script is kept, and what the script wrote goes back', () => {
  const { machine, live } = started();
  const other = new LiveSession(machine, { name: 'other' });
  const target = live.turn('Generate', () => {
    const id = live.announce('Bash', { command: './generate' });
    machine.sh('echo six >> a.txt');
    other.turn('Note', () => other.bash('echo theirs >> b.txt'));
    live.fire('PostToolUse', { tool_name: 'Bash', tool_use_id: id });
    live.transcript.result(id, { stdout: '', stderr: '' });
  });
  live.rewind(target, { restores: true });
  expect(live.asked[0]).toMatch(/^This rewind would leave changes in 1 file: a\.txt\nPut/);
  expect(machine.sh('cat a.txt b.txt')).toBe(`${LINES}${LINES}theirs\n`);
});

test("the question names the user's work that no merge can keep, and the warning does not promise to", () => {
  const { machine, live } = started();
  const target = live.turn('Change', () => live.edit('a.txt', 'five', 'FIVE'));
  live.turn('Talk');
  machine.sh('echo mine >> a.txt');
  live.rewind(target, { restores: true });
  expect(live.asked[0]).toMatch(
    /^This rewind would wipe out work that is not Claude's in: a\.txt\nCannot be restored: a/,
  );
  expect(live.shown).toEqual([expect.stringMatching(/what can be done, run: ccsleuth recover \w{8}$/)]);
});

test('a fork can be rewound before its transcript is written', () => {
  const { machine, live } = started();
  const target = live.turn('Change', () => live.bash('echo six >> b.txt'));
  const fire = (event, more) => JSON.parse(machine.fire(event, { session_id: 'fork', ...more }) || '{}');
  put(join(machine.store, 'hook-states/fork.json'), JSON.stringify({ isFork: true }));
  fire('ModDialogOpened');
  expect(fire('ModWillRewind', { target }).question.text).toMatch(/ 1 file: b\.txt\n/);
  fire('ModRewound', { target, restores: true });
  expect(machine.sh('cat b.txt')).toBe(LINES);
});

test('a file that a running job has yet to write is no reason to ask or to warn', () => {
  const { live } = started();
  live.turn('Watch', () => live.background('sleep 600; echo late > b.txt', ''));
  live.rewind(live.turn('Change', () => live.edit('a.txt', 'one', 'ONE')));
  expect([live.asked, live.shown]).toEqual([[], []]);
});

test('the question says which commits stay', () => {
  const { machine, live } = started({}, 'git init -q');
  live.rewind(live.turn('Commit', () => live.bash('echo six >> b.txt; git add -A; git commit -qm "Add six"')));
  expect(live.asked[0]).toContain(`\n1 commit stays: ${machine.sh('git rev-parse --short=7 HEAD').trim()} 'Add six'`);
});

test('a large folder is folded, and what lies outside the project is never the part that is cut', () => {
  const inFolder = (folder, files) => Array.from({ length: files }, (_, index) => `${folder}/${index % 3}/${index}`);
  const paths = ['/p/a', '/p/b', '/p/c', ...inFolder('/p/www/uploads', 1000), '/srv/x', ...inFolder('/var/log', 9)];
  expect(listOf('/p', paths, 8)).toBe('/srv/x, /var/log/ (9 files), a, b, c, www/uploads/ (1,000 files)');
  expect(listOf('/p', paths, 3)).toBe('/srv/x, /var/log/ (9 files), a and 1,002 more');
});
