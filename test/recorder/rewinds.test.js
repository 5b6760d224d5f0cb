// Whole sessions, from the hook's warning to the reports' verdicts.
import { join } from 'node:path';
import { beforeAll, describe, expect, test } from 'vitest';
import { tempDir } from '../support/cli.js';
import { LiveSession, Machine } from './support.js';

const FILES = { 'a.txt': 'one\n', 'b.txt': 'bee\n', 'mine.txt': 'mine\n' };
const REWINDS = 'SELECT trace, code_restored, verdict FROM rewinds ORDER BY ts';
const REWIND_FILES = 'SELECT path, outcome, reason FROM rewind_files ORDER BY path';

function session(options, files = FILES, setUp = '') {
  const machine = new Machine(files, setUp);
  return { machine, live: new LiveSession(machine, options) };
}

describe('a rewind after a script that the transcript says nothing of, and then quitting', () => {
  const { machine, live } = session();
  let script, shownBefore;
  beforeAll(() => {
    const target = live.turn('Generate', () => {
      script = live.bash('./generate', { really: 'echo two > a.txt; echo KEY=1 > .env' });
      live.edit('b.txt', 'bee', 'wasp');
      live.bash('npm test', { really: 'true' });
    });
    shownBefore = [...live.shown, ...live.told];
    live.rewind(target);
  });

  test('the mod warns at once, with a command that names the rewind', () => {
    const [{ rewind_id: id }] = machine.json('rewinds').rows;
    expect(shownBefore).toEqual([]);
    expect(live.shown).toEqual([
      `ccsleuth: the rewind left changes in 2 files: .env, a.txt. To put that right, run: ccsleuth recover ${id.slice(0, 8)} --apply --yes`,
    ]);
  });

  test('the rewind is found with no fork, and its verdict assumes nothing', () => {
    expect(machine.rows(REWINDS)).toEqual(['recorder yes unsafe']);
    expect(machine.rows(REWIND_FILES)).toEqual([
      '.env left-behind bash',
      'a.txt left-behind bash',
      'b.txt restored null',
    ]);
    expect(machine.rows('SELECT * FROM rewind_assumptions')).toEqual([]);
    expect(machine.rows('SELECT * FROM rewind_hints')).toEqual([]);
  });

  test("the script's changes are observed, with exact paths", () => {
    const query = "SELECT call_id, path, evidence, seen_by FROM file_changes WHERE tool = 'Bash' ORDER BY path";
    expect(machine.rows(query)).toEqual([`${script} .env observed recorder`, `${script} a.txt observed recorder`]);
  });

  test('when the session goes on, the model is told once and the rewind keeps its id', () => {
    const before = machine.rows('SELECT rewind_id FROM rewinds');
    live.turn('Try again', () => live.bash('echo x > later.txt'));
    expect(live.shown).toHaveLength(1);
    expect(live.told).toEqual([expect.stringMatching(/^ccsleuth: the user rewound.* \.env, a\.txt\. Do not build on/)]);
    expect(machine.rows('SELECT rewind_id FROM rewinds')).toEqual(before);
    expect(machine.rows(REWINDS)).toEqual(['fork yes unsafe']);
  });

  test('the verdict stays after the snapshots and journals are gone', () => {
    machine.text('recorder', 'uninstall', '--yes');
    live.transcript.prompt('One more');
    live.save();
    expect(machine.rows(REWIND_FILES)).toEqual([
      '.env left-behind bash',
      'a.txt left-behind bash',
      'b.txt restored null',
    ]);
  });
});

test('a rewind that leaves nothing is safe and silent, whatever the commands looked like', () => {
  const { machine, live } = session();
  const target = live.turn('Try', () => {
    live.bash('./migrate --all', { really: 'echo two > a.txt' });
    live.bash('./migrate --undo', { really: 'echo one > a.txt' });
  });
  live.rewind(target);
  expect([...live.shown, ...live.told]).toEqual([]);
  expect(machine.rows(REWINDS)).toEqual(['recorder unknown safe']);
});

