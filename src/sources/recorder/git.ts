// Runs git so that nothing of the user's has a say: no config, hooks, filters, monitor or inherited GIT_ variables.
import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';

export class GitFailed extends Error {}

interface Invocation {
  /** Without it, git finds the repository from `cwd`. */
  gitDir?: string;
  cwd?: string;
  input?: string | Buffer;
  /** Exit codes other than 0 that are an answer, not a failure. */
  allowed?: number[];
}

export const NO_GIT = 'git was not found on the PATH';

export function git(args: string[], { gitDir, cwd, input, allowed = [] }: Invocation = {}): Buffer {
  const { error, status, signal, stdout, stderr } = spawnSync('git', ['-c', 'core.fsmonitor=false', ...args], {
    cwd,
    input,
    maxBuffer: Infinity,
    windowsHide: true,
    env: {
      PATH: process.env.PATH,
      SYSTEMROOT: process.env.SYSTEMROOT,
      GIT_DIR: gitDir,
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: process.platform === 'win32' ? undefined : devNull,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_NO_LAZY_FETCH: '1',
    },
  });
  if ((error as NodeJS.ErrnoException | undefined)?.code === 'ENOENT') throw new GitFailed(NO_GIT);
  if (status === 0 || (status !== null && allowed.includes(status))) return stdout;
  const said = stderr?.toString().trim().split('\n')[0] || error?.message || `it ended with ${status ?? signal}`;
  throw new GitFailed(`git failed: ${said}`);
}

export const linesOf = (output: Buffer, separator = '\n'): string[] => output.toString().split(separator).slice(0, -1);
