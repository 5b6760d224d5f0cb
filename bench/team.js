// Measures `team` on DuckDB over simulated exports, and checks its totals against what was simulated.
// Usage: npx tsc && node bench/team.js FOLDER [--machines 2000] [--turns 50000000]
// The exports take minutes to write, so DuckDB writes them, and they are kept in FOLDER for the next run.
import { ok, strictEqual } from 'node:assert';
import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { DuckDBInstance } from '@duckdb/node-api';
import { range, sum } from 'd3-array';
import { fileName, monthFolder, UNDATED } from '../build/commands/export/layout.js';
import { toParquet } from '../build/commands/export/parquet.js';
import { TABLES } from '../build/commands/export/tables.js';
import { loadPrices } from '../build/prices/index.js';
import { MONTHS, simulateMonth } from './team-simulation.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { machines: { type: 'string', default: '2000' }, turns: { type: 'string', default: '50000000' } },
});
const machines = Number(values.machines);
const turns = Number(values.turns);
if (positionals.length !== 1 || !(machines >= 1 && turns >= machines)) {
  console.error('Usage: npx tsc && node bench/team.js FOLDER [--machines 2000] [--turns 50000000]');
  process.exit(2);
}
const folder = resolve(positionals[0], `${machines}-${turns}`);
const expectedFile = join(folder, 'expected.json');
/** One machine in so many also holds a copy of its neighbour's first month. */
const COPIES_EVERY = 50;

/** So many different months of work are simulated, and each machine repeats one of them under ids of its own. */
const KINDS = 10;
const TEAMS = 100;
const turnsInMonth = Math.ceil(turns / machines / MONTHS.length);

const tableNamed = (name) => TABLES.find((table) => table.name === name);
const ownerOf = (index) => ({ machine: `user${index}@host${index}`, export_id: index.toString(16).padStart(16, '0') });

const parquetOf = (name, rows) => toParquet(tableNamed(name), rows);

function pathFor(name, month, { machine, export_id }) {
  mkdirSync(monthFolder(folder, name, month), { recursive: true });
  return join(monthFolder(folder, name, month), fileName(machine, export_id));
}

/** The rows that machine `worker` made, as machine `holder` exports them. */
function rowsSql(name, monthIndex, worker, holder) {
  const { machine, export_id } = ownerOf(holder);
  const suffix = worker.toString(16).padStart(12, '0');
  const own = [`'${machine}' AS machine`, `'${export_id}' AS export_id`, `'${MONTHS[monthIndex]}' AS month`];
  own.push(`repository || ${worker % TEAMS} AS repository`);
  for (const id of ['session_id', 'prompt_id', 'turn_id'])
    if (id in tableNamed(name).columns) own.push(`${id} || '${suffix}' AS ${id}`);
  return `SELECT * REPLACE (${own.join(', ')}) FROM ${name}_${monthIndex}_${worker % KINDS}`;
}

/** As machines export it that have the list that the review uses. */
function withUsage(tables) {
  const { fingerprint } = loadPrices();
  return { ...tables, usage: tables.spend.map((row) => ({ ...row, price_list: fingerprint, hour_cache_usd: 0 })) };
}

