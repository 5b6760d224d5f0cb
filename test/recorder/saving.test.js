// What a call is about to change is saved first, wherever it lies, and then comes back like any other file.
import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DATA_FOLDER } from '../support/home.js';
import { LiveSession, Machine } from './support.js';

const BIG = 'head -c 11000000 /dev/zero';
const takeBack = (machine) => machine.text('recover', 'last', '--apply', '--yes');
const copiesIn = ({ kept }) => (existsSync(join(kept, 'copies')) ? readdirSync(join(kept, 'copies')) : []);

function before(machine, command, more = {}) {
  const call = { tool_name: 'Bash', tool_use_id: 'toolu_1', tool_input: { command }, ...more };
  const output = machine.fire('PreToolUse', call);
  return output && JSON.parse(output).hookSpecificOutput;
}

const watched = (machine) =>
  machine.journal().flatMap(({ watched = [] }) => watched.map(({ path }) => path.replace(machine.home, '~')));

test('files outside the project come back, with their permissions, and new ones go', () => {
  const machine = new Machine(
    {},
    'cd; echo old > .zshrc; mkdir -m 700 keys notes; echo key > keys/id; chmod 600 keys/id; echo a > notes/a.md; echo b > notes/b.txt',
  );
  const live = new LiveSession(machine);
  const target = live.turn('Tidy', () => {
    live.bash('echo new >> ~/.zshrc; rm -r "$HOME/keys"');
    live.bash('cd ~/notes && sed -i s/a/z/ *.md && cp a.md c.md');
  });
  machine.sh('sleep 0.45; echo mine > ~/notes/b.txt; echo mine > ~/notes/d.md');
  live.rewind(target);
  takeBack(machine);
  expect(machine.sh('cd; cat .zshrc keys/id notes/*; ls -ld keys keys/id | cut -c1-10')).toBe(
    'old\nkey\na\nmine\nmine\ndrwx------\n-rw-------\n',
  );
});

test("what another program puts in a watched folder is not taken for a script's work", () => {
  const machine = new Machine({ 'a.txt': 'old\n' }, 'mkdir ../Downloads; echo zip > ../Downloads/old.zip');
  const live = new LiveSession(machine);
  const target = live.turn('Tidy', () => {
    live.bash('rm ../Downloads/*.zip');
    live.bash('./generate', { really: 'echo new > a.txt; echo mine > ../Downloads/new.zip' });
  });
  live.rewind(target);
  takeBack(machine);
  expect(machine.sh('cat a.txt ../Downloads/*')).toBe('old\nmine\nzip\n');
});

test('a write through a link is taken back where it really went', () => {
  const machine = new Machine(
    {},
    'mkdir ~/dots; echo old > ~/dots/rc; echo old > ~/dots/b; ln -s dots/rc ~/.rc; ln -s ../dots shared',
  );
  const live = new LiveSession(machine);
  live.rewind(live.turn('Set up', () => live.bash('echo new >> ../.rc; echo new > shared/b')));
  const [{ files }] = machine.json('rewinds').rows;
  expect(files.map(({ path }) => path).sort()).toEqual([`${machine.home}/dots/b`, `${machine.home}/dots/rc`]);
  takeBack(machine);
  expect(machine.sh('cat ~/dots/*; readlink ~/.rc')).toBe('old\nold\ndots/rc\n');
});

test('what `git clean -x` takes from a skipped folder comes back, and so does a large file', () => {
  const machine = new Machine(
    { '.gitignore': 'data\n*.db\nnode_modules\n', 'data/a.txt': 'a\n', 'node_modules/x/i.js': '' },
    `git init -q; git add .; git commit -qm one; truncate -s 150M data/huge; (${BIG}; echo rows) > dev.db`,
  );
  const live = new LiveSession(machine);
  const target = live.turn('Clean', () => {
    live.bash('./migrate', { really: 'echo more >> dev.db' });
    live.bash('git clean -fdx');
  });
  live.rewind(target);
  takeBack(machine);
  expect(machine.sh('cat data/a.txt; wc -c < data/huge; tail -c 5 dev.db; ls')).toBe(
    'a\n157286400\nrows\ndata\ndev.db\n',
  );
});

test('two large files of one size and time are not mixed up, and one that is put back counts as unchanged', () => {
  const machine = new Machine({}, `for n in a b; do (${BIG}; echo $n) > $n.bin; done; touch -t 202001010000 *.bin`);
  const live = new LiveSession(machine);
  live.rewind(live.turn('Swap', () => live.bash('cp -p b.bin a.bin; rm b.bin')));
  takeBack(machine);
  expect(machine.sh('tail -qc 2 a.bin b.bin')).toBe('a\nb\n');
  live.turn('Look');
  const changes = machine.journal(live.id).flatMap((line) => (line.kind === 'snapshot' ? line.changes : []));
  const ofA = changes.filter(({ path }) => path === 'a.bin');
  expect(ofA.at(-1).after).toEqual(ofA[0].before);
});

test('a worktree that the session leaves and removes is saved', () => {
  const machine = new Machine(
    { 'a.txt': 'a\n' },
    'git init -q; git add .; git commit -qm one; git worktree add -q .claude/worktrees/w; echo draft > .claude/worktrees/w/new.txt',
  );
  machine.prompt();
  const cwd = join(machine.project, '.claude/worktrees/w');
  machine.fire('PreToolUse', { tool_name: 'ExitWorktree', tool_use_id: 't', tool_input: { action: 'remove' }, cwd });
  expect(machine.contents(machine.call('git worktree remove --force .claude/worktrees/w'))).toEqual({
    '.claude/worktrees/w/a.txt': ['a\n', null],
    '.claude/worktrees/w/new.txt': ['draft\n', null],
  });
});

