// A snapshot's backups equal the disk at that moment. Set against what the session had done, they show a restore.
import { groupBy, indexAt } from '../../collections.js';
import { type Backup, type Snapshot, sameContent } from './checkpoints.js';
import { ABSENT } from './contents.js';
import { between, changesMode, type History, isFirm, type Moment, matters, type Step } from './history.js';
import { holds, stepsKeptBy } from './kept-steps.js';

export type CodeRestored = 'yes' | 'no' | 'unknown';

/** What the session did from one snapshot to the next. */
export class WorkSinceSnapshot {
  private readonly previous: Snapshot | undefined;
  /** By file, and under null those that name no file. A backup shows no mode, so changes of mode are left out. */
  private readonly steps: Map<string | null, Step[]>;

  constructor(
    history: History,
    private readonly snapshot: Snapshot,
  ) {
    const { snapshots } = history.checkpoints;
    this.previous = snapshots[indexAt(snapshots, (each) => each.ts, snapshot.ts) - 1];
    const steps = between(history.steps, this.previous?.ts ?? '', snapshot.ts).filter((step) => !changesMode(step));
    this.steps = groupBy(steps, (step) => (step.target === 'file' ? step.path : null));
  }

  /** What the snapshot saw on disk. A backup that a later delta added is no part of that. */
  seen(path: string): Backup | undefined {
    const backup = this.snapshot.backups.get(path);
    return this.previous?.backups.has(path) ? backup : undefined;
  }

  lastStep(path: string): Step | undefined {
    return this.steps.get(path)?.at(-1);
  }

  /** Whether something with no named file, such as a script or git, may have had the last word on the path. */
  mayBeUnknownWork(path: string): boolean {
    const last = this.lastStep(path);
    const unknown = this.steps.get(null)?.findLast(matters);
    return (unknown !== undefined && unknown.at >= (last?.at ?? '')) || (last !== undefined && !isFirm(last));
  }

  /** Whether the session changed the path several times to a content that is not known, so maybe back again. */
  mayHaveUndoneItself(path: string): boolean {
    const steps = this.steps.get(path) ?? [];
    return steps.length > 1 && steps.at(-1)?.digestAfter === null;
  }

  /** How sure it is that the session itself left the path with other content than `backup`. */
  leftOtherThan(path: string, backup: Backup): 'sure' | 'likely' | 'no' {
    const steps = this.steps.get(path)?.filter(isFirm) ?? [];
    const last = steps.at(-1);
    const before = this.previous?.backups.get(path);
    if (!last) return before && sameContent(before, backup) === false ? 'sure' : 'no';
    // A `sed -i` that matches nothing leaves the file as it was.
    const certainty = steps.some((step) => step.evidence === 'observed') ? 'sure' : 'likely';
    if (last.action === 'delete') return backup.name === '' ? 'no' : certainty;
    if (backup.name === '') return last.contentAfter === ABSENT ? 'no' : certainty;
    if (last.digestAfter && backup.digest) return holds(backup, last.digestAfter) ? 'no' : 'sure';
    // Git may have put back any earlier version.
    if (!before || last.method === 'git' || last.origin) return 'no';
    if (sameContent(before, backup) === false) return 'likely';
    const { kept, inDoubt } = stepsKeptBy(steps, backup, this.snapshot.promptId);
    const isChanged = inDoubt === 0 && kept < steps.length && steps[kept]?.contentBefore !== last.contentAfter;
    return isChanged ? certainty : 'no';
  }
}

export interface Aftermath {
  /** The prompt of the snapshot that shows it. */
  snapshotId: string | undefined;
  codeRestored: CodeRestored;
  /** Paths seen to hold what the restore would set. */
  matching: Set<string>;
  /** Paths seen not to, with what they hold instead. */
  differing: Map<string, 'as-last-written' | 'otherwise'>;
}

export function aftermathOf(history: History, target: Moment, snapshot: Snapshot | undefined): Aftermath {
  const aftermath: Aftermath = {
    snapshotId: snapshot?.promptId,
    codeRestored: 'unknown',
    matching: new Set(),
    differing: new Map(),
  };
  if (!snapshot) return aftermath;
  const work = new WorkSinceSnapshot(history, snapshot);
  const signs = new Set<'sure' | 'likely' | 'no' | 'kept'>();
  for (const path of snapshot.backups.keys()) {
    const seen = work.seen(path);
    const wanted = history.checkpoints.backupFor(target.promptId, path, snapshot.ts);
    if (!seen || !wanted) continue;
    const isSame = sameContent(seen, wanted);
    const isAsLastWritten = holds(seen, work.lastStep(path)?.digestAfter ?? null);
    if (isSame) {
      aftermath.matching.add(path);
      const sign = work.leftOtherThan(path, wanted);
      signs.add(sign === 'sure' && work.mayBeUnknownWork(path) ? 'likely' : sign);
    } else if (isSame === false || isAsLastWritten) {
      aftermath.differing.set(path, isAsLastWritten ? 'as-last-written' : 'otherwise');
      // Without its backup, the file stays as it is whichever option was chosen.
      if (isSame === false) signs.add('kept');
    }
  }
  if (signs.has('sure')) aftermath.codeRestored = 'yes';
  else if (signs.has('kept')) aftermath.codeRestored = 'no';
  else if (signs.has('likely')) aftermath.codeRestored = 'yes';
  return aftermath;
}
