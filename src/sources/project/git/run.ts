// Runs git's plumbing in someone's project. Nothing is written, fetched, or run on the repository's behalf.
import { spawnSync } from 'node:child_process';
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
const TIMEOUT_MS = 120_000;

function environment(): NodeJS.ProcessEnv {
  // An inherited GIT_DIR or GIT_INDEX_FILE would point at another repository.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_'));
  return { ...Object.fromEntries(inherited), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '', GIT_TERMINAL_PROMPT: '0' };
}

/** What git printed; null if it failed, or is not installed. Some commands exit with 1 to say "nothing found". */
export function git(folder: string, args: string[], input = ''): Buffer | null {
  const program = findProgram('git', [folder]);
  if (!program) return null;
  const { status, stdout } = spawnSync(program.file, ['-C', folder, ...SAFE_OPTIONS, ...args], {
    input,
    env: { ...environment(), PATH: program.PATH },
    maxBuffer: MOST_OUTPUT_BYTES,
    timeout: TIMEOUT_MS,
  });
  return status === 0 || status === 1 ? stdout : null;
}

/** The output, cut at each line end or NUL. */
export function gitList(folder: string, args: string[], separator: '\n' | '\0', input?: string): string[] {
  return git(folder, args, input)?.toString().split(separator).slice(0, -1) ?? [];
}
