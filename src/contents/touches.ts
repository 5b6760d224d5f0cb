// The changes of the history that bear on one file: its own, and those of a folder, a glob or unknown files that may
// have reached it. The second kind stay in doubt, unless replaying them explains the file.

import { compareText } from '../collections.js';
import { isFirm, isSeen } from '../history/changes.js';
import type { Change } from '../history/types.js';
import { isWithin } from '../model/paths.js';
import type { RecalledCall } from '../session/calls/recalled-call.js';
import type { ProjectRecords } from './project-records.js';
import { unnamedEditsOf } from './records/shell-call.js';
import { lastWrite } from './records/timing.js';

export interface Touch {
  change: Change;
  call: RecalledCall | null;
  isSure: boolean;
}

export class Touches {
  private readonly firstChosenUnnamed: Change | undefined;
  /** The changes whose effect on any file can be worked out although they name none, as with `xargs sed -i`. */
  private readonly unnamedEdits: { change: Change; folder: string }[];

  constructor(
    private readonly records: ProjectRecords,
    isChosen: (change: Change) => boolean,
  ) {
    this.firstChosenUnnamed = records.unnamed.find(isChosen);
    this.unnamedEdits = records.unnamed.flatMap((change) => {
      const call = records.callOf(change);
      return (call && unnamedEditsOf(call)?.map(({ folder }) => ({ change, folder }))) ?? [];
    });
  }

  /** In order. */
  of(path: string): Touch[] {
    const { history, project } = this.records.sources;
    // Where two records merely disagree, the solver finds that out for itself.
    const own = history.changesTo(path).filter((change) => change.target === 'file' && (change.by || isSeen(change)));
    const touches = own.flatMap((change) =>
      isFirm(change) || this.mayHaveReached(change, path) ? this.touch(change, isFirm(change)) : [],
    );
    const authors = new Set(own.map(({ by }) => by));
    const isOfNewAuthor = ({ by }: Change) => authors.size !== authors.add(by).size;

    const patterns = [
      ...history.changesAround(path),
      ...history.changesTo(path).filter(({ target }) => target !== 'file'),
    ];
    for (const change of patterns)
      if (this.mayHaveReached(change, path) && isOfNewAuthor(change))
        touches.push(this.touch(change, this.surelyRemoved(change, path)));
    // The file's old content has to come from before the first of the chosen calls that name no file.
    const first =
      touches.length > 0 && this.firstChosenUnnamed && isWithin(project, path) ? [this.firstChosenUnnamed] : [];
    const editing = this.unnamedEdits.filter(({ folder }) => isWithin(folder, path)).map(({ change }) => change);
    for (const change of [...first, ...editing])
      if (!this.wasLastWrittenBefore(change, path) && isOfNewAuthor(change)) touches.push(this.touch(change, false));
    return touches.sort((a, b) => compareText(a.change.at, b.change.at));
  }

  private touch(change: Change, isSure: boolean): Touch {
    return { change, call: this.records.callOf(change), isSure };
  }

  private wasLastWrittenBefore({ by, at }: Change, path: string): boolean {
    return lastWrite(this.records.sources.disk, path, by?.during.from ?? at, at) === 'earlier';
  }

  private mayHaveReached(change: Change, path: string): boolean {
    // A change of mode, or a move, leaves the file's time as it was.
    if (change.action === 'mode' || (change.origin !== null && change.target === 'file')) return true;
    if (this.wasLastWrittenBefore(change, path)) return false;
    const [call, git] = [this.records.callOf(change), this.records.sources.gitOf(path)];
    if (!call || !git) return true;
    const isTracked = git.entryBefore(path, call) !== null;
    if (isTracked && call.record?.diff && !call.isOpenEnded && !call.diffOf(path)) return false;
    if (change.method !== 'git' || change.kind !== 'tooling') return true;
    // `git clean` removes only what git does not track, and its other commands touch only what it does.
    return change.action === 'delete' ? !isTracked : isTracked || git.stashedBy(call, path).length > 0;
  }

  /** The history may not know of a file that was in a removed folder. */
  private surelyRemoved(change: Change, path: string): boolean {
    const { disk, gitOf } = this.records.sources;
    const call = this.records.callOf(change);
    if (!call?.changesTo(path).some((claim) => claim.action === 'delete' && claim.evidence !== 'possible'))
      return false;
    return (disk?.at(path).kind ?? 'absent') === 'absent' || Boolean(gitOf(path)?.entryBefore(path, call));
  }
}
