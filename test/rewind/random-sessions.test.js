// Long mixed sessions over a pretend disk, whose state after each rewind is the truth.
import { randomLcg } from 'd3-random';
import { expect, test } from 'vitest';
import { workspace } from '../support/cli.js';
import { Session } from '../support/session.js';

function play(seed) {
  const random = randomLcg(seed / 1000);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const files = Object.fromEntries(['a', 'b', 'c', 'd', 'e', 'f'].map((name) => [`${name}.txt`, `${name}\n`]));
  const s = new Session(`random ${seed}`, {
    files,
    project: `/work-${seed}`,
    diffs: seed % 2 === 0,
    version: pick(['2.1.247', '2.1.358']),
  });
  let serial = 0;
  const some = () => pick([...s.disk.keys()]);
  const append = (file, run) => run(`echo ${++serial} >> ${file}`, { [file]: `${s.disk.get(file)}${serial}\n` });
  const bash = (command, writes) => s.bash(command, { writes });
  const edit = () => s.edit(some(), '\n', `${++serial}\n`);
  const actions = [
    edit,
    edit,
    () => s.write(`w${++serial}.txt`, 'new\n'),
    () => append(some(), bash),
    () => bash(`echo new > n${++serial}.txt`, { [`n${serial}.txt`]: 'new\n' }),
    (file = some()) => s.disk.size > 3 && bash(`rm ${file}`, { [file]: null }),
    (file = some()) => bash(`mv ${file} m${++serial}.txt`, { [`m${serial}.txt`]: s.disk.get(file), [file]: null }),
    (file = some()) => bash(`cp ${file} c${++serial}.txt`, { [`c${serial}.txt`]: s.disk.get(file) }),
    () => s.subagent('Help', edit),
  ];

  const differences = (disk) =>
    [...new Set([...disk.keys(), ...s.disk.keys()])]
      .filter((file) => disk.get(file) !== s.disk.get(file))
      .map(s.path)
      .sort();
  const truths = [];
  const reachable = [];
  let pending = null;
  for (let turn = 0; turn < 10; turn++) {
    const disk = new Map(s.disk);
    const id = s.prompt();
    if (pending) truths.push({ ...pending, id });
    reachable.push({ id, disk });
    for (let step = Math.floor(random() * 3); step >= 0; step--) pick(actions)();
    s.reply();
    if (random() < 0.15) append(some(), (command, writes) => s.shell(command, writes));
    pending = null;
    if (random() > 0.3) continue;
    const option = pick([{}, {}, {}, { code: false }, { conversation: false }]);
    const index = Math.floor(random() * reachable.length);
    const [target] = option.conversation === false ? reachable.slice(index) : reachable.splice(index);
    const before = new Map(s.disk);
    s.rewind(target.id, option);
    pending = {
      ...option,
      target: target.id,
      left: differences(target.disk),
      restored: differences(before).length > 0,
    };
  }
  return { session: s, truths };
}

test('every forked rewind is found and none invented, with exactly the files that still differ', () => {
  const games = Array.from({ length: 200 }, (_, index) => play(index + 1));
  const { json, values } = workspace(...games.map((game) => game.session));
  const { rows } = json('rewinds');
  const trusting = values("SELECT rewind_id FROM rewind_assumptions WHERE assumption LIKE '%earlier rewind%'");
  const truths = new Map(games.flatMap((game) => game.truths).map((truth) => [truth.id, truth]));
  expect(truths.size).toBeGreaterThan(400);
  expect(rows.filter((row) => !truths.has(row.rewind_id))).toEqual([]);

  for (const { id, target, left, restored, code = true, conversation = true } of truths.values()) {
    const row = rows.find((each) => each.rewind_id === id);
    if (!conversation) {
      // What an earlier rewind left is not listed again, and the verdict then says so.
      if (row?.verdict === 'safe' && left.length > 0) expect(trusting).toContain(id);
      continue;
    }
    expect(row.target_prompt_id).toBe(target);
    if (!code || restored) expect(row.code_restored).not.toBe(code ? 'no' : 'yes');
    const named = row.files.filter((file) => file.outcome !== 'restored').map((file) => file.path);
    if (code) expect([row.verdict, named.sort()]).toEqual([left.length > 0 ? 'unsafe' : 'safe', left]);
  }
});
