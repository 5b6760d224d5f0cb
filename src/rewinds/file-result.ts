// What a restore does to one path. It keeps the changes that the backup holds, and wipes out the rest, whoever made them.
import { isWorkOf } from '../history/activities.js';
import { isFirm, isLinkState, isSeen, isSurelyBy, matters } from '../history/changes.js';
import type { History } from '../history/history.js';
import type { Activity, Backup, Change } from '../history/types.js';
import type { Target } from '../model/change.js';
import type { Restore } from './restore.js';

/** Worst first. */
export const OUTCOMES = ['left-behind', 'partly-restored', 'overwritten', 'maybe-left-behind', 'restored'] as const;
export type FileOutcome = (typeof OUTCOMES)[number];

/** Why a restore does not undo a change. */
export type NoBackupReason =
  'bash' | 'subagent' | 'user-command' | 'hook' | 'before-backup' | 'late-backup' | 'checkpoints-off';

export type Reason =
  | NoBackupReason
  | 'possible-change'
  | 'background'
  | 'earlier-prompt'
  | 'backup-missing'
  | 'link'
  | 'other-session'
  | 'changed-outside'
  | 'side-by-side';

export interface FileResult {
  path: string | null;
  target: Target;
  outcome: FileOutcome;
  reason: Reason | null;
  /** The change that best explains the outcome. */
  change: Change;
}

/** Claude Code writes these itself, for example for /config. */
const CLAUDE_SETTINGS = /\/\.claude[^/]*\/settings(?:\.local)?\.json$/;

export const rankOf = ({ outcome }: FileResult): number => OUTCOMES.indexOf(outcome);

export function resultFor(change: Change, outcome: FileOutcome, reason: Reason | null): FileResult {
  return { path: change.path, target: change.target, outcome, reason, change };
}

export function noBackupReasonOf({ actor }: Change, backup: Backup | null): NoBackupReason {
  if (actor === 'user') return 'user-command';
  if (actor === 'edit-tool') return backup ? 'late-backup' : 'checkpoints-off';
  if (backup || actor === 'restore' || actor === null) return 'before-backup';
  return actor === 'worktree-agent' ? 'subagent' : actor;
}

/** Whether nothing says if the backup holds the change, for a restore that is made after the time. */
export const mayPrecede = ({ mayBeFrom, confirmedBy }: Backup, change: Change, time: string): boolean =>
  mayBeFrom !== undefined && change.at > mayBeFrom && !(confirmedBy !== undefined && confirmedBy < time);

export class PathJudge {
  private readonly isOwn = (by: Activity) => isWorkOf(this.restore.session, this.restore.target.ts, by);
  /** When the first command ran that may have left a process behind. */
  private unknownSince: string | null | undefined;

  constructor(
    private readonly history: History,
    private readonly restore: Restore,
  ) {}

  /** `changes` are the path's, in order. Null when it ends as it began with no help from the restore. */
  resultOf(changes: Change[], backup: Backup | null, isLinked = false): FileResult | null {
    const { found, codeRestored } = this.restore;
    const seen = found.get(changes[0]?.path as string);
    const whySkipped = backup?.isMissing && !isLinked ? 'backup-missing' : 'link';
    // Claude Code skips a path that has become a link or whose backup is gone, and records nothing of it.
    if (backup && codeRestored === 'yes' && (seen === 'as-it-was' || (seen === 'otherwise' && isLinked))) {
      const result = this.resultOf(changes, null);
      return result?.outcome === 'left-behind' ? { ...result, reason: whySkipped } : result;
    }
    const wiped = backup ? changes.filter(({ at }) => at > backup.at) : [];
    const kept = changes.slice(0, changes.length - wiped.length);
    const undone =
      wiped.findLast((change) => this.isOwnWork(change) && isFirm(change)) ??
      wiped.findLast((change) => this.isOwnWork(change));
    const results = [
      ...this.history
        .lasting(kept)
        .map((change) => this.whenKept(change, backup, undone !== undefined && isFirm(undone))),
      ...this.history.lasting(wiped).map((change) => this.whenWiped(change)),
    ].filter((result) => result !== null);
    // Of equal outcomes, the last change's stands.
    if (results.length > 0)
      return results.reduce((worst, result) => (rankOf(result) <= rankOf(worst) ? result : worst));
    if (!undone) return null;
    // A file that differs for no known reason may have been edited by hand just after the restore.
    const maySkip =
      backup?.isMissing || isLinked || isLinkState(changes.at(-1)?.after) || (codeRestored === 'yes' && seen);
    return maySkip && seen !== 'restored'
      ? resultFor(undone, 'maybe-left-behind', whySkipped)
      : resultFor(undone, 'restored', null);
  }

  private isOwnWork(change: Change): boolean {
    return change.by !== null && this.isOwn(change.by) && change.actor !== 'restore' && matters(change);
  }

  private whenKept(change: Change, backup: Backup | null, isPartly: boolean): FileResult | null {
    const maybe = (reason: Reason) => resultFor(change, 'maybe-left-behind', reason);
    if (!matters(change)) return null;
    if (!change.by) return this.mayBeOwn(change) ? maybe('changed-outside') : null;
    // What another session changed, and the restore leaves alone, is that session's own affair.
    if (![change.by, ...change.rivals].some(this.isOwn)) return null;
    if (!isSurelyBy(change, this.isOwn)) return maybe('side-by-side');
    if (backup && mayPrecede(backup, change, this.restore.during.from)) return maybe('late-backup');
    if (!isFirm(change)) return maybe(change.actor === 'hook' ? 'hook' : 'possible-change');
    return resultFor(change, isPartly ? 'partly-restored' : 'left-behind', noBackupReasonOf(change, backup));
  }

  private whenWiped(change: Change): FileResult | null {
    const { by, rivals, mayBeAsLateAs } = change;
    const lost = (isSure: boolean, reason: Reason) =>
      resultFor(change, isSure ? 'overwritten' : 'maybe-left-behind', reason);
    // Where two records merely disagree, the work that may explain it is judged by itself.
    if (!by) return isSeen(change) || rivals.length === 0 ? lost(isFirm(change), 'changed-outside') : null;
    if (by.kind === 'restore') return by.repairs && !this.isOwn(by) ? lost(true, 'changed-outside') : null;
    if (!this.isOwn(by)) return lost(isFirm(change) && !rivals.some(this.isOwn), 'other-session');
    if (!isSurelyBy(change, this.isOwn)) return lost(false, 'side-by-side');
    // A restore stops no job, so one that is still running can write the file again.
    return mayBeAsLateAs !== null && mayBeAsLateAs >= this.restore.during.to ? lost(false, 'background') : null;
  }

  /** A change between prompts is the user's, unless a script may have left a process running. */
  private mayBeOwn(change: Change): boolean {
    const isIgnored = change.because.some((each) => each.says === 'written' && each.isKept === false);
    if (!isSeen(change) || isIgnored || CLAUDE_SETTINGS.test(change.path ?? '')) return false;
    const { history, restore } = this;
    this.unknownSince ??=
      history.activities
        .runningIn({ from: restore.target.ts, to: restore.during.to })
        .find(
          (each) =>
            each.kind === 'call' &&
            this.isOwn(each) &&
            history.activities.claimsOf(each).some(({ claim }) => claim.path === null && claim.kind === 'opaque'),
        )?.during.from ?? null;
    return (
      history.wasAtWork(restore.session, change.at) || (this.unknownSince !== null && this.unknownSince < change.at)
    );
  }
}
