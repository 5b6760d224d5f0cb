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
/** In milliseconds after a call, by the number of files, on a machine where bare Node takes `NOMINAL_NODE_MS`. */
const BUDGETS = { 1000: 120, 10000: 200 };
const BUDGET_BEFORE_READING = 80;
const NOMINAL_NODE_MS = 50;
/** The hook knows the first at a glance, and gives the second the whole analysis. */
const PLAIN_READ = 'git status --short && grep -rn TODO package-0 | head -20';
const OTHER_READ = 'for file in $(find . -name "*.txt" | head -3); do sed -n 1,5p "$file"; done';
const WRITES = 'date >> package-0/folder-0/file-0.txt';
const REMOVES = 'rm -r package-1';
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
const { hooks } = JSON.parse(readFileSync(join(pluginRoot, 'hooks/hooks.json')));
// The hourly update of the archive would compete with the first runs.
mkdirSync(join(store, 'journals'), { recursive: true });
writeFileSync(join(store, 'background-ingest.json'), JSON.stringify({ startsAt: Date.now() }));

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
  const transcript = join(scratch, `${session}.jsonl`);
  // The whole command that Claude Code runs, both shells included.
  const runHook = (event, command, call) =>
    timed('sh', ['-c', (hooks[event] ?? hooks.Stop)[0].hooks[0].command], {
      env: { ...env, CLAUDE_PLUGIN_ROOT: pluginRoot, CLAUDE_PROJECT_DIR: project },
      input: JSON.stringify({
        hook_event_name: event,
        session_id: session,
        transcript_path: transcript,
        cwd: project,
        tool_name: 'Bash',
        tool_use_id: call,
        tool_input: { command },
      }),
    });
  const fire = (...event) => runHook(...event).ms;
  const journal = () => readFileSync(join(store, 'journals', `${session}.jsonl`), { encoding: 'utf8', flag: 'a+' });

  const began = performance.now();
  const start = fire('SessionStart');
  while (journal() === '') await new Promise((resolve) => setTimeout(resolve, 50));
  const first = performance.now() - began;
  // The detached process goes on to prune, and the files that it read while they were new are read once more.
  await new Promise((resolve) => setTimeout(resolve, 1000));
  const prompt = { type: 'user', uuid: 'prompt', timestamp: new Date(), message: { content: 'Tidy up' } };
  fire('UserPromptSubmit');
  writeFileSync(transcript, `${JSON.stringify(prompt)}\n`);

  const times = { node: [], beforePlainRead: [], beforeOtherRead: [], beforeWriting: [], unchanged: [], changed: [] };
  for (let run = 0; run < Number(values.runs); run++) {
    times.node.push(timed(process.execPath, ['-e', '']).ms);
    times.beforeOtherRead.push(fire('PreToolUse', OTHER_READ, `other-${run}`));
    times.beforePlainRead.push(fire('PreToolUse', PLAIN_READ, `read-${run}`));
    times.unchanged.push(fire('PostToolUse', PLAIN_READ, `read-${run}`));
    times.beforeWriting.push(fire('PreToolUse', WRITES, `write-${run}`));
    appendFileSync(join(project, 'package-0/folder-0/file-0.txt'), `${run}\n`);
    times.changed.push(fire('PostToolUse', WRITES, `write-${run}`));
  }
  // A hook that fails is quick and silent.
  const lines = journal()
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  for (const kind of ['call', 'snapshot']) {
    const seen = lines.filter((line) => line.kind === kind).flatMap((line) => line.changes).length;
    if (seen !== Number(values.runs)) throw new Error(`The ${kind} lines hold ${seen} of ${values.runs} changes`);
  }

  fire('PreToolUse', REMOVES, 'remove');
  rmSync(join(project, 'package-1'), { recursive: true });
  fire('PostToolUse', REMOVES, 'remove');
  const questions = Array.from({ length: Number(values.runs) }, () => runHook('ModWillRewind'));
  if (!questions[0].stdout.includes('package-1/')) throw new Error('The question does not name the removed folder');

  const node = median(times.node);
  const figure = (ms, bare = node) => `${ms.toFixed(0)} ms, ${(ms / bare).toFixed(2)}x`;
  return {
    'bare Node': `${node.toFixed(0)} ms`,
    'before a command that only reads': figure(median(times.beforePlainRead)),
    'before a less plain one': figure(median(times.beforeOtherRead)),
    '  budget before a read': figure(BUDGET_BEFORE_READING, NOMINAL_NODE_MS),
    'before one that writes a file': figure(median(times.beforeWriting)),
    'after one that changed nothing': figure(median(times.unchanged)),
    'after one that changed a file': figure(median(times.changed)),
    '  budget after a command': files in BUDGETS ? figure(BUDGETS[files], NOMINAL_NODE_MS) : '',
    'the question, with a tenth of the files removed': figure(median(questions.map(({ ms }) => ms))),
    'session start': `${start.toFixed(0)} ms`,
    'first snapshot (detached)': `${(first / 1000).toFixed(1)} s`,
  };
}

const rows = {};
for (const files of values.files.split(',')) {
  for (const [name, figure] of Object.entries(await measure(Number(files))))
    rows[name] = { ...rows[name], [`${files} files`]: figure };
}
console.log(`${cpus()[0].model}, Node ${process.version}, median of ${values.runs} runs`);
console.table(rows);
