// A snapshot's backups equal the disk at that moment. Set against what the session had done, they show a restore.
import { groupBy } from '../../collections.js';
import { type Backup, type Snapshot, sameContent } from './checkpoints.js';
import { ABSENT } from './contents.js';
import { coverageOf, holds } from './coverage.js';
import { type History, indexAt, isFirm, type Moment, matters, type Step, stepsBetween } from './history.js';

export type CodeRestored = 'yes' | 'no' | 'unknown';

/** The stretch from one snapshot to the next. */
export class Stretch {
  private readonly previous: Snapshot | undefined;
  private readonly steps: Map<string | null, Step[]>;

  constructor(
    history: History,
    private readonly snapshot: Snapshot,
  ) {
    const { snapshots } = history.checkpoints;
    this.previous = snapshots[indexAt(snapshots, (each) => each.ts, snapshot.ts) - 1];
    const steps = stepsBetween(history, this.previous?.ts ?? '', snapshot.ts);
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
  isBlurred(path: string): boolean {
    const last = this.lastStep(path);
    const blur = this.steps.get(null)?.findLast(matters);
    return (blur !== undefined && blur.at >= (last?.at ?? '')) || (last !== undefined && !isFirm(last));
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
    const { kept, inDoubt } = coverageOf(steps, backup);
    const changed = inDoubt === 0 && kept < steps.length && steps[kept]?.contentBefore !== last.contentAfter;
    return changed ? certainty : 'no';
  }
}

export interface Aftermath {
  codeRestored: CodeRestored;
  /** Paths seen to hold what the restore would set. */
  matching: Set<string>;
  /** Paths seen not to; true if they still hold what the session wrote last. */
  differing: Map<string, boolean>;
}

export function aftermathOf(history: History, target: Moment, snapshot: Snapshot | undefined): Aftermath {
  const aftermath: Aftermath = { codeRestored: 'unknown', matching: new Set(), differing: new Map() };
  if (!snapshot) return aftermath;
  const stretch = new Stretch(history, snapshot);
  const signs = new Set<string>();
  for (const path of snapshot.backups.keys()) {
    const seen = stretch.seen(path);
    const wanted = history.checkpoints.backupFor(target.promptId, path, snapshot.ts);
    if (!seen || !wanted) continue;
    const same = sameContent(seen, wanted);
    const unchanged = holds(seen, stretch.lastStep(path)?.digestAfter ?? null);
    if (same) {
      aftermath.matching.add(path);
      const sign = stretch.leftOtherThan(path, wanted);
      signs.add(sign === 'sure' && stretch.isBlurred(path) ? 'likely' : sign);
    } else if (same === false || unchanged) {
      aftermath.differing.set(path, unchanged);
      // Without its backup, the file stays as it is whichever option was chosen.
      if (same === false) signs.add('kept');
    }
  }
  if (signs.has('sure')) aftermath.codeRestored = 'yes';
  else if (signs.has('kept')) aftermath.codeRestored = 'no';
  else if (signs.has('likely')) aftermath.codeRestored = 'yes';
  return aftermath;
}