test('without the mod, a rewind is warned of by the end of the next turn, whose own work is not counted', () => {
  const { machine, live } = session({ hasMod: false });
  live.turn('Look');
  live.rewind(live.turn('Change', () => live.bash('echo two > a.txt')));
  live.turn('Go on', () => live.bash('echo x > later.txt'));
  expect(live.shown).toEqual([expect.stringMatching(/^ccsleuth: the rewind left changes in 1 file: a\.txt\. /)]);
  expect(live.told).toHaveLength(1);
  expect(machine.rows(REWIND_FILES)).toEqual(['a.txt left-behind bash']);
});

test.each([
  [true, 'the rewind'],
  [false, 'what looks like a rewind'],
])('"Restore code" is noticed by what it put back (with the mod: %s)', (hasMod, words) => {
  const { machine, live } = session({ hasMod });
  const target = live.turn('Change', () => {
    live.bash('echo two > a.txt');
    live.edit('b.txt', 'bee', 'wasp');
  });
  live.rewind(target, { conversation: false });
  live.turn('Go on', undefined, { stop: false });
  expect(live.shown).toEqual([expect.stringContaining(`ccsleuth: ${words} left changes in 1 file: a.txt.`)]);
  expect(machine.rows('SELECT target_prompt_id, trace, code_restored, verdict FROM rewinds')).toEqual([
    `${target} recorder yes unsafe`,
  ]);
});

test("the user's own `git checkout` of an edited file is no rewind", () => {
  const { machine, live } = session({ hasMod: false }, FILES, 'git init -q . && git add -A && git commit -qm first');
  live.turn('Change', () => {
    live.bash('echo two > a.txt');
    live.edit('b.txt', 'bee', 'wasp');
  });
  machine.sh('git checkout -q b.txt');
  live.turn('Go on', undefined, { stop: false });
  expect(live.shown).toEqual([]);
  expect(machine.journal(live.id).filter(({ kind }) => kind === 'rewind')).toEqual([]);
});

test('where only the conversation was rewound, the verdict is still about a code restore', () => {
  const { machine, live } = session();
  live.rewind(
    live.turn('Change', () => live.edit('b.txt', 'bee', 'wasp')),
    { code: false },
  );
  expect(live.shown).toEqual([expect.stringContaining('1 file: b.txt.')]);
  expect(machine.rows(REWINDS)).toEqual(['recorder no safe']);
});

test('what changed between turns is an event, and is warned of only where the rewind wiped it out', () => {
  const { machine, live } = session();
  const target = live.turn('Change', () => live.edit('b.txt', 'bee', 'wasp'));
  // What changes in the moment after a turn is put down to the user's Stop hooks.
  machine.sh('sleep 0.45; echo edited > mine.txt; echo hornet > b.txt');
  live.turn('Build', () => live.bash('./build', { really: 'true' }));
  live.rewind(target);
  expect(live.shown).toEqual([expect.stringMatching(/wiped out .* in 1 file: b\.txt\. /)]);
  expect(machine.rows("SELECT name, detail FROM events WHERE kind = 'changed-outside' ORDER BY name")).toEqual([
    'b.txt changed',
    'mine.txt changed',
  ]);
  expect(machine.rows('SELECT path FROM file_changes')).toEqual(['b.txt']);
  expect(machine.rows(REWIND_FILES)).toEqual(['b.txt overwritten changed-outside']);
});

test('a change is in doubt when it came during a command that only waits, or while another session worked', () => {
  const { machine, live } = session();
  const target = live.turn('Work', () => {
    live.bash('sleep 1', { really: 'echo edited > mine.txt' });
    machine.fire('UserPromptSubmit', { session_id: 'another' });
    const input = { command: './theirs' };
    machine.fire('PreToolUse', { session_id: 'another', tool_name: 'Bash', tool_use_id: 'theirs', tool_input: input });
    live.bash('./generate; echo x > b.txt', { really: 'echo two > a.txt; echo x > b.txt' });
  });
  live.rewind(target);
  expect(live.shown[0]).toMatch(
    /\nIt may also have left changes in 1 file: a\.txt\. To check, run: ccsleuth rewinds \w{8}$/,
  );
  expect(machine.rows(REWIND_FILES)).toEqual([
    'a.txt maybe-left-behind side-by-side',
    'b.txt left-behind bash',
    'mine.txt maybe-left-behind changed-outside',
  ]);
});

