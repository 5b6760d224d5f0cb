// The patch that a plan gives.

import { gitPatch, hunksBetween, plainPatch } from '../contents/text/patch.js';
import { textOf } from '../model/content.js';
import { relativeTo } from '../sources/project/disk.js';
import type { Case } from './case.js';
import type { PlannedFile } from './plan.js';
import type { Rebuilt } from './take-back.js';

export function patchOf({ project, disk, workedOut }: Case, planned: PlannedFile[]): string {
  const repository = workedOut.records.git?.repository;
  const [plain, inGitsForm]: [string[], string[]] = [[], []];
  for (const { path, cause, rebuilt } of planned) {
    if (path === null || cause) continue;
    for (const edit of rebuilt?.edits ?? []) {
      // Where the project is not here, the top of its repository is not known, and only a plain diff does without.
      const asPlain = disk ? null : plainPatchOf(relativeTo(project, path), edit);
      if (asPlain !== null) plain.push(asPlain);
      else if ('from' in edit)
        inGitsForm.push(
          gitPatch(relativeTo(repository?.top ?? project, path), edit.from, edit.to, repository?.hash ?? 'sha1'),
        );
    }
  }
  // Git would read a plain diff as a part of an entry in its own form just before it.
  return plain.join('') + inGitsForm.join('');
}

/** Null if a plain diff cannot hold the edit. */
function plainPatchOf(name: string, edit: Rebuilt['edits'][number]): string | null {
  if ('hunks' in edit) return plainPatch(name, edit.hunks);
  const { from, to } = edit;
  const [old, fresh] = [from, to].map(({ content }) => (content.exists ? textOf(content) : ''));
  if (old == null || fresh == null || old === fresh || (to.content.exists && from.executable !== to.executable))
    return null;
  return plainPatch(name, hunksBetween(old, fresh), from.content.exists, to.content.exists);
}
