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

/** A build with an empty archive. The folder itself is never written to: the session that grows lies apart. */
function archiveFor(main) {
  const [live, store] = [newFolder(), newFolder()];
  const db = join(store, 'bench.db');
  const run = (args, node = []) =>
    timed(process.execPath, [...node, main, ...args, '--dir', folder, '--dir', live, '--db', db]);
  return { live, db, run, remove: () => rmSync(store, { recursive: true }) };
}

async function measureIngest({ live, run }, samples) {
  const first = await run(['edits'], ['--require', peakReporter]);
  samples.add('first run', first.seconds);
  const peakKb = Math.max(...[...first.stderr.matchAll(/peak (\d+)/g)].map(([, kb]) => Number(kb)));

  const session = longSession(5000);
  const transcript = session.save(live);
  await run(['edits']);
  for (let repeat = 0; repeat < 3; repeat++) {
    samples.add('nothing new', (await run(['edits'])).seconds);
    appendFileSync(transcript, jsonl([session.reply()]));
    samples.add('one line added to 5,000 calls', (await run(['edits'])).seconds);
  }
  return peakKb;
}

async function measureReports({ run }, samples) {
  const oldest = await run(['sql', 'SELECT call_id FROM tool_calls ORDER BY ts LIMIT 1', '--json']);
  const [{ call_id }] = JSON.parse(oldest.stdout);
  samples.add('first search, which builds the index', (await run(['search', 'migration'])).seconds);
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
  for (const [name, args] of Object.entries(reports)) samples.add(name, (await run(args)).seconds);
}

const ccusage = async () =>
  (await timed(values.ccusage, ['claude', 'daily', '--offline', '--json'], { CLAUDE_CONFIG_DIR: folder })).seconds;

const [samples, baseline] = [new Samples(), new Samples()];
let [peakKb, databaseBytes] = [0, 0];

// Warms the page cache. After that the programs take turns, so that a busy spell slows them all.
await ccusage();
for (let run = 0; run < Number(values.runs); run++) {
  samples.add('ccusage', await ccusage());
  const early = archiveFor(MAIN);
  const { firstAnswer } = await early.run(['edits', '--since', startOfNewestTwentieth()]);
  samples.add('first answer of edits --since', firstAnswer);
  early.remove();

  samples.add('ccusage', await ccusage());
  const archive = archiveFor(MAIN);
  peakKb = Math.max(peakKb, await measureIngest(archive, samples));
  await measureReports(archive, samples);
  databaseBytes = statSync(archive.db).size;
  archive.remove();

  if (values.baseline) {
    const other = archiveFor(values.baseline);
    await measureIngest(other, baseline);
    other.remove();
  }
}

const ratio = (a, b) => (b === undefined ? '' : `${(a / b).toFixed(2)}x`);
const row = (name, ...cells) => console.log(name.padEnd(38) + cells.map((cell) => cell.padStart(10)).join(''));
console.log(`${(bytes / 1e6).toFixed(0)} MB in ${files.length} files; ${MACHINE}; medians of ${values.runs} runs\n`);
row('', 'seconds', 'ccusage', 'baseline');
for (const name of samples.names) {
  const seconds = samples.median(name);
  row(name, seconds.toFixed(2), ratio(seconds, samples.median('ccusage')), ratio(seconds, baseline.median(name)));
}
const added = ratio(samples.median('one line added to 5,000 calls'), samples.median('nothing new'));
console.log(`\nOne line added takes ${added} as long as nothing new.`);
console.log(`Peak memory is ${((peakKb * 1024) / 1e6).toFixed(0)} MB.`);
console.log(`The database, with its search index, is ${((100 * databaseBytes) / bytes).toFixed(1)}% of the input.`);
