// Measures the waits on a large history, as ratios to ccusage and to another build of ccsleuth in the same run.
import { appendFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { sum } from 'd3-array';
import { jsonl, Session } from '../test/support/session.js';
import { MACHINE, MAIN, newFolder, Samples, timed } from './measure.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { ccusage: { type: 'string' }, baseline: { type: 'string' }, runs: { type: 'string', default: '5' } },
});
if (positionals.length !== 1 || !values.ccusage) {
  console.error('Usage: npm run bench -- FOLDER --ccusage NATIVE_BINARY [--baseline OTHER/dist/main.js] [--runs N]');
  process.exit(2);
}

const folder = resolve(positionals[0]);
const files = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith('.jsonl'))
  .map((name) => statSync(join(folder, name)));
const bytes = sum(files, (file) => file.size);

/** The time since which the newest twentieth of the bytes was written. */
function startOfNewestTwentieth() {
  let newer = 0;
  for (const file of files.toSorted((a, b) => b.mtimeMs - a.mtimeMs)) {
    newer += file.size;
    if (newer >= bytes / 20) return `${file.mtime.toISOString().slice(0, 16)}Z`;
  }
}

/** The calls are of the usual kinds, and no two commands have the same text. */
function longSession(calls) {
  const session = new Session('long', { files: { 'src/app.js': 'let version = 0;\n' } });
  for (let step = 0; step < calls / 5; step++) {
    if (step % 4 === 0) session.prompt(`Step ${step}`);
    session.read('src/app.js');
    session.edit('src/app.js', `= ${step};`, `= ${step + 1};`);
    session.bash(`grep -rn "step${step}" src | head -20`);
    session.bash(`sed -i 's/old${step}/new${step}/g' src/part${step % 50}.js && git diff --stat`);
    session.bash(`cd /home/ann/shop && npm test -- --grep "case ${step}" 2>&1 | tail -15`);
  }
  return session;
}

const peakReporter = join(newFolder(), 'peak.cjs');
writeFileSync(
  peakReporter,
  "process.on('exit', () => require('fs').writeSync(2, 'peak ' + process.resourceUsage().maxRSS + '\\n'))",
);

/**
 * A build with an empty data folder, run as a user runs it, so that keeping the transcripts is timed too. The session
 * that grows lies in a folder of its own.
 */
function archiveFor(main) {
  const [live, data] = [newFolder(), newFolder()];
  const db = join(data, 'ccsleuth', 'archive.db');
  const env = { CLAUDE_CONFIG_DIR: `${folder},${live}`, XDG_DATA_HOME: data };
  const run = (args, { node = [], ...options } = {}) => timed(process.execPath, [...node, main, ...args], env, options);
  return { live, db, run, remove: () => rmSync(data, { recursive: true }) };
}

const FIRST_ANSWER = 'first answer for a recent period';
const FIRST_RUN = 'whole first run';
const NOTHING_NEW = 'nothing new';
const LINE_ADDED = 'one line added to 5,000 calls';

async function measureFirstAnswer({ run }, seconds) {
  // The older files would be read after the answer, which the whole first run measures.
  const { firstAnswer } = await run(['edits', '--since', startOfNewestTwentieth()], { stopsAtAnswer: true });
  seconds.add(FIRST_ANSWER, firstAnswer);
}

/** Returns the most bytes of memory that it held. */
async function measureFirstRun({ run }, seconds) {
  const first = await run(['edits'], { node: ['--require', peakReporter] });
  seconds.add(FIRST_RUN, first.seconds);
  return 1024 * Math.max(...[...first.stderr.matchAll(/peak (\d+)/g)].map(([, kb]) => Number(kb)));
}

async function measureLaterRuns({ live, run }, seconds) {
  const session = longSession(5000);
  const transcript = session.save(live);
  await run(['edits']);
  for (let repeat = 0; repeat < 3; repeat++) {
    seconds.add(NOTHING_NEW, (await run(['edits'])).seconds);
    appendFileSync(transcript, jsonl([session.reply()]));
    seconds.add(LINE_ADDED, (await run(['edits'])).seconds);
  }
}

async function measureReports({ run }, seconds) {
  const oldest = await run(['sql', 'SELECT call_id FROM tool_calls ORDER BY ts LIMIT 1', '--json']);
  const [{ call_id }] = JSON.parse(oldest.stdout);
  seconds.add('first search, which builds the index', (await run(['search', 'migration'])).seconds);
  const reports = {
    overview: [],
    inflation: ['inflation'],
    cost: ['cost'],
    search: ['search', 'migration'],
    show: ['show', call_id],
    rewinds: ['rewinds'],
    findings: ['findings'],
    sessions: ['sessions'],
    blame: ['blame', 'README.md'],
    doctor: ['doctor'],
  };
  for (const [name, args] of Object.entries(reports)) seconds.add(name, (await run(args)).seconds);
}

const ccusage = async () =>
  (await timed(values.ccusage, ['claude', 'daily', '--offline', '--json'], { CLAUDE_CONFIG_DIR: folder })).seconds;

async function measureRound(build) {
  yardstick.add('ccusage', await ccusage());
  const early = archiveFor(build.main);
  await measureFirstAnswer(early, build.seconds);
  early.remove();

  const archive = archiveFor(build.main);
  build.peakBytes = Math.max(build.peakBytes, await measureFirstRun(archive, build.seconds));
  await measureLaterRuns(archive, build.seconds);
  await measureReports(archive, build.seconds);
  // The kept transcripts are files beside it.
  build.databaseBytes = statSync(archive.db).size;
  archive.remove();
}

const yardstick = new Samples();
const builds = [{ name: 'this build', main: MAIN }];
if (values.baseline) builds.push({ name: 'baseline', main: resolve(values.baseline) });
for (const build of builds) Object.assign(build, { seconds: new Samples(), peakBytes: 0, databaseBytes: 0 });

// Warms the page cache. After that the programs take turns, so that a busy spell slows them all.
await ccusage();
for (let run = 1; run <= Number(values.runs); run++) {
  console.error(`Run ${run} of ${values.runs}`);
  for (const build of builds) await measureRound(build);
}

const ccusageSeconds = yardstick.median('ccusage');
const ratio = (a, b) => `${(a / b).toFixed(2)}x`;
const row = (name, cellOf) => console.log(name.padEnd(40) + builds.map((build) => cellOf(build).padStart(19)).join(''));

console.log(`${(bytes / 1e6).toFixed(0)} MB in ${files.length} files; ${MACHINE}; medians of ${values.runs} runs`);
console.log(`Each wait is also given as a multiple of ccusage, which took ${ccusageSeconds.toFixed(2)} s.\n`);
row('', ({ name }) => name);
for (const name of builds[0].seconds.names) {
  row(name, ({ seconds }) => {
    const median = seconds.median(name);
    return `${median.toFixed(2)} s ${ratio(median, ccusageSeconds).padStart(7)}`;
  });
}
console.log();
row('one line added, against nothing new', ({ seconds }) =>
  ratio(seconds.median(LINE_ADDED), seconds.median(NOTHING_NEW)),
);
row('peak memory of the first run', ({ peakBytes }) => `${(peakBytes / 1e6).toFixed(0)} MB`);
row('database and search index, of the input', ({ databaseBytes }) => `${((100 * databaseBytes) / bytes).toFixed(1)}%`);
