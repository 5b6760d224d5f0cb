// A file's first backup is meant to be taken just before its first edit. Versions 2.0.64 to 2.1.22 often stamped it
// after the edit, and it then holds either the old text or the edited one.
import type { Backup, Claim, Names, Span } from '../../history/types.js';
import type { Prompted } from '../../model/prompted.js';
import { later } from '../../model/time/bounds.js';

export interface Edit extends Span {
  claim: Claim;
}

/** `edits` are the main thread's on the file, in order. `keptAt` is the first later checkpoint that took it over. */
export function datedByEdits(
  { at, names }: { at: string; names: Names | null },
  edits: Edit[],
  keptAt: Prompted | undefined,
): Pick<Backup, 'at' | 'mayBeFrom' | 'confirmedBy'> {
  const late = edits.filter(({ to }) => to <= at);
  const [first] = late;
  if (!first) return { at };
  const holds = (shown: Names | null | undefined) => names?.bytes !== undefined && names.bytes === shown?.text;
  const justBefore = later(first.to, -1);
  if (names ? holds(first.claim.before) : first.claim.before === null) return { at: justBefore };
  const holdsEditedText =
    late.some(({ claim }) => holds(claim.after)) || (names?.bytes !== undefined && first.claim.before === null);
  if (holdsEditedText) return { at };
  // A checkpoint keeps a backup only while the file equals it.
  const isUnchanged = keptAt && !edits.some(({ to }) => at < to && to <= keptAt.ts);
  return { at, mayBeFrom: justBefore, confirmedBy: isUnchanged ? keptAt.ts : undefined };
}
