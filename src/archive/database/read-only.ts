// A database that cannot be written, as on a backup disk, is read through a temporary copy. SQLite needs side files
// even to read, and one from an earlier release must be upgraded before it can answer.
import {
  accessSync,
  chmodSync,
  constants,
  copyFileSync,
  existsSync,
  mkdtempSync,
  realpathSync,
  rmSync,
  statSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { Failure } from '../../failure.js';

/** After a crash, the last changes are in one of the side files. */
const ENDINGS = ['', '-wal', '-journal'];

export function isReadOnly(path: string): boolean {
  if (!existsSync(path)) return false;
  try {
    for (const place of [path, dirname(realpathSync(path))]) accessSync(place, constants.W_OK);
    return false;
  } catch {
    return true;
  }
}

export function temporaryCopy(path: string): { path: string; remove(): void } {
  const original = realpathSync(path);
  const writeTimes = () =>
    ENDINGS.map((ending) => statSync(original + ending, { throwIfNoEntry: false })?.mtimeMs).join();
  const folder = mkdtempSync(join(tmpdir(), 'ccsleuth-copy-'));
  const copy = join(folder, basename(original));
  const remove = () => rmSync(folder, { recursive: true, force: true });
  try {
    const before = writeTimes();
    for (const ending of ENDINGS.filter((each) => existsSync(original + each))) {
      copyFileSync(original + ending, copy + ending);
      chmodSync(copy + ending, 0o600);
    }
    if (writeTimes() !== before) throw new Error('another program is writing to it');
  } catch (error) {
    remove();
    throw new Failure(`${path} is read-only, and a temporary copy could not be made: ${(error as Error).message}.`);
  }
  return { path: copy, remove };
}
