// Changes to a file where it stands, which both programs and Python's libraries make.
import { posix } from 'node:path';
import type { Call } from '../shell/call.js';
import { UNKNOWN } from '../trace/text.js';

const SQL_THAT_WRITES =
  /\b(?:insert|update|delete|create|drop|alter|replace|vacuum|copy)\s|^\s*\.(?:import|read|restore)/im;

/** Rewrites `files`, first copying each to a backup when there is a suffix. A `*` in that stands for the file's name. */
export function editInPlace(call: Call, files: string[], method: string, suffix = '', script = UNKNOWN): void {
  const options = call.args.filter((word) => word.startsWith('-') && word !== '-e' && word !== script);
  for (const file of files) {
    if (call.couldNotOpen(file)) continue;
    if (suffix !== '') {
      const backup = suffix.includes('*')
        ? `${posix.dirname(file)}/${suffix.replaceAll('*', posix.basename(file))}`
        : file + suffix;
      call.change(backup, { kind: 'file-op', method, creates: true, from: call.shell.resolve(file) });
    }
    call.change(file, { method, inPlace: { script, options } });
  }
}

export function runSql(call: Call, database: string, sql: string): void {
  const isUnknown = sql.startsWith(UNKNOWN);
  if (isUnknown || SQL_THAT_WRITES.test(sql)) call.change(database, { kind: 'tooling', isPossible: isUnknown });
}
