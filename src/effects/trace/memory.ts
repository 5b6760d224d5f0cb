// What a session has written so far, so that a script can be analysed when it is run later.

import { isWithin } from '../../model/paths.js';
import type { FileEffect } from './effects.js';

const MAX_TEXT_LENGTH = 1 << 17;
const MAX_FILES = 1000;
const MAX_TOTAL_LENGTH = 1 << 23;

type Files = Map<string, string | null>;

/** Updates `earlier` with the changes of one call. */
export function remember(earlier: Files, changes: FileEffect[]): void {
  // A move is reported as a write and then a delete, so its source is still there to be looked up.
  for (const change of changes) {
    if (change.path === null) continue;
    if (change.target === 'file') rememberFile(earlier, change.path, change);
    else for (const path of [...earlier.keys()].filter(coveredBy(change.path))) earlier.set(path, null);
  }
  if (changes.length > 0) forgetOldest(earlier);
}

/** Errs towards a match: everything under the part of a pattern that has no wildcard. */
export function coveredBy(pattern: string): (path: string) => boolean {
  const wildcard = pattern.search(/[*?[]/);
  if (wildcard < 0) return (path) => isWithin(pattern, path);
  return (path) => path.startsWith(pattern.slice(0, wildcard));
}

function rememberFile(earlier: Files, path: string, { kind, action, evidence, from, text }: FileEffect): void {
  const carried = from === undefined ? undefined : earlier.get(from);
  const wasKnown = earlier.delete(path);
  if (action === 'delete' && evidence === 'inferred') return;
  if (kind !== 'edit' && carried === undefined && !wasKnown) return;
  const content = evidence === 'inferred' ? (text ?? carried ?? null) : null;
  earlier.set(path, content !== null && content.length <= MAX_TEXT_LENGTH ? content : null);
}

function forgetOldest(earlier: Files): void {
  let length = 0;
  for (const text of earlier.values()) length += text?.length ?? 0;
  for (const [path, text] of earlier) {
    if (earlier.size <= MAX_FILES && length <= MAX_TOTAL_LENGTH) return;
    earlier.delete(path);
    length -= text?.length ?? 0;
  }
}
