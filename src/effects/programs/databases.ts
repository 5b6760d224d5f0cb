import { runSql } from '../files/rewrites.js';
import type { Program, Programs } from '../shell/call.js';
import { each } from '../shell/tables.js';
import { tool } from './tools.js';

const SQL_SIDE_EFFECT = /^\s*\.(?:output|once|backup|save|shell|system)\s/m;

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
