import { isUtf8 } from 'node:buffer';
import { lstatSync, readFileSync } from 'node:fs';
import type { State } from '../../analysis/recover/chain.js';
import { MAX_STRING } from '../../sources/files/limits.js';

/** Undefined for what a text patch cannot hold: a link, a folder, a binary or a huge file. */
export function textOnDisk(path: string): State {
  try {
    const stats = lstatSync(path, { throwIfNoEntry: false });
    if (!stats) return null;
    const bytes = stats.isFile() && stats.size < MAX_STRING ? readFileSync(path) : null;
    return bytes && isUtf8(bytes) && !bytes.includes(0) ? bytes.toString() : undefined;
  } catch {
    return undefined;
  }
}