test('the commits that only a removed repository had are bundled', () => {
  const machine = new Machine(
    { 'a.txt': 'a\n' },
    `git init -qb main; git add .; git commit -qm pushed; git clone -q --bare . ../origin.git
    git remote add origin ../origin.git; git fetch -q`,
  );
  machine.prompt();
  before(machine, 'rm -rf .git');
  expect(machine.journal().at(-1).savedCommits).toBeUndefined();
  machine.sh('git commit -qm mine --allow-empty');
  before(machine, 'cd ..; rm -rf shop');
  const [{ bundle }] = machine.journal().at(-1).savedCommits;
  const again = `cd ..; rm -rf shop; git clone -q origin.git shop; cd shop; git pull -q ${bundle} main; git log --format=%s`;
  expect(machine.sh(again)).toBe('mine\npushed\n');
  machine.text('recorder', 'prune');
  expect(existsSync(bundle)).toBe(true);
});

test('only what a call can reach is saved', () => {
  const machine = new Machine(
    { '.gitignore': 'data\n', 'a.txt': 'a\n', 'node_modules/x/i.js': '' },
    'git init -q; mkdir data ~/Documents; truncate -s 150M data/huge; echo private > ~/Documents/tax',
  );
  machine.prompt();
  const commands = ['cat ~/Documents/tax', 'git clean -fd; npx prettier -w .', 'rm -rf node_modules; ls > /tmp/list'];
  for (const command of [...commands, 'cp a.txt ~/Documents']) expect(before(machine, command)).toBe('');
  expect(watched(machine)).toEqual(['~/Documents/a.txt']);
  expect(copiesIn(machine)).toEqual([]);
});

test('what the user saved since the last snapshot is not lost under the next command', () => {
  const machine = new Machine({ 'a.txt': 'one\n' });
  machine.prompt();
  machine.sh('echo mine > a.txt');
  before(machine, 'echo two > a.txt');
  expect(machine.contents(machine.call('echo two > a.txt'))).toEqual({ 'a.txt': ['mine\n', 'two\n'] });
});

test('a costly watch ends at the next prompt, and its files are not taken for deleted', () => {
  const machine = new Machine({}, 'mkdir ~/many; cd ~/many; seq 5100 | xargs touch; echo old > a.log');
  machine.prompt();
  before(machine, 'echo new | tee ~/many/*.log');
  expect(machine.call('echo new | tee ~/many/*.log').changes).toHaveLength(1);
  expect(machine.prompt()).toMatchObject({ changes: [], unwatched: [`${machine.home}/many/*.log`] });
});

test('skipped build output is saved from a removal, but not watched through later builds', () => {
  const machine = new Machine({ '.gitignore': 'out\n', 'out/result.csv': '42\n' }, 'cd out; seq 600 | xargs touch');
  machine.prompt();
  before(machine, 'cp -r src/. out');
  expect(watched(machine)).toEqual([]);
  before(machine, 'rm -r out');
  expect(machine.held('42\n')).toHaveLength(1);
  expect(machine.call('rm -r out').changes).toHaveLength(601);
  expect(machine.prompt().unwatched).toEqual([`${machine.project}/out`]);
});

test('copies are kept by a clean-up, and go with their session', () => {
  const machine = new Machine({}, `${BIG} > dev.db`);
  machine.prompt();
  before(machine, 'rm dev.db');
  machine.call('rm dev.db');
  machine.text('recorder', 'prune');
  expect(copiesIn(machine)).toHaveLength(1);
  machine.sessionId = 'session-2';
  machine.prompt();
  machine.age(20, 'session-1');
  machine.text('recorder', 'prune');
  expect(copiesIn(machine)).toEqual([]);
});

test('the user is asked before a removal that cannot be put right, and only then', () => {
  const machine = new Machine({}, 'mkdir ~/films dist; truncate -s 600M ~/films/a.mov dist/app.bin');
  machine.prompt();
  const reasonFor = (command) => before(machine, command).permissionDecisionReason;
  expect(before(machine, 'rm -rf build ~/')).toMatchObject({ hookEventName: 'PreToolUse', permissionDecision: 'ask' });
  for (const command of [
    'cd; rm -rf *',
    'find ~ -delete',
    `python3 -c 'import os, shutil; shutil.rmtree(os.environ["HOME"])'`,
  ])
    expect(reasonFor(command), command).toContain('your home folder');
  expect(reasonFor(`rm -rf ~/${DATA_FOLDER.split('/')[0]}`)).toContain("ccsleuth's own data");
  expect(reasonFor('rm -r ../films')).toContain(`more from ${machine.home}/films than ccsleuth can save`);
  for (const command of ['rm -rf dist', 'mv ~/films ~/movies', "find ~ -name '*.tmp' -delete"])
    expect(reasonFor(command), command).toBeUndefined();
  const call = { tool_name: 'Bash', tool_use_id: 't', tool_input: { command: 'rm -rf ~' } };
  expect(machine.fire('PreToolUse', call, { CCSLEUTH_NEVER_ASK: '1' })).toBe('');
});
