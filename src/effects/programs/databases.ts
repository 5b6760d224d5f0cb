import type { Call, Program, Programs } from '../call.js';
import { each } from '../tables.js';
import { UNKNOWN } from '../text.js';
import { tool } from './tools.js';

const SQL_THAT_WRITES =
  /\b(?:insert|update|delete|create|drop|alter|replace|vacuum|copy)\s|^\s*\.(?:import|read|restore)/im;
const SQL_SIDE_EFFECT = /^\s*\.(?:output|once|backup|save|shell|system)\s/m;

export function runSql(call: Call, database: string, sql: string): void {
  const isUnknown = sql.startsWith(UNKNOWN);
  if (isUnknown || SQL_THAT_WRITES.test(sql)) call.change(database, { kind: 'tooling', isPossible: isUnknown });
}

const sqlite: Program = (call) => {
  const options = call.options({ valued: ['-cmd', '-c', '-separator', '-init', '-nullvalue'], wholeWords: true });
  const [database = ':memory:', ...given] = options.operands;
  const statements = [...options.values('-c'), ...given];
  const sql = statements.length > 0 ? statements.join('\n') : call.content();
  if (SQL_SIDE_EFFECT.test(sql)) call.opaque();
  if (database !== ':memory:' && !options.has('-readonly')) runSql(call, database, sql);
};

export const databases: Programs = {
  ...each(['sqlite3', 'duckdb'], sqlite),
  psql: tool({ report: ['-o', '--output'], valued: ['-c', '-d', '-U', '-h', '-p', '-f'] }),
  pg_dump: tool({ report: ['-f', '--file'], valued: ['-d', '-U', '-h', '-p', '-t', '-F'] }),
};
