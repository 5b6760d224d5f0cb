// Checks that recovering ten times as many removed files from git costs at most twelve times the time.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { put, Session } from '../test/support/session.js';
import { MACHINE, MAIN, newFolder, timed } from './measure.js';

const SIZE = Number(process.argv[2] ?? 2000);
const MOST_GROWTH = 12;
const FOLDERS = Array.from({ length: 50 }, (_, index) => `src/d${index}`);
const GIT_ENV = { PATH: process.env.PATH, GIT_AUTHOR_NAME: 'A', GIT_COMMITTER_NAME: 'A', EMAIL: 'a@example.com' };
const COMMANDS = {
  'rm -r src': 'rm -r src',
  'rm with a glob for each folder': `rm ${FOLDERS.map((folder) => `${folder}/*.js`).join(' ')}`,
};

async function secondsFor(command, size) {
  const [project, config] = [newFolder(), newFolder()];
  const names = Array.from({ length: size }, (_, index) => `${FOLDERS[index % FOLDERS.length]}/f${index}.js`);
  for (const name of names) put(join(project, name), `export const name = '${name}';\n`);
  for (const args of ['init -q', 'add -A', '-c gc.auto=0 commit -qm First'])
    execFileSync('git', args.split(' '), { cwd: project, env: GIT_ENV });
  rmSync(join(project, 'src'), { recursive: true });

  const session = new Session('removal', { project, start: new Date(Date.now() + 2000).toISOString(), pace: 1 });
  session.prompt();
  const call = session.bash(command);
  session.save(config);
  const patch = join(config, 'undo.patch');
  const args = ['recover', '--call', call, '--out', patch, '--dir', config, '--db', join(newFolder(), 'bench.db')];
  const { seconds } = await timed(process.execPath, [MAIN, ...args]);
  const files = execFileSync('git', ['apply', '--numstat', patch], { cwd: project, env: GIT_ENV, maxBuffer: 2 ** 30 });
  if (files.toString().trim().split('\n').length !== size) throw new Error('The patch does not hold every file.');
  return seconds;
}

console.log(`${MACHINE}\n`);
for (const [name, command] of Object.entries(COMMANDS)) {
  const [small, large] = [await secondsFor(command, SIZE), await secondsFor(command, SIZE * 10)];
  const times = `${SIZE} files in ${small.toFixed(2)} s, ${SIZE * 10} in ${large.toFixed(2)} s`;
  console.log(`${name}: ${times}: ${(large / small).toFixed(1)}x`);
  if (large / small > MOST_GROWTH) process.exitCode = 1;
}
