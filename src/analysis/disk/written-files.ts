// Names the files of scripts, hooks and globs by when they were written. A file that was last written while one of
// those ran, and that no other call accounts for, is taken for its work.
import { posix } from 'node:path';
import { groupBy } from '../../collections.js';
import type { Evidence } from '../../model/change.js';
import type { Replayed } from '../replay/calls.js';
import { assume } from '../replay/remarks.js';
import type { Places } from '../replay/scope.js';
import type { Checkpoints } from '../rewind/checkpoints.js';
import { changesMode, isFirm, type Step } from '../rewind/history.js';
import { type DatedWrite, isKeptByGit, isProgramState } from './dated-writes.js';
import { Removals } from './removals.js';
import { isBrief, overlaps, type Span, spanOf, spanOfCall } from './spans.js';
import type { StepMaker } from './step-maker.js';
import { likeliestWriter, type Suspect } from './suspects.js';

interface Known {
  calls: Replayed[];
  /** The calls that went to another branch and back. */
  visits: Replayed[];
  checkpoints: Checkpoints;
  places: Places;
}

const WRITTEN_BY_WHAT_RAN = 'a file that last changed while a command or a hook ran was changed by it';

const discardsWork = ({ step, replayed }: Suspect) =>
  step.method === 'git' && replayed.effects.gitActs.some(({ act }) => act === 'reset-hard' || act === 'checkout');

/** Adds a step to its call for each file that a suspect wrote. Returns the writes that the session does not explain. */
export function nameWrittenFiles(
  writes: DatedWrite[],
  suspects: Suspect[],
  known: Known,
  maker: StepMaker,
): DatedWrite[] {
  const explainer = new Explainer(writes, suspects, known, maker);
  return writes.filter((write) => !explainer.explain(write));
}

class Explainer {
  private readonly stepsByPath: Map<string | null, Step[]>;
  private readonly removals: Removals;
  /** When git wrote files only to put back what they had held. */
  private readonly putBack: Span[];
  /** A folder and a time at which a file in it was written, which can be why the folder has that time. */
  private readonly busyFolders: Set<string>;

  constructor(
    writes: DatedWrite[],
    private readonly suspects: Suspect[],
    private readonly known: Known,
    private readonly maker: StepMaker,
  ) {
    const steps = known.calls.flatMap(({ steps }) => steps.filter((step) => isFirm(step) && !changesMode(step)));
    this.stepsByPath = groupBy(
      steps.filter((step) => step.target === 'file'),
      (step) => step.path,
    );
    this.removals = new Removals(known.calls);
    const unstashing = known.calls.filter(({ effects }) => effects.changes.some(({ git }) => git === 'unstash'));
    this.putBack = [...known.visits, ...unstashing].map(spanOfCall);
    this.busyFolders = new Set(writes.filter(({ inGit }) => inGit !== 'gone').map(folderAndTimeOf));
  }

  explain(write: DatedWrite): boolean {
    const steps = this.stepsByPath.get(write.path) ?? [];
    if (write.inGit === 'gone' ? this.isKnownToBeGone(write) : this.isKnownWrite(write, steps)) return true;
    const suspect = this.writerOf(write, steps);
    if (!suspect) return this.mayBePutBack(write);

    const step = this.stepFor(suspect, write);
    if (isFirm(step)) suspect.distrust?.();
    if (step.evidence === 'inferred') assume(suspect.replayed, WRITTEN_BY_WHAT_RAN);
    suspect.replayed.steps.push(step);
    this.stepsByPath.set(write.path, [...steps, step]);
    // That was the job's last write to the file that it names.
    if (suspect.step.runsUntil !== null && suspect.step.path === write.path) suspect.step.runsUntil = step.at;
    return true;
  }

  private mayBePutBack(write: DatedWrite): boolean {
    return this.putBack.some((span) => overlaps(span, write));
  }

  private isKnownWrite(write: DatedWrite, steps: Step[]): boolean {
    // A restore writes files too, with what their backups hold.
    if (this.known.checkpoints.hasBackupOf(write.path, write.digest)) return true;
    const isBySession = (step: Step) => step.runsUntil === null && overlaps(spanOf(step.ts, step.at), write);
    return steps.some((step) => isBySession(step) && (step.scope !== 'generated' || write.inGit !== 'differs'));
  }

  private isKnownToBeGone({ path, until }: DatedWrite): boolean {
    return this.known.checkpoints.isTracked(path) || this.removals.timeOf(path) <= until;
  }

  private writerOf(write: DatedWrite, steps: Step[]): Suspect | undefined {
    let atWork = this.suspects.filter((suspect) => overlaps(suspect, write));
    if (write.inGit !== 'gone') atWork = atWork.filter(({ step }) => step.action !== 'delete');
    const wasChangedBefore = steps.some((step) => Date.parse(step.at) < write.since);
    if (this.mayBePutBack(write)) atWork = atWork.filter(({ step }) => step.method !== 'git');
    // In `git stash; npm test; git stash pop`, it is the pop that writes the files which the session had changed.
    if (this.mayBePutBack(write) && wasChangedBefore) atWork = atWork.filter(({ distrust }) => distrust === null);
    // A generator often writes what was there already, but git discards only what differed.
    if (write.inGit === 'same' && !wasChangedBefore) atWork = atWork.filter(discardsWork);
    if (isProgramState(write, this.known.places)) atWork = atWork.filter(({ step }) => step.path === write.path);
    return likeliestWriter(atWork, write.path);
  }

  private stepFor(suspect: Suspect, write: DatedWrite): Step {
    const { step } = suspect;
    const action = write.inGit === 'gone' ? 'delete' : step.action === 'append' ? 'append' : 'write';
    const evidence = this.evidenceFor(suspect, write);
    const named = this.maker.onFile(step, write.path, { action, isKeptByGit: isKeptByGit(write) });
    const found: Step = { ...named, evidence, seenBy: evidence === 'observed' ? write.seenBy : null };
    if (step.runsUntil === null) return found;
    const at = new Date(Math.max(Date.parse(step.at), Math.min(write.since, suspect.until))).toISOString();
    return { ...found, at, runsUntil: at };
  }

  private evidenceFor(suspect: Suspect, write: DatedWrite): Evidence {
    if (suspect.step.path !== write.path) {
      const isTrusted = suspect.distrust !== null;
      // The file may have been removed long before, and its folder written for another reason.
      const isDateInDoubt = write.inGit === 'gone' && (isTrusted || this.busyFolders.has(folderAndTimeOf(write)));
      // What a test run leaves in an ignored file is mostly its own state.
      const hasOtherCause = isTrusted && (write.inGit === 'ignored' || this.mayBePutBack(write));
      if (!isBrief(suspect) || isDateInDoubt || hasOtherCause) return 'possible';
    }
    return write.seenBy ? 'observed' : 'inferred';
  }
}

const folderAndTimeOf = ({ path, since }: DatedWrite) => `${Math.floor(since / 1000)} ${posix.dirname(path)}`;
