// How much of a project the snapshots take in, and what that costs.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { LiveSession, Machine } from './support.js';

const skippedIn = ({ skipped = [] }) => skipped.map(({ path, reason }) => `${path} ${reason}`).sort();

test('an ignored folder is judged by its size and its kind', () => {
  const machine = new Machine(
    { '.gitignore': 'uploads\ndist\nenv\n', 'env/pyvenv.cfg': '' },
    'for d in uploads dist; do mkdir $d; (cd $d; seq 600 | xargs touch); done',
  );
  expect(skippedIn(machine.prompt())).toEqual(['dist large-ignored-folder', 'env dependencies']);
});

test("the user's global ignore file counts, and in a worktree so does the repository's `info/exclude`", () => {
  const main = new Machine(
    { 'a.txt': '' },
    `git init -q; git add .; git commit -qm one; git worktree add -q ../tree; echo vendor >> .git/info/exclude
    mkdir -p ~/.config/git; echo target > ~/.config/git/ignore; echo obj > ~/ignored`,
  );
  const tree = main.inProject('tree', { 'vendor/a': '', 'target/a': '', 'obj/a': '' });
  expect(skippedIn(tree.prompt())).toEqual(['target dependencies', 'vendor dependencies']);
  main.sh("git config --global core.excludesFile '~/ignored'; mkdir obj target");
  expect(skippedIn(main.prompt())).toEqual(['obj dependencies']);
});

test('a session that starts in a subfolder has the whole repository recorded, unless git ignores the subfolder', () => {
  const top = new Machine({ '.gitignore': 'scratch\n', 'api/a.txt': 'old\n' }, 'git init -q');
  const web = top.inProject('shop/web', { 'b.txt': 'b\n' });
  const live = new LiveSession(web);
  live.rewind(live.turn('Generate', () => live.bash('./generate', { really: 'echo new > ../api/a.txt' })));
  web.text('recover', 'last', '--apply', '--yes');
  expect(top.sh('cat api/a.txt')).toBe('old\n');
  const scratch = top.inProject('shop/scratch', { 'c.txt': '' });
  expect(scratch.prompt().project).toBe(scratch.project);
});

test('a large project has one list for all its sessions, and the list goes with the last of them', () => {
  const machine = new Machine(
    { 'src/a.txt': 'one\n', 'old/b.txt': 'b\n' },
    'mkdir many; cd many; seq 600 | xargs touch',
  );
  machine.sh('sleep 0.05');
  machine.prompt();
  machine.call('echo two > src/a.txt; rm -r old');
  machine.sessionId = 'session-2';
  machine.prompt();
  expect(machine.contents(machine.call('echo three > src/a.txt'))).toEqual({ 'src/a.txt': ['two\n', 'three\n'] });
  const lists = () => readdirSync(join(machine.kept, 'sessions/.lists'));
  const [first] = lists();
  expect(lists()).toHaveLength(1);
  expect(statSync(join(machine.kept, 'sessions/session-2/manifest.json')).size).toBeLessThan(2000);

  expect(machine.call('echo x > many/1').changes).toHaveLength(1);
  expect(lists()).toHaveLength(2);
  machine.age(20, 'session-1');
  machine.text('recorder', 'prune');
  expect(lists()).toEqual([expect.not.stringContaining(first)]);
  expect(machine.contents(machine.call('rm src/a.txt'))).toEqual({ 'src/a.txt': ['three\n', null] });
});
