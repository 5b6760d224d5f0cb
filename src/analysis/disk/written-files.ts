// Names the files of scripts, hooks and globs by when they were written. A file that was last written while one of
// those ran, and that no other call accounts for, is taken for its work.
import { groupBy } from '../../collections.js';
import type { Replayed } from '../derive/calls.js';
import type { RewindRow } from '../derive/rewinds.js';
import { type Places, scopeOf } from '../derive/scope.js';
import type { Session } from '../derive/session.js';
import { marksOf } from '../derive/session-facts.js';
import type { HookWork } from '../hooks/steps.js';
import { isClaudeSettings } from '../recorder/authors.js';
import type { Checkpoints } from '../rewind/checkpoints.js';
import type { Contents } from '../rewind/contents.js';
import { changesMode, isFirm, matters, type OutsideWrite, type Step } from '../rewind/history.js';
import { type DatedWrite, noticedWrites, overlaps, type Span, writesDuring } from './dated-writes.js';
import { isBrief, likeliestWriter, type Suspect, suspectsAmong } from './suspects.js';

export interface SessionWork {
  calls: Replayed[];
  hooks: HookWork[];
  /** The calls that went to another branch and back. */
  visits: Replayed[];
  places: Places;
  checkpoints: Checkpoints;
  contents: Contents;
}

/** Git ignores these, but nothing generates them. */
const PRIVATE_SETTINGS = /\/\.env[^/]*$|\.local\.\w+$/;

const spanOf = (since: string, until: string): Span => ({ since: Date.parse(since), until: Date.parse(until) });

/** Adds a step to its call for each file that a suspect wrote. Returns the writes that nothing in the session explains. */
export function nameWrittenFiles(session: Session, rewinds: RewindRow[], work: SessionWork): OutsideWrite[] {
  if (rewinds.length === 0) return [];
  const undone = rewinds.map((rewind) => spanOf(rewind.earliestTs, rewind.ts));
  const suspects = suspectsAmong(work.calls, work.hooks).filter((each) => undone.some((span) => overlaps(span, each)));
  const jobs = suspects.filter(({ step }) => step.runsUntil !== null);
  const explainer = new Explainer(work, suspects);
  const unexplained = [...noticedWrites(session), ...writesDuring(session, [...undone, ...jobs])].filter(
    (write) => !explainer.explain(write),
  );

  // What is written between the opening of the menu and the next prompt comes after the rewind.
  const menus = marksOf(session.facts, 'menu').map(Date.parse);
  const beforeRestore = undone.map(({ since, until }) => {
    const lastPrompt = session.conversation.promptBefore(new Date(until - 1).toISOString());
    const opened = menus.filter((ms) => ms >= Date.parse(lastPrompt?.ts ?? '') && ms < until);
    return { since, until: opened.length > 0 ? Math.max(...opened) : until };
  });
  return unexplained
    .filter((write) => beforeRestore.some(({ since, until }) => since <= write.since && write.since < until))
    .filter((write) => isWorthADoubt(write, work))
    .map(({ path, since }) => ({ path, at: new Date(since).toISOString() }));
}

function isWorthADoubt(write: DatedWrite, { places, checkpoints }: SessionWork): boolean {
  const { path } = write;
  // A restore writes tracked files itself, and Claude Code its settings.
  if (checkpoints.isTracked(path) || isClaudeSettings(path) || isProgramState(write)) return false;
  const scope = scopeOf(path, { kind: 'opaque', method: 'unknown', isFile: true }, places);
  return write.inGit !== 'same' && matters({ scope });
}

/** What git ignores is mostly a program's own state, such as a log or a test database. */
const isProgramState = ({ inGit, path }: DatedWrite) => inGit === 'ignored' && !PRIVATE_SETTINGS.test(path);

const discardsWork = ({ step, replayed }: Suspect) =>
  step.method === 'git' && replayed.activity.gitActs.some(({ act }) => act === 'reset-hard' || act === 'checkout');

class Explainer {
  private readonly stepsByPath: Map<string | null, Step[]>;
  /** When git wrote files only to put back what they had held. */
  private readonly putBack: Span[];

  constructor(
    private readonly work: SessionWork,
    private readonly suspects: Suspect[],
  ) {
    const steps = work.calls.flatMap((replayed) => replayed.steps);
    const onFiles = steps.filter((step) => step.target === 'file' && isFirm(step) && !changesMode(step));
    this.stepsByPath = groupBy(onFiles, (step) => step.path);
    const unstashing = work.calls.filter(({ activity }) => activity.changes.some(({ git }) => git === 'unstash'));
    this.putBack = [...work.visits, ...unstashing].map(({ call, at }) => spanOf(call.ts, at));
  }

  /** Whether the session accounts for the write. If a suspect does, its call gains a step. */
  explain(write: DatedWrite): boolean {
    const steps = this.stepsByPath.get(write.path) ?? [];
    if (steps.some((step) => step.runsUntil === null && overlaps(spanOf(step.ts, step.at), write))) return true;
    const suspect = this.writerOf(write, steps);
    if (!suspect) return this.putBack.some((span) => overlaps(span, write));

    suspect.distrust?.();
    const step = this.stepFor(suspect, write);
    suspect.replayed.steps.push(step);
    this.stepsByPath.set(write.path, [...steps, step]);
    // That was the job's last write to the file that it names.
    if (suspect.step.runsUntil !== null && suspect.step.path === write.path) suspect.step.runsUntil = step.at;
    return true;
  }

  private writerOf(write: DatedWrite, steps: Step[]): Suspect | undefined {
    if (this.work.checkpoints.hasBackupOf(write.path, write.digest)) return undefined;
    let atWork = this.suspects.filter((suspect) => overlaps(suspect, write));
    if (this.putBack.some((span) => overlaps(span, write))) atWork = atWork.filter(({ step }) => step.method !== 'git');
    // A generator often writes what was there already, but git discards only what differed.
    const wasChangedBefore = steps.some((step) => Date.parse(step.at) < write.since);
    if (write.inGit === 'same' && !wasChangedBefore) atWork = atWork.filter(discardsWork);
    if (isProgramState(write)) atWork = atWork.filter(({ step }) => step.path === write.path);
    return likeliestWriter(atWork, write.path);
  }

  private stepFor(suspect: Suspect, write: DatedWrite): Step {
    const { step } = suspect;
    const isSure = step.path === write.path || isBrief(suspect);
    const writtenAt = new Date(Math.max(suspect.since, Math.min(write.since, suspect.until))).toISOString();
    const isJob = step.runsUntil !== null;
    return {
      ...step,
      at: isJob && writtenAt > step.at ? writtenAt : step.at,
      runsUntil: isJob ? writtenAt : null,
      path: write.path,
      target: 'file',
      action: step.action === 'append' ? 'append' : 'write',
      scope: scopeOf(write.path, { ...step, isFile: true }, this.work.places),
      evidence: evidenceOf(write, isSure),
      seenBy: isSure ? write.seenBy : null,
      origin: null,
      contentBefore: this.work.contents.newContent(),
      contentAfter: this.work.contents.newContent(),
    };
  }
}

function evidenceOf({ seenBy }: DatedWrite, isSure: boolean): Step['evidence'] {
  if (!isSure) return 'possible';
  return seenBy ? 'observed' : 'inferred';
}
