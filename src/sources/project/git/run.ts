// Runs git's plumbing in someone's project. Nothing is written, fetched, or run on the repository's behalf.
import { spawnSync } from 'node:child_process';
import { lstatSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { attempt } from '../../../attempt.js';
import { findProgram } from '../../files/programs.js';

const SAFE_OPTIONS = [
  '--no-pager',
  '--no-optional-locks',
  '--no-replace-objects',
  ...['-c', 'core.fsmonitor=false'],
  // A partial clone would fetch what it lacks, and an older git knows no GIT_NO_LAZY_FETCH.
  ...['-c', 'protocol.allow=never'],
];
const MOST_OUTPUT_BYTES = 2 ** 30;
const ANYONE_MAY_WRITE = 0o002;
const TIMEOUT_MS = 120_000;

function environment(): NodeJS.ProcessEnv {
  // An inherited GIT_DIR or GIT_INDEX_FILE would point at another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  return { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', GIT_TERMINAL_PROMPT: '0' };
}

/**
 * Git refuses another user's repository, because its config can name programs. None is run from here, so it can be read.
 * The exception is a `.git` that anyone could have put there, as in /tmp, since it would supply the files' contents.
 */
function ownerOptions(folder: string): string[] {
  const [around, own] = [attempt(() => statSync(folder)), attempt(() => lstatSync(join(folder, '.git')))];
  const isOpenToAll = around !== undefined && (around.mode & ANYONE_MAY_WRITE) > 0 && around.uid !== own?.uid;
  return isOpenToAll || dirname(folder) === folder ? [] : ['-c', 'safe.directory=*'];
}

function run(folder: string, args: string[], input: string) {
  const program = findProgram('git', [folder]);
  if (!program) return null;
  return spawnSync(program.file, ['-C', folder, ...SAFE_OPTIONS, ...ownerOptions(folder), ...args], {
    input,
    env: { ...environment(), PATH: program.PATH },
    maxBuffer: MOST_OUTPUT_BYTES,
    timeout: TIMEOUT_MS,
  });
}

/** Why git cannot open the repository, in its own words. Null if it can. */
export function gitComplaint(folder: string): string | null {
  const result = run(folder, ['rev-parse', '--git-dir'], '');
  if (!result) return 'git was not found on the PATH';
  if (result.status === 0) return null;
  const [first = '', ...rest] = String(result.stderr ?? result.error)
    .trim()
    .split('\n');
  // An unknown extension is named on the next line.
  return (first.endsWith(':') ? `${first} ${rest[0]?.trim()}` : first).replace(/^fatal: /, '');
}

/** What git printed; null if it failed, or is not installed. Some commands exit with 1 to say "nothing found". */
export function git(folder: string, args: string[], input = ''): Buffer | null {
  const result = run(folder, args, input);
  return result?.status === 0 || result?.status === 1 ? result.stdout : null;
}

/** The output, cut at each line end or NUL. */
export function gitList(folder: string, args: string[], separator: '\n' | '\0', input?: string): string[] {
  return git(folder, args, input)?.toString().split(separator).slice(0, -1) ?? [];
}
