// Measures ingest and reports on a folder, against ccusage on the same folder in the same run.
// Usage: npm run bench -- FOLDER --ccusage PATH_OF_NATIVE_BINARY [--runs N]
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from 'd3-array';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { ccusage: { type: 'string' }, runs: { type: 'string', default: '5' } },
});
if (positionals.length !== 1 || !values.ccusage) {
  console.error('Usage: npm run bench -- FOLDER --ccusage PATH_OF_NATIVE_BINARY [--runs N]');
  process.exit(2);
}

const folder = resolve(positionals[0]);
const { bin } = JSON.parse(readFileSync(new URL('../package.json', import.meta.url)));
const main = fileURLToPath(new URL(`../${bin.ccsleuth}`, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'ccsleuth-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
const [home, live, db] = ['home', 'live', 'bench.db'].map((name) => join(scratch, name));
for (const path of [home, live]) mkdirSync(path);

function timed(program, args, env = {}) {
  const began = performance.now();
  const { status, stderr, error } = spawnSync(program, args, {
    env: { PATH: process.env.PATH, HOME: home, ...env },
    encoding: 'utf8',
    maxBuffer: 2 ** 30,
  });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${error?.message ?? stderr}`);
  return { seconds: (performance.now() - began) / 1000, stderr };
}

const peakReporter = join(scratch, 'peak.cjs');
writeFileSync(
  peakReporter,
  "process.on('exit', () => require('fs').writeSync(2, 'peak ' + process.resourceUsage().maxRSS + '\\n'))",
);
const ccsleuth = (args, node = []) =>
  timed(process.execPath, [...node, main, ...args, '--dir', folder, '--dir', live, '--db', db]);
const ccusage = () =>
  timed(values.ccusage, ['claude', 'daily', '--offline', '--json'], { CLAUDE_CONFIG_DIR: folder }).seconds;

const files = readdirSync(folder, { recursive: true })
  .filter((name) => name.endsWith('.jsonl'))
  .map((name) => ({ path: join(folder, name), size: statSync(join(folder, name)).size }));
const bytes = files.reduce((sum, file) => sum + file.size, 0);

// The folder itself is never written to. The file that grows is a copy of a large one, under ids of its own.
const large = files.toSorted((a, b) => a.size - b.size)[Math.floor(files.length * 0.95)];
const renamed = readFileSync(large.path, 'utf8').replace(/"(msg_|toolu_|(?=[0-9a-f]{8}-[0-9a-f]{4}-))/g, '"$1x');
const grow = (share) => writeFileSync(join(live, 'growing.jsonl'), renamed.slice(0, renamed.length * share));

const REPORTS = [
  '',
  'inflation',
  'cost',
  'rewinds',
  'findings',
  'sessions',
  'session',
  'checkpoints',
  'blame README.md',
  'doctor',
];
const samples = new Map();
const note = (name, seconds) => samples.set(name, [...(samples.get(name) ?? []), seconds]);
let peakKb = 0;

// Warms the page cache. After that the programs take turns, so that a busy spell slows both.
ccusage();
for (let run = 0; run < Number(values.runs); run++) {
  for (const suffix of ['', '-wal', '-shm']) rmSync(db + suffix, { force: true });
  grow(0.9);
  note('ccusage', ccusage());
  const first = ccsleuth(['edits'], ['--require', peakReporter]);
  note('edits, first run', first.seconds);
  peakKb = Math.max(peakKb, ...[...first.stderr.matchAll(/peak (\d+)/g)].map(([, kb]) => Number(kb)));
  note('ccusage', ccusage());
  note('edits, nothing new', ccsleuth(['edits']).seconds);
  grow(1);
  note('edits, one file grown', ccsleuth(['edits']).seconds);
  for (const report of REPORTS) note(report || 'overview', ccsleuth(report ? report.split(' ') : []).seconds);
}

const reference = median(samples.get('ccusage'));
console.log(
  `${(bytes / 1e6).toFixed(0)} MB in ${files.length} files; ${availableParallelism()} cores of ${cpus()[0].model}; Node ${process.version}`,
);
console.log(`Medians of ${values.runs} runs\n`);
for (const [name, seconds] of samples) {
  console.log(
    `${name.padEnd(24)}${median(seconds).toFixed(2).padStart(7)} s${(median(seconds) / reference).toFixed(2).padStart(8)}x`,
  );
}
console.log(
  `\nPeak memory ${((peakKb * 1024) / 1e6).toFixed(0)} MB; database ${((100 * statSync(db).size) / bytes).toFixed(1)}% of the input`,
);
