// Runs git so that nothing of the user's has a say: no config, hooks, filters, monitor or inherited GIT_ variables.
import { spawnSync } from 'node:child_process';
import { devNull } from 'node:os';
import { dirname, resolve } from 'node:path';
import { findProgram } from '../files/programs.js';
import type { ProjectPlaces } from './places.js';

export class GitFailed extends Error {}

interface Invocation {
  /** The project whose stored contents git works on. Without it, git finds the repository from `cwd`. */
  project?: ProjectPlaces;
  cwd?: string;
  input?: string | Buffer;
  /** Exit codes other than 0 that are an answer, not a failure. */
  allowed?: number[];
  /** In milliseconds. */
  timeout?: number;
  /** Only for asking what a setting is, which runs nothing. */
  readsUsersConfig?: boolean;
}

export function git(args: string[], invocation: Invocation = {}): Buffer {
  const { project, cwd, input, allowed = [], timeout, readsUsersConfig } = invocation;
  const { HOME, USERPROFILE, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL } = process.env;
  const program = findProgram('git', [project?.root, cwd]);
  if (!program) throw new GitFailed('git was not found on the PATH');
  const { error, status, signal, stdout, stderr } = spawnSync(program.file, ['-c', 'core.fsmonitor=false', ...args], {
    // Git will not start in a folder that has been deleted, as the hook's may have been.
    cwd: cwd ?? dirname(program.file),
    input,
    timeout,
    maxBuffer: Infinity,
    windowsHide: true,
    env: {
      PATH: program.PATH,
      SYSTEMROOT: process.env.SYSTEMROOT,
      GIT_DIR: project && resolve(project.contents),
      GIT_CONFIG_NOSYSTEM: '1',
      GIT_CONFIG_GLOBAL: process.platform === 'win32' ? undefined : devNull,
      GIT_OPTIONAL_LOCKS: '0',
      GIT_NO_LAZY_FETCH: '1',
      ...(readsUsersConfig && { HOME, USERPROFILE, XDG_CONFIG_HOME, GIT_CONFIG_GLOBAL }),
    },
  });
  if (status === 0 || (status !== null && allowed.includes(status))) return stdout;
  const said = stderr?.toString().trim().split('\n')[0] || error?.message || `it ended with ${status ?? signal}`;
  throw new GitFailed(`git failed: ${said}`);
}

export const linesOf = (output: Buffer, separator = '\n'): string[] => output.toString().split(separator).slice(0, -1);
