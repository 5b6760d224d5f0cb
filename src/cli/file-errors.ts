import { tmpdir } from 'node:os';
import { dirname, resolve } from 'node:path';
import { getSystemErrorMap } from 'node:util';
import { Failure } from '../failure.js';

/** Puts an error of the file system into words that name the file. Any other is returned as it is. */
export function explainFileError(error: unknown): unknown {
  const { errno, syscall, path, code } = (error ?? {}) as NodeJS.ErrnoException;
  if (errno === undefined || !syscall) return error;
  const reason = getSystemErrorMap().get(errno)?.[1] ?? code;
  if (path === undefined) return new Failure(`Cannot ${syscall} a file: ${reason}.`);
  if (syscall !== 'mkdtemp' || resolve(dirname(path)) !== resolve(tmpdir())) {
    return new Failure(`Cannot use ${path}: ${reason}.`);
  }
  const variable = process.platform === 'win32' ? 'TEMP' : 'TMPDIR';
  return new Failure(
    `Cannot use the folder for temporary files, ${tmpdir()}: ${reason}. Set ${variable} to one that you can write to.`,
  );
}
