// Measures what the recorder's hook adds to each call, against bare Node in the same run.
// Usage: node bench/recorder.js [--files 1000,10000] [--runs N]
import { spawnSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { appendFileSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { median } from 'd3-array';

const { values } = parseArgs({
  options: { files: { type: 'string', default: '1000,10000' }, runs: { type: 'string', default: '21' } },
});
/** In milliseconds a call, by the number of files, on a machine where bare Node takes `NOMINAL_NODE_MS`. */
const BUDGETS = { 1000: 120, 10000: 200 };
const NOMINAL_NODE_MS = 50;
const FILES_IN_FOLDER = 20;
const FILE_BYTES = 4096;

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'ccsleuth-bench-')));
process.on('exit', () => rmSync(scratch, { recursive: true }));
const env = { PATH: process.env.PATH, HOME: join(scratch, 'home') };
mkdirSync(env.HOME);

function timed(program, args, options = {}) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(program, args, { env, encoding: 'utf8', ...options });
  if (status !== 0) throw new Error(`${program} ${args.join(' ')} failed: ${stderr}`);
  return { ms: performance.now() - began, stdout };
}

const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));
const ccsleuth = (...args) => JSON.parse(timed(process.execPath, [main, ...args, '--json']).stdout);
const { plugin, folder: store } = ccsleuth('recorder', 'install', '--yes');
const pluginRoot = join(plugin, 'ccsleuth');
const { command } = JSON.parse(readFileSync(join(pluginRoot, 'hooks/hooks.json'))).hooks.PostToolUse[0].hooks[0];

function makeProject(files) {
  const project = join(env.HOME, `project-${files}`);
  for (let n = 0; n < files; n++) {
    const index = Math.floor(n / FILES_IN_FOLDER);
    const folder = join(project, `package-${index % 10}`, `folder-${index}`);
    mkdirSync(folder, { recursive: true });
    writeFileSync(join(folder, `file-${n}.txt`), randomBytes(FILE_BYTES / 2).toString('hex'));
  }
  timed('git', ['init', '--quiet', project]);
  return project;
}

async function measure(files) {
  const project = makeProject(files);
  const session = `session-${files}`;
  // The whole command that Claude Code runs, both shells included.
  const fire = (event) =>
    timed('sh', ['-c', command], {
      env: { ...env, CLAUDE_PLUGIN_ROOT: pluginRoot, CLAUDE_PROJECT_DIR: project },
      input: JSON.stringify({ hook_event_name: event, session_id: session, tool_name: 'Bash', tool_use_id: 'call' }),
    }).ms;
  const journal = () => readFileSync(join(store, 'journals', `${session}.jsonl`), { encoding: 'utf8', flag: 'a+' });

  mkdirSync(join(store, 'journals'), { recursive: true });
  const began = performance.now();
  const start = fire('SessionStart');
  while (journal() === '') await new Promise((resolve) => setTimeout(resolve, 50));
  const first = performance.now() - began;
  // The detached process goes on to prune, and the files that it read while they were new are read once more.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  fire('UserPromptSubmit');

  const times = { node: [], unchanged: [], changed: [] };
  for (let run = 0; run < Number(values.runs); run++) {
    times.node.push(timed(process.execPath, ['-e', '']).ms);
    times.unchanged.push(fire('PostToolUse'));
    appendFileSync(join(project, 'package-0/folder-0/file-0.txt'), `${run}\n`);
    times.changed.push(fire('PostToolUse'));
  }
  // A hook that fails is quick and silent.
  const seen = journal()
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line).changes ?? []);
  if (seen.length !== Number(values.runs)) throw new Error(`The hook saw ${seen.length} of ${values.runs} changes`);

  const node = median(times.node);
  const figure = (ms) => `${ms.toFixed(0)} ms, ${(ms / node).toFixed(1)}x`;
  return {
    files,
    'bare Node': `${node.toFixed(0)} ms`,
    'no change': figure(median(times.unchanged)),
    'one change': figure(median(times.changed)),
    budget: files in BUDGETS ? `${BUDGETS[files]} ms, ${(BUDGETS[files] / NOMINAL_NODE_MS).toFixed(1)}x` : '',
    'session start': `${start.toFixed(0)} ms`,
    'first snapshot (detached)': `${(first / 1000).toFixed(1)} s`,
  };
}

const rows = [];
for (const files of values.files.split(',')) rows.push(await measure(Number(files)));
console.log(`${cpus()[0].model}, Node ${process.version}, median of ${values.runs} runs`);
console.table(rows);
