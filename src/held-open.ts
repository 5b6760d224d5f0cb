// Windows refuses to replace or remove a file that another program has open, and so do its network drives on any
// system. A virus scanner or a sync tool lets go within moments, so the change is tried a few more times.
import { Failure } from './failure.js';

const REFUSALS = process.platform === 'win32' ? ['EBUSY', 'EPERM', 'EACCES'] : ['EBUSY'];
const WAITS_MS = [10, 20, 40, 80, 160, 320];
/** After so many files were waited for in vain, the rest get one try, so that a whole locked folder takes no longer. */
const MOST_WAITS_IN_VAIN = 3;

let waitsInVain = 0;

export class HeldOpen extends Failure {
  static readonly REASON = 'another program has it open, or it is read-only. Close it there, and run this again.';

  constructor(path: string) {
    super(`Cannot change ${path}: ${HeldOpen.REASON}`);
  }
}

/** `change` replaces or removes the file at `path`. */
export function whenReleased(path: string, change: () => void): void {
  for (const wait of [0, ...(waitsInVain < MOST_WAITS_IN_VAIN ? WAITS_MS : [])]) {
    if (wait > 0) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    try {
      change();
      return;
    } catch (error) {
      if (!REFUSALS.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
  waitsInVain++;
  throw new HeldOpen(path);
}
