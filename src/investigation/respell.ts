// Where case is ignored, each file is followed under one spelling, however the calls wrote it.
import { posix } from 'node:path';
import { folded, isWithin } from '../model/paths.js';
import type { SessionCall } from '../session/calls/calls.js';
import type { Speller } from '../sources/project/true-spelling.js';

/** Changes the paths in the calls' effects, and returns the function that it did so with. */
export function respell(calls: SessionCall[], spell: Speller): Speller {
  const claims = calls.flatMap(({ effects }) => effects.changes);
  // A rename that changes only the case is taken back as any other, so its old name is kept apart from its new one.
  const oldNames = claims.flatMap(({ path, movedTo }) =>
    path && movedTo && path !== movedTo && folded(path) === folded(movedTo) ? path : [],
  );
  const spelled = (path: string) => {
    const old = oldNames.find((name) => isWithin(name, path));
    if (old === undefined) return spell(path);
    const folder = posix.dirname(old);
    return posix.join(spell(folder), path.slice(folder.length));
  };
  for (const claim of claims) {
    for (const field of ['path', 'from', 'movedFrom', 'movedTo'] as const) {
      const path = claim[field];
      if (path) claim[field] = spelled(path);
    }
  }
  for (const { effects } of calls) {
    for (const read of effects.reads) read.path = spelled(read.path);
    effects.opened = effects.opened.map(spelled);
  }
  return spelled;
}
