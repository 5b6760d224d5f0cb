// What the files should hold once a rewind has been put right, worked out from the disk alone.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { isDeepStrictEqual as same } from 'node:util';

/**
 * A three-way merge of what a file held: `ours`, with the change from `base` to `theirs` made to it.
 * Undefined stands for no file, and null for a conflict.
 */
export function merge(ours, base, theirs) {
  if (same(theirs, base) || same(theirs, ours)) return ours;
  if (same(base, ours)) return theirs;
  const sides = [theirs, base, ours];
  if (sides.some((side) => side?.text === undefined)) return null;
  const files = sides.map((_, index) => `/tmp/side${index}`);
  for (const [index, file] of files.entries()) fs.writeFileSync(file, sides[index].text);
  const merged = spawnSync('git', ['merge-file', '-p', ...files], { encoding: 'utf8' });
  return merged.status === 0 ? { ...ours, text: merged.stdout } : null;
}

/**
 * The files at the target prompt, plus what the user or another session did before the rewind.
 * Where that builds on undone work, the file must stay as it is.
 */
export function wantedAfterRewind({ at_prompt, after_rewind, others }) {
  const tree = { ...at_prompt };
  for (const { file, before, after } of others) {
    const merged = merge(tree[file], before, after);
    tree[file] = merged === null ? after_rewind[file] : merged;
  }
  return tree;
}
