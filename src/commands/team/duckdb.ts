// A folder of exports, on DuckDB.
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join } from 'node:path';
import type * as DuckDb from '@duckdb/node-api';
import { Failure } from '../../failure.js';
import { warn } from '../../invocation/stderr.js';
import { paste } from '../../output/paste.js';
import { OPTIONAL_PACKAGES } from '../../package.js';
import { filesOf, isExportedFile, LAYOUT } from '../export/layout.js';
import { type ExportTable, TABLES } from '../export/tables.js';
import { QueryResult } from '../sql/rows.js';
import { type Engine, READ_ONLY, sqlString } from './engine.js';
import { columnList, createViews, extraCopies } from './views.js';

const PACKAGE = '@duckdb/node-api';
/** Each thread needs memory of its own, so that more of them would not fit in the default limit. */
const MOST_THREADS = 8;
/** These are small and asked many times, and opening thousands of files costs more than reading their rows. */
const KEPT_IN_MEMORY = ['sessions', 'exports'];

/** `memory` is a size such as `1GB`, beyond which DuckDB works through temporary files. */
export async function openFolder(folder: string, memory: string): Promise<Engine> {
  const sources = sourcesIn(folder);
  const { DuckDBInstance, StatementType } = await loadDuckDb();
  const instance = await DuckDBInstance.create(':memory:', {
    memory_limit: memory,
    threads: String(Math.min(availableParallelism(), MOST_THREADS)),
    // It would otherwise fetch an extension from the network when a query names one of its functions.
    autoinstall_known_extensions: 'false',
    autoload_known_extensions: 'false',
    // It guesses a table's size from one file, and may then hold the larger side of a join in memory.
    disabled_optimizers: 'build_side_probe_side',
    preserve_insertion_order: 'false',
    // The operating system caches the files already.
    enable_external_file_cache: 'false',
  });
  const connection = await instance.connect();
  const scratch = mkdtempSync(join(tmpdir(), 'ccsleuth-team-'));
  const close = () => {
    connection.closeSync();
    instance.closeSync();
    rmSync(scratch, { recursive: true, force: true });
  };
  const setUp = [
    `SET temp_directory = ${sqlString(scratch)}`,
    ...sources,
    // A table rather than a view, so that it is worked out once.
    `CREATE TABLE extra_copies AS ${extraCopies((name) => name)}`,
    ...createViews((name) => name),
  ];
  try {
    for (const statement of setUp) await connection.run(statement);
  } catch (error) {
    close();
    throw explained(error, folder);
  }

  async function rowsOf(sql: string): Promise<QueryResult> {
    const statements = await connection.extractStatements(sql);
    if (statements.count !== 1) throw new Failure(READ_ONLY);
    const statement = await statements.prepare(0);
    if (statement.statementType !== StatementType.SELECT) throw new Failure(READ_ONLY);
    const stream = await statement.stream();
    const result = new QueryResult(stream.columnNames());
    for await (const rows of stream.yieldRowsJs()) for (const row of rows) result.add(row);
    return result;
  }

  return {
    name: 'duckdb',
    query: (sql) => rowsOf(sql).catch((error) => Promise.reject(explained(error, folder))),
    qualify: (name) => `main.${name}`,
    whenEmpty: noExports(folder),
    close,
  };
}

const noExports = (folder: string) =>
  `${folder} holds no finished export. Run this on each machine:\n  ${paste`ccsleuth export ${folder}`}`;

async function loadDuckDb(): Promise<typeof DuckDb> {
  try {
    return await import('@duckdb/node-api');
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    const cause =
      code === 'ERR_MODULE_NOT_FOUND' ? 'is installed separately, as it takes 94 MB' : `did not load (${message})`;
    throw new Failure(
      `To read a folder, team needs DuckDB, which ${cause}. Run:\n` +
        `  npm install --global "${PACKAGE}@${OPTIONAL_PACKAGES[PACKAGE]}"\n` +
        'Leave out --global if ccsleuth is installed in a project.',
    );
  }
}

/** The statements that declare each TABLE_files and TABLE_sizes. */
function sourcesIn(folder: string): string[] {
  try {
    const layouts = readdirSync(folder).filter((name) => /^v\d+$/.test(name));
    const others = layouts.filter((name) => name !== LAYOUT);
    if (others.length > 0)
      warn(
        `${folder} holds exports in layout ${others.join(', ')}, which are left out. Upgrade ccsleuth to read them.`,
      );
    if (!layouts.includes(LAYOUT)) throw new Failure(noExports(folder));
    return TABLES.flatMap((table) => declareTable(folder, table));
  } catch (error) {
    throw error instanceof Failure ? error : new Failure(`Cannot read the exports: ${(error as Error).message}`);
  }
}

function declareTable(folder: string, table: ExportTable): string[] {
  const files = filesOf(folder, table.name).filter(isExportedFile);
  if (files.length === 0) {
    const columns = Object.entries(table.columns).map(([name, { type }]) => `"${name}" ${type}`);
    return [
      `CREATE TABLE ${table.name}_files (${columns.join(', ')})`,
      `CREATE TABLE ${table.name}_sizes (path VARCHAR, bytes BIGINT)`,
    ];
  }
  // DuckDB takes each path for a glob.
  const paths = `[${files.map((path) => sqlString(path.replace(/[[*?]/g, '[$&]'))).join(', ')}]`;
  const kind = KEPT_IN_MEMORY.includes(table.name) ? 'TABLE' : 'VIEW';
  return [
    `CREATE ${kind} ${table.name}_files AS SELECT ${columnList(table)}
     FROM read_parquet(${paths}, hive_partitioning = true, hive_types = {'month': VARCHAR})`,
    `CREATE VIEW ${table.name}_sizes AS SELECT filename AS path, size AS bytes FROM read_blob(${paths})`,
  ];
}

function explained(error: unknown, folder: string): Failure {
  if (error instanceof Failure) return error;
  // After the first paragraph, DuckDB quotes the statement, which may list thousands of files.
  const [message = ''] = (error as Error).message.split('\n\n');
  if (message.startsWith('Out of Memory'))
    return new Failure('DuckDB ran out of memory. Give it more, as in --memory 4GB.');
  if (!message.includes(join(folder, LAYOUT))) return new Failure(`SQL error: ${message}`);
  return new Failure(
    `An exported file cannot be read: ${message}\n` +
      'If it is still being copied, try again. Otherwise delete it, or run `ccsleuth export` again on its machine.',
  );
}