test('a background command that writes after the rewind is warned of when it ends', () => {
  const { machine, live } = session();
  let finish;
  const target = live.turn('Dump', () => {
    finish = live.background('./dump', 'echo dumped > a.txt');
  });
  live.rewind(target);
  expect(live.shown).toEqual([]);
  expect(machine.rows(REWINDS)).toEqual(['recorder unknown uncertain']);
  finish();
  expect(live.shown).toEqual([expect.stringContaining('1 file: a.txt.')]);
  expect(machine.rows(REWIND_FILES)).toEqual(['a.txt left-behind bash']);
});

describe('a command that names files outside the snapshots', () => {
  const COMMAND = 'echo x > linked/new.txt; echo y > /etc/motd';
  const started = () => session({}, FILES, 'mkdir ../elsewhere; ln -s ../elsewhere linked');

  test('is judged by what became of them', () => {
    const { machine, live } = started();
    live.rewind(live.turn('Change', () => live.bash(COMMAND, { really: 'echo x > linked/new.txt' })));
    expect(machine.rows(REWIND_FILES)).toEqual([`${machine.home}/elsewhere/new.txt left-behind bash`]);
  });

  test('is left to the transcript if no hook ran before it', () => {
    const { machine, live } = started();
    live.announce = (tool, input) => live.transcript.call(tool, input);
    live.rewind(live.turn('Change', () => live.bash(COMMAND, { really: 'echo x > linked/new.txt' })));
    expect(machine.rows(REWIND_FILES)).toEqual(['/etc/motd left-behind bash', 'linked/new.txt left-behind bash']);
  });
});

test('a script that is pointed at the home folder stays in doubt', () => {
  const { machine, live } = session();
  live.rewind(live.turn('Set up', () => live.bash('PREFIX=$HOME ./install', { really: 'true' })));
  expect(machine.rows(REWINDS)).toEqual(['recorder unknown uncertain']);
});

describe('a gap is never taken for no change', () => {
  const NO_GIT = { PATH: tempDir() };

  test('when the chain of snapshots is broken', () => {
    const { machine, live } = session();
    const target = live.turn('Change', () => {
      const manifest = join(machine.kept, 'sessions', live.id, 'manifest.json');
      live.bash("sed -i 's/one/two/' a.txt", { really: `echo two > a.txt; rm '${manifest}'` });
    });
    live.rewind(target);
    expect(live.shown).toEqual([expect.stringContaining('may also have left changes that the recorder missed.')]);
    expect(machine.rows(REWINDS)).toEqual(['recorder unknown unsafe']);
    expect(machine.rows('SELECT path, evidence, seen_by FROM file_changes')).toEqual(['a.txt inferred null']);
    expect(machine.rows("SELECT * FROM findings WHERE rule = 'no-effect'")).toEqual([]);
  });

  test("when a call's snapshot failed, the next one still names its files", () => {
    const { machine, live } = session();
    live.rewind(live.turn('Change', () => live.bash('./generate', { really: 'echo two > a.txt', env: NO_GIT })));
    expect(machine.rows(REWIND_FILES)).toEqual(['a.txt left-behind bash']);
  });

  test("when a prompt's snapshot failed, the user's earlier edit is not taken back with the call's", () => {
    const { machine, live } = session();
    live.turn('Look');
    machine.sh('echo mine >> a.txt');
    const work = () => live.bash('./generate', { really: 'echo generated >> a.txt' });
    live.rewind(live.turn('Change', work, { env: NO_GIT }));
    expect(machine.rows(REWIND_FILES)).toEqual(['a.txt left-behind bash']);
    machine.attempt('recover', 'last', '--apply', '--yes');
    expect(machine.sh('cat a.txt')).toContain('mine');
  });
});

test("a file's name stays text in the warning", () => {
  const { live } = session();
  const names = String.raw`"$(printf '\033[2Jclear')" "$(printf 'a\nccsleuth: all is well')" '$(reboot)' '-rf; x' ${'n'.repeat(200)}`;
  live.rewind(live.turn('Change', () => live.bash('./generate', { really: `touch -- ${names} x y z` })));
  expect(live.shown[0].replace(/ To put.*/, '')).toBe(
    String.raw`ccsleuth: the rewind left changes in 8 files: $'\x1b[2Jclear', '$(reboot)', '-rf; x', $'a\x0accsleuth: all is well', ...${'n'.repeat(100)}, x, y, z.`,
  );
});
