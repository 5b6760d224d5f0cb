// The reflog is read as a file, because no plumbing command prints the times of its entries.
import { readFileSync } from 'node:fs';

export interface RefMove {
  /** Null for the first entry of a new repository or a clone. */
  from: string | null;
  to: string;
  /** Milliseconds since 1970. Git keeps whole seconds. */
  time: number;
  /** Such as "commit: Fix the login" or "reset: moving to HEAD~1". */
  message: string;
}

const ENTRY = /^([0-9a-f]{40,64}) ([0-9a-f]{40,64}) [^\t\n]*> (\d{1,11}) [+-]\d{4}(?:\t(.*))?$/gm;
const NO_COMMIT = /^0+$/;

/** Oldest first. Empty if the log is turned off or cannot be read. */
export function readReflog(path: string): RefMove[] {
  let log: string;
  try {
    log = readFileSync(path, 'utf8');
  } catch {
    return [];
  }
  return [...log.matchAll(ENTRY)]
    .map(([, from = '', to = '', seconds, message = '']) => ({
      from: NO_COMMIT.test(from) ? null : from,
      to,
      time: Number(seconds) * 1000,
      message,
    }))
    .filter((move) => !NO_COMMIT.test(move.to));
}
