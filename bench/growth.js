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

function laterSessionsOnOneFile(size) {
  const disk = new Map([['log.txt', 'start\n']]);
  return Array.from({ length: size }, (_, index) => {
    const session = new Session(`later ${index}`, { start: new Date(Date.UTC(2025, 0, 1, index)).toISOString(), disk });
    session.prompt();
    session.read('log.txt');
    session.bash(`echo ${index} > log.txt`, { writes: { 'log.txt': `${index}\n` } });
    return session;
  });
}

/** Half of the calls go to one file, and the others each to a file of their own. */
function manyCalls(size) {
  const session = new Session('calls', { files: { 'count.txt': '0\n' } });
  for (let index = 0; index < size / 2; index++) {
    if (index % 10 === 0) session.prompt();
    session.edit('count.txt', `${index}`, `${index + 1}`);
    session.bash(index % 50 === 0 ? './generate' : `echo ${index} > src/f${index}.txt`);
  }
  return [session];
}

const firstCall = ([{ records }]) => records.findLast(({ type }) => type === 'assistant').message.content[0].id;
const firstPrompt = ([{ records }]) => records[0].uuid;

const AXES = [
  { name: 'forget, over forks', size: 20, make: forksOfOneSession, args: ['forget', '--project', 'shop', '--yes'] },
  { name: 'rewinds ID, files in one rm', size: 2000, make: oneLargeRemoval, args: ['rewinds', 'last', '--json'] },
  { name: 'recover, files in one rm', size: 2000, make: oneLargeRemoval, args: ['recover', 'last', '--json'] },
  { name: 'ingest, sessions with a rewind and a glob', size: 300, make: sessionsWithRewindAndGlob, args: ['ingest'] },
  {
    name: 'recover --call, later sessions',
    size: 1000,
    make: laterSessionsOnOneFile,
    args: ['recover', '--call'],
    idIn: firstCall,
  },
  { name: 'recover --prompt, calls', size: 2000, make: manyCalls, args: ['recover', '--prompt'], idIn: firstPrompt },
];

/** A run starts from an empty archive, unless it names an id: reading the sessions would then hide its own time. */
async function secondsFor({ make, args, idIn }, size) {
  const [folder, sessions, samples] = [newFolder(), make(size), new Samples()];
  for (const session of sessions) session.save(folder);
  const newArchive = () => ['--dir', folder, '--db', join(newFolder(), 'bench.db')];
  const filled = newArchive();
  if (idIn) await timed(process.execPath, [MAIN, 'ingest', ...filled]);
  for (let run = 0; run < RUNS; run++) {
    const rest = idIn ? [idIn(sessions), ...filled] : newArchive();
    samples.add('run', (await timed(process.execPath, [MAIN, ...args, ...rest])).seconds);
  }
  return samples.median('run');
}

console.log(`${MACHINE}; medians of ${RUNS} runs\n`);
for (const axis of AXES.filter(({ name }) => name.includes(process.argv[2] ?? ''))) {
  const [small, large] = [await secondsFor(axis, axis.size), await secondsFor(axis, axis.size * 10)];
  const times = `${axis.size} in ${small.toFixed(2)} s, ${axis.size * 10} in ${large.toFixed(2)} s`;
  console.log(`${axis.name}: ${times}: ${(large / small).toFixed(1)}x`);
  if (large / small > MOST_GROWTH) process.exitCode = 1;
}
