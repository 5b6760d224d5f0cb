// Plays the stories in the real Claude Code, and prints how often ccsleuth was right. See rig/README.md.
import { existsSync, readdirSync } from 'node:fs';
import { Option, program } from 'commander';
import { MEASURES } from './rig/measures.js';
import { MODES } from './rig/modes.js';
import { CLIENT_VERSION, WorkFolder } from './rig/work-folder.js';

const NEEDED = ['unshare', 'ip', 'tmux', 'git', 'npm', 'python3', 'perl', 'sqlite3', 'jq', 'make', 'curl', 'rsync'];

program
  .name('npm run bench:accuracy --')
  .argument('[filter]', 'a regular expression that picks stories by name', '.')
  .option('--work <folder>', 'where the clients and the recordings are kept', 'build/accuracy')
  .option('--reuse', 'score the recordings that are there, and play only the missing ones')
  .addOption(new Option('--mode <modes...>', 'how to play').choices(Object.keys(MODES)).default(Object.keys(MODES)))
  .addOption(new Option('--jobs <count>', 'stories to play at once').argParser(Number).default(2))
  .parse();
const [filter] = program.processedArgs;
const options = program.opts();

function checkMachine() {
  if (process.platform !== 'linux' || process.getuid() !== 0) program.error('The sandbox needs Linux, and root.');
  const missing = NEEDED.filter((name) => !existsSync(`/usr/bin/${name}`) && !existsSync(`/usr/sbin/${name}`));
  if (missing.length > 0) program.error(`The stories need these programs in /usr/bin: ${missing.join(', ')}.`);
}

async function planRuns() {
  const names = readdirSync(new URL('stories', import.meta.url)).map((file) => file.replace(/\.js$/, ''));
  const runs = [];
  for (const story of names.filter((name) => new RegExp(filter).test(name)).sort()) {
    const { version = CLIENT_VERSION, modes = options.mode } = (await import(`./stories/${story}.js`)).default;
    for (const mode of options.mode) if (modes.includes(mode)) runs.push({ story, mode, version, results: [] });
  }
  if (runs.length === 0) program.error(`No story matches ${filter}.`);
  return runs;
}

async function playAndScore(work, queue) {
  for (const run of queue) {
    try {
      if (!options.reuse || !work.hasRecording(run)) await work.play(run);
      run.results = await work.score(run);
      console.error(`done    ${run.story} (${run.mode})`);
    } catch (error) {
      run.failed = true;
      console.error(`FAILED  ${run.story} (${run.mode})\n${error.message}`);
    }
  }
}

function printMisses(runs) {
  for (const { story, mode, results } of runs) {
    for (const { measure, detail } of results.filter(({ right }) => !right)) {
      console.log(`Miss in ${story} (${mode}), ${MEASURES[measure]}: ${detail}`);
    }
  }
}

function printTable(runs) {
  const share = (all, isRight) => (all.length > 0 ? `${all.filter(isRight).length} of ${all.length}` : '');
  const columns = options.mode.map((mode) => runs.filter((run) => run.mode === mode));
  const resultsOf = (column, measure) => column.flatMap((run) => run.results).filter((one) => one.measure === measure);
  const rows = [
    ['', ...options.mode.map((mode) => MODES[mode].title)],
    ['---', ...columns.map(() => '---')],
    ['Stories played to the end', ...columns.map((column) => share(column, (run) => !run.failed))],
    ...Object.entries(MEASURES).map(([measure, title]) => [
      title,
      ...columns.map((column) => share(resultsOf(column, measure), (result) => result.right)),
    ]),
  ];
  const widths = rows[0].map((_, index) => Math.max(...rows.map((row) => row[index].length)));
  console.log(`\nClaude Code ${[...new Set(runs.map((run) => run.version))].join(', ')}, Node ${process.version}\n`);
  for (const row of rows) console.log(`| ${row.map((cell, index) => cell.padEnd(widths[index])).join(' | ')} |`);
}

checkMachine();
if (!Number.isInteger(options.jobs) || options.jobs < 1) program.error('--jobs takes a whole number, from 1 up.');
const runs = await planRuns();
const work = new WorkFolder(options.work);
for (const { version } of runs) work.installClient(version);
// The jobs share one iterator, so each run goes to whichever is free.
const queue = runs.values();
await Promise.all(Array.from({ length: options.jobs }, () => playAndScore(work, queue)));
printMisses(runs);
printTable(runs);
if (runs.some((run) => run.failed)) process.exitCode = 1;