async function writeExports() {
  mkdirSync(folder, { recursive: true });
  const duckdb = await (await DuckDBInstance.create(':memory:', { threads: '1' })).connect();
  const scratch = join(folder, 'scratch');
  const kinds = range(KINDS).map((kind) => MONTHS.map((month) => withUsage(simulateMonth(kind, month, turnsInMonth))));
  for (const [kind, months] of kinds.entries()) {
    for (const [monthIndex, tables] of months.entries()) {
      for (const [name, rows] of Object.entries(tables)) {
        writeFileSync(scratch, parquetOf(name, rows));
        await duckdb.run(`CREATE TABLE ${name}_${monthIndex}_${kind} AS FROM read_parquet($1)`, [scratch]);
      }
    }
  }

  const expected = Object.fromEntries(MONTHS.map((month) => [month, { turns: 0, cost_usd: 0 }]));
  for (const index of range(machines)) {
    const manifest = [];
    for (const [monthIndex, month] of MONTHS.entries()) {
      const tables = kinds[index % KINDS][monthIndex];
      expected[month].turns += sum(tables.spend, (row) => row.turns);
      expected[month].cost_usd += sum(tables.spend, (row) => row.cost_usd);
      const workers = index % COPIES_EVERY === 1 && monthIndex === 0 ? [index, index - 1] : [index];
      for (const name of Object.keys(tables)) {
        const rows = workers.map((worker) => rowsSql(name, monthIndex, worker, index)).join(' UNION ALL ');
        const path = pathFor(name, month, ownerOf(index));
        await duckdb.run(`COPY (${rows}) TO $1 (FORMAT parquet)`, [path]);
        manifest.push({
          ...ownerOf(index),
          exported_at: new Date().toISOString(),
          file_table: name,
          file_month: month,
          file_rows: sum(workers, (worker) => kinds[worker % KINDS][monthIndex][name].length),
          file_bytes: statSync(path).size,
          first_at: tables.spend[0].ts,
          last_at: tables.spend.at(-1).ts,
        });
      }
    }
    writeFileSync(pathFor('exports', UNDATED, ownerOf(index)), parquetOf('exports', manifest));
  }
  duckdb.closeSync();
  writeFileSync(expectedFile, JSON.stringify(expected));
}

if (!existsSync(expectedFile)) await writeExports();

const peakReporter = join(folder, 'peak.cjs');
writeFileSync(
  peakReporter,
  "process.on('exit', () => require('fs').writeSync(2, JSON.stringify(process.resourceUsage())))",
);
const main = fileURLToPath(new URL('../dist/main.js', import.meta.url));

function measure(...options) {
  const began = performance.now();
  const { status, stdout, stderr } = spawnSync(
    process.execPath,
    ['--require', peakReporter, main, 'team', folder, '--timezone', 'UTC', '--json', ...options],
    { env: { HOME: folder }, encoding: 'utf8', maxBuffer: 2 ** 30 },
  );
  const seconds = (performance.now() - began) / 1000;
  strictEqual(status, 0, stderr);
  const usage = JSON.parse(stderr);
  const figures = {
    'time, s': seconds.toFixed(1),
    'processor time, s': ((usage.userCPUTime + usage.systemCPUTime) / 1e6).toFixed(1),
    'peak memory, MB': Math.round(usage.maxRSS / 1000),
  };
  return { answer: JSON.parse(stdout), figures };
}

const review = measure('--month', MONTHS[1]);
const priceFile = join(folder, 'prices.json');
writeFileSync(priceFile, JSON.stringify({ models: { 'claude-opus-4-5': { output: 20 } } }));
const repriced = measure('--month', MONTHS[1], '--prices', priceFile);
strictEqual(repriced.answer.totals.turns, review.answer.totals.turns);
const scan = measure('--sql', 'SELECT month, count(*) AS turns, sum(cost_usd) AS cost_usd FROM turns GROUP BY 1');

const { totals, previous, rows } = review.answer;
const expected = JSON.parse(readFileSync(expectedFile, 'utf8'));
strictEqual(scan.answer.length, MONTHS.length);
for (const { month, turns, cost_usd } of [previous, totals, ...scan.answer]) {
  strictEqual(turns, expected[month].turns);
  ok(Math.abs(cost_usd - expected[month].cost_usd) < 0.01, `${month} cost ${cost_usd}`);
}
strictEqual(rows.filter((row) => !row.incomplete).length, machines);

const files = readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.parquet'));
console.table({
  processor: `${cpus()[0].model}, ${availableParallelism()} cores`,
  machines,
  turns: totals.turns + previous.turns,
  prompts: totals.prompts + previous.prompts,
  sessions: totals.sessions + previous.sessions,
  files: files.length,
  'size, MB': Math.round(sum(files, (name) => statSync(join(folder, name)).size) / 1e6),
});
console.table({
  'the review': review.figures,
  'with other prices': repriced.figures,
  '--sql over every turn': scan.figures,
});
