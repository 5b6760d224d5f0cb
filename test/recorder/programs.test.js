// A project is someone's data, so no program in it may be run, however the PATH leads there.
import { execFileSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { run, tempDir } from '../support/cli.js';
import { put } from '../support/session.js';
import { fireInstalled, putOffIngest } from './installed.js';
import { LiveSession, Machine } from './support.js';

const REAL_GIT = execFileSync('sh', ['-c', 'command -v git'], { encoding: 'utf8' }).trim();

const script = (file, text) => chmodSync(put(file, `#!/bin/sh\n${text}\n`), 0o755);

/** The project is `app` in the repository `shop`. Each planted program leaves a mark. The PATH leads to them all. */
function planted(...names) {
  const machine = new Machine({ 'app/a.txt': 'one\n' }, 'git init -q; git add .; git commit -qm first');
  const repository = machine.project;
  machine.project = join(repository, 'app');
  machine.env.CLAUDE_PROJECT_DIR = machine.project;
  const mark = join(machine.home, 'ran');
  const inside = ['app', 'app/bin', 'app/node_modules/.bin', 'tools', '../node_modules/.bin'];
  const folders = inside.map((folder) => join(repository, folder));
  for (const folder of folders) for (const name of names) script(join(folder, name), `echo "$0" >> ${mark}`);
  const link = join(tempDir(), 'link');
  symlinkSync(join(machine.project, 'bin'), link);
  const PATH = ['', '.', 'bin', link, ...folders, process.env.PATH].join(':');
  return { machine, PATH, ran: () => (existsSync(mark) ? readFileSync(mark, 'utf8') : '') };
}

test("the installed hook runs none of the project's programs, even when its own Node is gone", () => {
  const { machine, PATH, ran } = planted('git', 'sh', 'node');
  machine.text('recorder', 'install', '--yes');
  const root = join(machine.data, 'recorder/plugin/ccsleuth');
  put(join(root, 'places.sh'), readFileSync(join(root, 'places.sh'), 'utf8').replace(process.execPath, '/gone/node'));
  putOffIngest(machine);
  fireInstalled(machine, 'Stop', { PATH });
  expect(ran()).toBe('');
  expect(machine.journal()).toMatchObject([{ kind: 'snapshot' }]);
});

test.each(['in the project', 'elsewhere'])("recover and prune, run %s, do not run the project's git", (where) => {
  const { machine, PATH, ran } = planted('git');
  const live = new LiveSession(machine);
  const prompt = live.turn('Change', () => live.bash('./generate', { really: 'echo two > a.txt' }));
  const env = { HOME: machine.home, PATH };
  const settings = { env, cwd: where === 'elsewhere' ? tempDir() : machine.project };
  expect(run(['recover', '--prompt', prompt], settings).stdout).toContain('-two\n+one\n');
  expect(run(['recorder', 'prune'], settings).status).toBe(0);
  expect(ran()).toBe('');
});

test('a git that is a link into the project is passed over, and one that is a script gets a safe PATH', () => {
  const { machine, PATH, ran } = planted('git', 'env');
  const [linked, wrapped] = [tempDir(), tempDir()];
  symlinkSync(join(machine.project, 'git'), join(linked, 'git'));
  script(join(wrapped, 'git'), `exec env ${REAL_GIT} "$@"`);
  expect(machine.prompt({ PATH: `${linked}:${wrapped}:${PATH}` }).kind).toBe('snapshot');
  expect(ran()).toBe('');
});

test('the home folder is no project, even as a repository of dotfiles', () => {
  const machine = new Machine({ 'a.txt': 'one\n' }, 'git init -q ..');
  const own = join(machine.home, 'bin/git');
  script(own, `exec ${REAL_GIT} "$@"`);
  expect(machine.prompt({ PATH: dirname(own) }).kind).toBe('snapshot');
});
