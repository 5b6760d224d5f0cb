// What `--apply` and `--undo` share: ask, save copies, write, and say how to take it back.
import { basename } from 'node:path';
import { listing } from '../../archive/lookup.js';
import type { Context } from '../../cli/context.js';
import { warn } from '../../cli/stderr.js';
import { Failure } from '../../failure.js';
import { pathIn } from '../../output/names.js';
import { paste } from '../../output/paste.js';
import { plural } from '../../output/words.js';
import { type FileEdit, holds, type Skipped, writeAll } from './apply.js';
import { saveCopies, undoPlan } from './saved.js';

export interface Applied {
  written: number;
  /** The folder that holds copies of what was replaced. */
  saved_in: string;
  undo: string;
  skipped: Skipped[];
}

export async function writeBack(context: Context, project: string, edits: FileEdit[]): Promise<Applied> {
  if (!(await context.confirm(`Write ${plural(edits.length, 'file')} in ${project}?`)))
    throw new Failure('Nothing was changed. Answer "y", or add --yes.');
  const changed = edits.filter(({ path, from }) => !holds(project, path, from));
  if (changed.length > 0) {
    const names = listing(changed.map(({ path }) => pathIn(project, path)));
    throw new Failure(`Nothing was changed, because these files changed after the plan was made:${names}`);
  }
  const saved = saveCopies(context.places.data, project, edits);
  const undo = paste`ccsleuth recover --undo ${basename(saved)}`;
  // Said first, so that it is on the screen even if the writing is cut short.
  warn(`Copies of what is replaced are in ${saved}\nTo undo: ${undo}`);
  const skipped = writeAll(project, edits);
  warn(`Wrote ${plural(edits.length - skipped.length, 'file')}.`);
  return { written: edits.length - skipped.length, saved_in: saved, undo, skipped };
}

export function failIfSkipped(project: string, skipped: Skipped[]): void {
  const lines = skipped.map(({ path, why }) => `${pathIn(project, path)}: ${why}`);
  if (skipped.length > 0) throw new Failure(`${plural(skipped.length, 'file')} could not be written:${listing(lines)}`);
}

export async function undo(context: Context, name: string): Promise<void> {
  const { project, edits, skipped } = undoPlan(context.places.data, name);
  if (edits.length + skipped.length === 0) warn('Every file is already as it was before that run.');
  for (const { path, to } of edits) warn(`${to.content.exists ? 'put back' : 'remove'} ${pathIn(project, path)}`);
  const applied = edits.length > 0 ? await writeBack(context, project, edits) : null;
  if (context.format === 'json') await context.print({ project, applied, skipped }, { page: () => [] });
  failIfSkipped(project, [...skipped, ...(applied?.skipped ?? [])]);
}
