// The commands are questions to one history, so they must agree. These sessions change real files by the real clock.
import { join } from 'node:path';
import { randomLcg } from 'd3-random';
import { describe, expect, test } from 'vitest';
import { LiveSession, Machine } from '../recorder/support.js';
import { noticed } from '../rewind/records.js';

/** With `isRecorded` false, the hook is never run. */
function setUp(files, isRecorded) {
  const machine = new Machine(files, 'git init -q; git add -A; git commit -qm First; sleep 1.1');
  const live = new LiveSession(machine);
  if (!isRecorded) live.fire = () => {};
  return { machine, live };
}

/** At the next prompt, Claude Code notes that the file has changed. */
function editByHand({ machine, live }, file, line) {
  machine.sh(`sleep 1.1; echo ${line} >> ${file}; sleep 0.05`);
  live.turn('Look', () => noticed(live.transcript, file));
}

const outcomes = ({ verdict, files }) => [verdict, files.map(({ path, outcome }) => `${path} ${outcome}`).sort()];

const previewOf = (machine, target) =>
  machine.json('checkpoints', 'last').rows.find(({ prompt_id }) => prompt_id === target);

/** The calls that `blame` is sure of, oldest first. */
const blamed = (machine, file) =>
  machine
    .json('blame', file)
    .rows.filter(({ is_guess }) => !is_guess)
    .map(({ call_id }) => call_id)
    .reverse();

const shownFiles = (machine, call) =>
  machine
    .json('show', call)
    .changes.filter(({ target, evidence }) => target === 'file' && evidence !== 'possible')
    .map(({ path }) => path);

describe.each([
  ['with the recorder', true],
  ['without it', false],
])('%s', (_, isRecorded) => {
  test('the preview, blame and the verdict all know of an edit by hand', () => {
    const { machine, live } = setUp({ 'a.txt': 'one\n' }, isRecorded);
    const target = live.turn('Edit', () => live.edit('a.txt', 'one', 'two'));
    editByHand({ machine, live }, 'a.txt', 'mine');
    const expected = ['unsafe', [`${join(machine.project, 'a.txt')} overwritten`]];
    expect(outcomes(previewOf(machine, target))).toEqual(expected);
    expect(machine.json('blame', 'a.txt').changed_outside).toHaveLength(1);
    live.rewind(target);
    live.turn('Again');
    expect(outcomes(machine.json('rewinds').rows[0])).toEqual(expected);
  });

  test.each(['cat g.bin | sh', 'pytest'])('`%s` has one account, which a later rewind does not change', (command) => {
    const { machine, live } = setUp({ 'a.txt': 'one\n', 'g.bin': '' }, isRecorded);
    let call;
    const target = live.turn('Run it', () => {
      call = live.bash(command, { really: 'sleep 0.05; echo two > a.txt; sleep 0.05' });
    });
    const account = () => ({
      blame: machine.json('blame', 'a.txt').rows.map((row) => [row.call_id, row.known_from]),
      show: machine.json('show', call).changes.flatMap(({ path }) => path ?? []),
      recover: machine.json('recover', '--call', call, '--inexact').patch,
    });
    const before = account();
    expect(before).toEqual({
      blame: [[call, isRecorded ? 'snapshot' : 'file-time']],
      show: [join(machine.project, 'a.txt')],
      recover: expect.stringContaining('-two\n+one\n'),
    });
    live.rewind(target);
    live.turn('Again');
    expect(account()).toEqual(before);
  });

  test.each([1, 2, 12, 14])('a random session, seed %i', (seed) => {
    const random = randomLcg(seed / 17 + Number(isRecorded));
    const pick = (items) => items[Math.floor(random() * items.length)];
    const names = ['a.txt', 'b.txt', 'c.txt', 'd.txt'];
    const { machine, live } = setUp(Object.fromEntries(names.map((name) => [name, `${name}\n`])), isRecorded);
    let serial = 0;
    const actions = [
      (file) => live.edit(file, '\n', `${++serial}\n`),
      (file) => live.edit(file, '\n', `${++serial}\n`),
      (file) => live.bash(`echo ${++serial} >> ${file}`),
      (file) => live.bash(`cp ${file} copy${++serial}.txt`),
    ];
    // Without the recorder only a file's time tells what a script did, and a restore of the file wipes that time out.
    if (isRecorded) actions.push((file) => live.bash('./generate', { really: `echo ${++serial} >> ${file}` }));
    const calls = [];
    const prompts = [1, 2, 3].map(() => {
      const id = live.turn('Work', () => calls.push(pick(actions)(pick(names)), pick(actions)(pick(names))));
      if (random() < 0.3) editByHand({ machine, live }, pick(names), `mine${++serial}`);
      return id;
    });
    live.turn('Look');

    const shown = new Map(calls.map((call) => [call, shownFiles(machine, call)]));
    for (const name of names) {
      const path = join(machine.project, name);
      const authors = calls.filter((call) => shown.get(call).includes(path));
      expect(blamed(machine, name)).toEqual(authors);
      for (const call of authors)
        expect(machine.json('recover', '--call', call).rows.map((row) => row.path)).toContain(path);
    }

    const target = pick(prompts);
    const preview = outcomes(previewOf(machine, target));
    live.rewind(target);
    live.turn('Again');
    expect(outcomes(machine.json('rewinds').rows[0])).toEqual(preview);
    for (const call of calls) expect(shownFiles(machine, call)).toEqual(shown.get(call));
  });
});
