// Follows single files through copies and moves, also through those of a folder or a glob.
import { posix } from 'node:path';
import type { FileEffect } from '../../effects/effects.js';
import { baseOf, renamerOf } from '../../model/pattern.js';
import type { Call } from './call.js';
import type { IncidentRecords } from './incident-records.js';
import { PathIndex } from './path-index.js';

/** A copy or a move, of one file. */
export interface Transfer {
  call: Call;
  /** The command's write to the destination. */
  change: FileEffect;
  from: string;
  to: string;
  isMove: boolean;
}

const MOVES = /\b(?:mv|Move-Item|Rename-Item)\b/i;

const isGlob = ({ change, from }: Transfer) => change.target === 'pattern' && baseOf(from) !== from;

/** As in a loop that moves each `*.txt` to `*.md`. */
const renamesByGlob = (transfer: Transfer) =>
  isGlob(transfer) &&
  posix.basename(transfer.from) !== posix.basename(transfer.to) &&
  renamerOf(transfer.from, transfer.to) !== null;

export class Transfers {
  private readonly bySource: PathIndex<Transfer>;
  private readonly byDestination: PathIndex<Transfer>;

  constructor(private readonly records: IncidentRecords) {
    const all = records.sources.calls
      .filter(({ command, steps }) => command && (MOVES.test(command) || steps.some((step) => step.origin)))
      .filter(({ outcome }) => outcome !== 'not-run')
      .flatMap((call) => call.effects.changes.flatMap((change) => this.transferOf(call, change) ?? []));
    this.bySource = new PathIndex(all, ({ from, change }) => ({ path: from, target: change.target }));
    this.byDestination = new PathIndex(all, ({ to, change }) => ({ path: to, target: change.target }));
  }

  outOf(path: string): Transfer[] {
    return this.bySource.covering(path).flatMap((whole) => {
      const to = moved(path, whole, 'to');
      // The loop may have passed over some files.
      return renamesByGlob(whole) && !this.records.knownPaths.has(to) ? [] : { ...whole, from: path, to };
    });
  }

  into(path: string): Transfer[] {
    return this.byDestination.covering(path).flatMap((whole) => {
      const from = moved(path, whole, 'from');
      // `mv *.txt docs/` does not account for the files that were in docs before.
      return isGlob(whole) && !this.records.knownPaths.has(from) ? [] : { ...whole, from, to: path };
    });
  }

  private transferOf(call: Call, change: FileEffect): Transfer | null {
    const from = change.movedFrom ?? change.from;
    if (!from || !change.path || change.action !== 'write' || change.evidence === 'possible') return null;
    const transfer = { call, change, from, to: change.path, isMove: Boolean(change.movedFrom) };
    if (renamesByGlob(transfer)) return transfer;
    if (isGlob(transfer)) return posix.basename(from) === posix.basename(change.path) ? transfer : null;
    // The words of `mv old new` do not say whether `new` was a folder already.
    const inside = posix.join(change.path, posix.basename(from));
    const wentInside = ['file', 'folder'].includes(this.records.sources.disk?.at(inside).kind ?? '');
    return wentInside ? { ...transfer, to: inside } : transfer;
  }
}

/** The same file's path at the other end. */
function moved(path: string, whole: Transfer, end: 'from' | 'to'): string {
  const [here, there] = [end === 'to' ? whole.from : whole.to, whole[end]];
  const rename = renamesByGlob(whole) ? renamerOf(here, there) : null;
  if (rename) return rename(path);
  const rootOf = (side: string) => (isGlob(whole) ? baseOf(side) : side);
  return rootOf(there) + path.slice(rootOf(here).length);
}
