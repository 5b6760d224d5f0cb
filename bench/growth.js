// Checks that ten times the input costs at most twelve times the time, along the axes where it easily could cost more.
import { join } from 'node:path';
import { Session } from '../test/support/session.js';
import { forkOf } from '../test/support/stories.js';
import { MACHINE, MAIN, newFolder, Samples, timed } from './measure.js';

const RUNS = 3;
const MOST_GROWTH = 12;

function forksOfOneSession(size) {
  const parent = new Session('parent');
  for (let step = 0; step < 100; step++) {
    parent.prompt(`Step ${step}`);
    parent.bash(`echo ${step} > step.txt`);
  }
  const forks = Array.from({ length: size }, (_, index) => forkOf(parent, `fork ${index}`));
  for (const fork of forks) fork.prompt('Another way');
  return [parent, ...forks];
}

function oneLargeRemoval(size) {
  const session = new Session('removal');
  const target = session.prompt();
  session.bash(`rm ${Array.from({ length: size }, (_, index) => `src/f${index}.js`).join(' ')}`);
  session.rewind(target).prompt();
  return [session];
}

function sessionsWithRewindAndGlob(size) {
  return Array.from({ length: size }, (_, index) => {
    const start = new Date(Date.UTC(2026, 0, 1, index)).toISOString();
    const session = new Session(`glob ${index}`, { start, files: { 'src/a.js': 'one\n' } });
    const target = session.prompt();
    session.edit('src/a.js', 'one', 'two');
    session.bash(`sed -i s/old${index}/new/ src/*.js`);
    session.rewind(target).prompt();
    return session;
  });
}

const AXES = [
  { name: 'forget, over forks', size: 20, make: forksOfOneSession, args: ['forget', '--project', 'shop', '--yes'] },
  { name: 'rewinds ID, files in one rm', size: 2000, make: oneLargeRemoval, args: ['rewinds', 'last', '--json'] },
  { name: 'recover, files in one rm', size: 2000, make: oneLargeRemoval, args: ['recover', 'last', '--json'] },
  { name: 'ingest, sessions with a rewind and a glob', size: 300, make: sessionsWithRewindAndGlob, args: ['ingest'] },
];

/** Each run starts from an empty archive, so the time includes reading the sessions. */
async function secondsFor({ make, args }, size) {
  const folder = newFolder();
  for (const session of make(size)) session.save(folder);
  const samples = new Samples();
  for (let run = 0; run < RUNS; run++) {
    const db = join(newFolder(), 'bench.db');
    samples.add('run', (await timed(process.execPath, [MAIN, ...args, '--dir', folder, '--db', db])).seconds);
  }
  return samples.median('run');
}

console.log(`${MACHINE}; medians of ${RUNS} runs\n`);
for (const axis of AXES) {
  const [small, large] = [await secondsFor(axis, axis.size), await secondsFor(axis, axis.size * 10)];
  const times = `${axis.size} in ${small.toFixed(2)} s, ${axis.size * 10} in ${large.toFixed(2)} s`;
  console.log(`${axis.name}: ${times}: ${(large / small).toFixed(1)}x`);
  if (large / small > MOST_GROWTH) process.exitCode = 1;
}
