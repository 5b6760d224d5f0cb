// What a rewind did to the files. No record says so, but the files as they were seen next often show it.

import type { History } from '../history/history.js';
import type { Activity, Backups, Claim, Span, Testimony } from '../history/types.js';
import type { Prompted } from '../model/prompted.js';
import { END_OF_TIME, later } from '../model/time/bounds.js';
import { isBareEdit, isUnclaimed } from './code-restore.js';

export type CodeRestored = 'yes' | 'no' | 'unknown';

/** A rewind, as it was found. */
export interface Rewind {
  id: string;
  session: string;
  target: Prompted;
  /** Where the files fit several prompts, the first of them; else the target again. */
  earliest: Prompted;
  /** It happened at some time in this span, in which the session did nothing else. */
  during: Span;
  /** The checkpoint after it, with the files that it shows. */
  shown?: { at: string; paths: Set<string> };
  /** The files that are known to have been put back, if it was found by them or the recorder says so. */
  restored: string[];
}

export interface Restore extends Rewind {
  codeRestored: CodeRestored;
  /** What was seen of each tracked file afterwards, where anything was. */
  found: Map<string, 'restored' | 'as-it-was' | 'otherwise'>;
  backups: Backups;
}

/** A code restore that is made now. */
export function restoreNow(session: string, target: Prompted, backups: Backups): Restore {
  const during = { from: END_OF_TIME, to: END_OF_TIME };
  const rewind = { id: '', session, target, earliest: target, during, restored: [] };
  return { ...rewind, codeRestored: 'unknown', found: new Map(), backups };
}

/** `history` must not know of the rewind yet, so that its changes are among those that nothing explains. */
export function restoreOf(rewind: Rewind, history: History, known: Backups): Restore {
  const { target, during, shown, restored } = rewind;
  const backups = withFilesSeenRestored(known, rewind, history);
  const found: Restore['found'] = new Map();
  const signs = new Set<'sure' | 'likely' | 'kept'>(restored.length > 0 ? ['sure'] : []);
  for (const path of backups.tracked(during.to)) {
    const backup = backups.backupFor(target, path, during.to);
    const sawAll = history.coverage.sawAll(path, during);
    const seenAt = sawAll || !shown ? during.to : shown.at;
    const changes = history.changesTo(path).filter(({ at }) => at <= seenAt);
    const jump = changes.find((change) => change.at >= during.from && isUnclaimed(change));
    const last = changes.findLast((change) => change.at < during.from || !isUnclaimed(change));
    if (!backup || !(sawAll || jump || shown?.paths.has(path)) || (last && last.at > during.to)) continue;

    const now = history.stateAt(path, seenAt);
    const isSame = history.isSame(now, history.stateAt(path, backup.at));
    if (isSame) {
      found.set(path, 'restored');
      if (jump && history.isSame(jump.before, now) === false) signs.add(jump.rivals.length > 0 ? 'likely' : 'sure');
      else if (last && last.at > backup.at && isBareEdit(last)) signs.add('likely');
    } else if (isSame === false) {
      const isAsItWas = jump ? history.isSame(jump.before, now) : sawAll || last?.certainty === 'observed';
      found.set(path, isAsItWas ? 'as-it-was' : 'otherwise');
      // Without its backup, the file stays as it is whichever option was chosen.
      if (!backup.isMissing) signs.add('kept');
    }
  }
  const codeRestored = signs.has('sure') ? 'yes' : signs.has('kept') ? 'no' : signs.has('likely') ? 'yes' : 'unknown';
  return { ...rewind, codeRestored, found, backups };
}

/** The recorder may have seen a file go back whose backup is not known, as in a session that it joined late. */
function withFilesSeenRestored(backups: Backups, { target, during, restored }: Rewind, history: History): Backups {
  const isBack = (path: string) => history.isSame(history.stateAt(path, during.to), history.stateAt(path, target.ts));
  const more = new Set(restored.filter((path) => !backups.backupFor(target, path, during.to) && isBack(path)));
  return {
    tracked: (until) => [...new Set([...backups.tracked(until), ...more])],
    hasCheckpoint: (promptId) => backups.hasCheckpoint(promptId),
    backupFor: (prompt, path, until) => (more.has(path) ? { at: target.ts } : backups.backupFor(prompt, path, until)),
  };
}

/** The restore as one more activity, for a history that knows of it. */
export function testimonyOf({ id, session, target, during, codeRestored, found, backups }: Restore): Testimony {
  if (codeRestored === 'no') return { activities: [], evidence: [] };
  const by: Activity = {
    id,
    kind: 'restore',
    actor: 'restore',
    session,
    call: null,
    promptAt: null,
    during,
    writesNothingElse: true,
  };
  const claims = backups.tracked(during.to).flatMap((path): Claim | [] => {
    const backup = backups.backupFor(target, path, during.to);
    if (!backup || (found.get(path) ?? 'restored') !== 'restored') return [];
    const isSure = found.has(path) || (codeRestored === 'yes' && !backup.isMissing);
    const evidence = isSure ? 'inferred' : 'possible';
    return {
      path,
      target: 'file',
      folder: path,
      kind: 'tooling',
      method: 'rewind',
      action: 'unknown',
      evidence,
      backTo: backup.at,
    };
  });
  return {
    activities: [by],
    evidence: claims.map((claim) => ({ says: 'does', source: 'checkpoints', record: id, by: id, claim })),
  };
}

/** The time that a rewind takes back. */
export const undoneBy = ({ target, during }: Rewind): Span => ({
  from: target.ts,
  to: during.to === END_OF_TIME ? END_OF_TIME : later(during.to, 1),
});

const NO_BACKUPS: Backups = { tracked: () => [], hasCheckpoint: () => false, backupFor: () => null };

/** A verdict is about restoring the code. Where only the conversation was restored, every change is still on disk. */
export const asItHappened = (restore: Restore): Restore =>
  restore.codeRestored === 'no' ? { ...restore, backups: NO_BACKUPS } : restore;
