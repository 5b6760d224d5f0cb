// What `--apply` and `--undo` share: ask, save copies, write, and say how to take it back.

import { basename } from 'node:path';
import { Failure, listing } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { warn } from '../../invocation/stderr.js';
import { isWithin } from '../../model/paths.js';
import { pathIn } from '../../output/names.js';
import { paste } from '../../output/paste.js';
import { count, plural } from '../../output/words.js';
import { snapshotAtRepair } from '../../recorder/catch-up.js';
import { expireReplacedCopies } from '../../recorder/clean-up/replaced.js';
import { writeRepair } from '../../recorder/repair.js';
import { type Origin, saveCopies, undoPlan } from '../../recovery/saved.js';
import { type FileEdit, outdated, type Skipped, writeAll } from '../../recovery/writer.js';
import { entryAt, isBehindLink } from '../../sources/project/disk.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';

export interface Applied {
  written: number;
  /** The folder that holds copies of what was replaced. */
  saved_in: string;
  undo: string;
  skipped: Skipped[];
}

export async function writeBack(context: Context, origin: Origin, edits: FileEdit[]): Promise<Applied> {
  const { project } = origin;
  const outside = edits.filter(({ path }) => !isWithin(project, path)).length;
  const inside = `${plural(edits.length - outside, 'file')} in ${project}`;
  if (!(await context.confirm(`Write ${inside}${outside > 0 ? `, and ${count(outside)} outside it` : ''}?`)))
    throw new Failure('Nothing was changed. Answer "y", or add --yes.');
  const changed = outdated(edits);
  if (changed.length > 0) {
    const names = listing(changed.map(({ path }) => pathIn(project, path)));
    throw new Failure(`Nothing was changed, because these files changed after the plan was made:${names}`);
  }
  const saved = saveCopies(context.places.data, origin, edits);
  const undo = paste`ccsleuth recover --undo ${basename(saved)}`;
  // Said first, so that it is on the screen even if the writing is cut short.
  warn(`Copies of what is replaced are in ${saved}\nTo undo: ${undo}`);
  const skipped = writeNoted(context, origin, edits);
  warn(`Wrote ${plural(edits.length - skipped.length, 'file')}.`);
  expireReplacedCopies(context.places.data);
  return { written: edits.length - skipped.length, saved_in: saved, undo, skipped };
}

/** With no edits it only notes that the files were found to be back. */
export function writeNoted({ places: { data, folders } }: Context, origin: Origin, edits: FileEdit[]): Skipped[] {
  const places = new RecorderPlaces(data);
  return writeRepair(places, origin, edits, (session) => snapshotAtRepair(places, folders[0] as string, session));
}

/** For `--to`. Nothing is replaced, so there is nothing to ask or to save. */
export function writeCopies(
  folder: string,
  edits: FileEdit[],
): { written: number; folder: string; skipped: Skipped[] } {
  const isTaken = ({ path }: FileEdit) => entryAt(path).kind !== 'absent' || isBehindLink(folder, path);
  const taken = new Set(edits.filter(isTaken));
  const differing = outdated([...taken].map((edit) => ({ ...edit, from: edit.to })));
  const fresh = edits.filter((edit) => !taken.has(edit));
  const failed = writeAll(fresh);
  warn(`Wrote ${plural(fresh.length - failed.length, 'file')} under ${folder}`);
  const skipped = [...differing.map(({ path }) => ({ path, why: 'something else is there already' })), ...failed];
  return { written: fresh.length - failed.length, folder, skipped };
}

export function failIfSkipped(project: string, skipped: Skipped[]): void {
  const lines = skipped.map(({ path, why }) => `${pathIn(project, path)}: ${why}`);
  if (skipped.length > 0) throw new Failure(`${plural(skipped.length, 'file')} could not be written:${listing(lines)}`);
}

export async function undo(context: Context, name: string): Promise<void> {
  const { origin, edits, skipped } = undoPlan(context.places.data, name);
  const { project } = origin;
  if (edits.length + skipped.length === 0) warn('Every file is already as it was before that run.');
  for (const { path, to } of edits) warn(`${to.content.exists ? 'put back' : 'remove'} ${pathIn(project, path)}`);
  const applied = edits.length > 0 ? await writeBack(context, origin, edits) : null;
  if (context.format === 'json') await context.print({ project, applied, skipped }, { page: () => [] });
  failIfSkipped(project, [...skipped, ...(applied?.skipped ?? [])]);
}
