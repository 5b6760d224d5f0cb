// A session's changes as reports list them: one for each call and path.
import { groupBy } from '../collections.js';
import { reachesAllFiles } from '../history/attribute.js';
import { isFirm, isSeen } from '../history/changes.js';
import { certaintyForCall, type Ground, groundsOf } from '../history/grounds.js';
import type { History } from '../history/history.js';
import type { Change } from '../history/types.js';
import type { Certainty } from '../model/change.js';
import { type Restorable, restorableTest } from '../rewinds/restorable.js';
import type { SessionCall } from '../session/calls/calls.js';
import { takesNoCheckpoints } from '../session/row.js';
import { EDIT_TOOLS } from '../sources/claude/tools.js';
import type { Investigation } from './investigation.js';
import { isRemovedWith, tidiedWorktrees, WORKTREE_REMOVAL } from './worktree-removals.js';

export type ListedChange = Pick<
  Change,
  'path' | 'target' | 'kind' | 'method' | 'action' | 'scope' | 'actor' | 'at' | 'movedTo'
> &
  Restorable & { evidence: Certainty; seenBy: 'client' | 'recorder' | null; grounds: Ground[]; reachesAll: boolean };

/** Returns a function that gives a call's changes. */
export function changeLister(
  { session, checkpoints }: Investigation,
  history: History,
): (call: SessionCall) => ListedChange[] {
  const byCall = groupBy(history.changes, ({ by }) => by?.call);
  const restorableOf = restorableTest(checkpoints);
  const areOff = checkpoints.isEmpty && takesNoCheckpoints(session.row);
  return ({ call, prompt, effects }) => {
    // A hook that could not be read is a doubt about the prompt. It says nothing of the command that it is filed under.
    const isListed = ({ actor, path, scope }: Change) =>
      actor !== 'hook' || (scope !== 'scratch' && (path !== null || EDIT_TOOLS.has(call.tool)));
    const changes = onePerPath(byCall.get(call.callId)?.filter(isListed) ?? []).map((change) => {
      const { restorable, gap } = restorableOf(change, prompt);
      return { ...listed(change), restorable, gap: areOff ? 'checkpoints-off' : gap };
    });
    return tidiedWorktrees(effects).reduce(asOneRemoval, changes);
  };
}

function asOneRemoval(changes: ListedChange[], worktree: string): ListedChange[] {
  const removed = changes.filter((change) => isRemovedWith(worktree, change));
  const surest = removed.find(({ evidence }) => evidence !== 'possible') ?? removed[0];
  if (!surest) return changes;
  const folder = { path: worktree, target: 'pattern', method: WORKTREE_REMOVAL, reachesAll: true } as const;
  const others = changes.filter((change) => !isRemovedWith(worktree, change));
  return [...others, { ...surest, ...folder, restorable: false }];
}

export function listed(change: Change): Omit<ListedChange, keyof Restorable> {
  const { path, target, kind, method, action, scope, actor, at, movedTo } = change;
  const grounds = groundsOf(change);
  const seenBy = grounds[0] === 'snapshot' ? 'recorder' : grounds[0] === 'client' ? 'client' : null;
  return {
    path,
    target,
    kind,
    method,
    action,
    scope,
    actor,
    at,
    movedTo,
    evidence: certaintyForCall(change),
    seenBy,
    grounds,
    reachesAll: change.because.some(
      (each) => each.says === 'does' && each.claim.path === path && reachesAllFiles(each.claim),
    ),
  };
}

/** A call's job or hook can change a path again. The call's own change comes first, and a sure one before a doubt. */
function onePerPath(changes: Change[]): Change[] {
  if (changes.length < 2) return changes;
  return [...groupBy(changes, ({ path, scope }) => path ?? scope).values()].map(
    (onPath) =>
      onPath.find((change) => isFirm(change) && change.actor !== 'hook') ??
      onPath.find(isFirm) ??
      (onPath[0] as Change),
  );
}

export interface OutsideChange {
  ts: string;
  path: string;
  what: 'created' | 'deleted' | 'changed' | 'mode';
  grounds: Ground[];
}

/** What was seen to change while nothing that could have done it was running. */
export function outsideChanges({ session }: Investigation, history: History): OutsideChange[] {
  return history.changes
    .filter(
      (change) =>
        !change.by &&
        isSeen(change) &&
        isFirm(change) &&
        change.scope !== 'generated' &&
        change.at >= session.row.startedAt,
    )
    .map((change) => {
      const { at, path, before, after, action } = change;
      const what = !before ? 'created' : !after ? 'deleted' : action === 'mode' ? action : 'changed';
      return { ts: at, path: path as string, what, grounds: groundsOf(change) };
    });
}

/** With the names of the view `file_changes`. */
export function changeRow({
  path,
  target,
  kind,
  method,
  action,
  scope,
  evidence,
  restorable,
  seenBy,
  movedTo,
  grounds,
}: ListedChange) {
  const known = { evidence, restorable: restorable === null ? null : Number(restorable), seen_by: seenBy };
  return { path, target, kind, method, action, scope, ...known, moved_to: movedTo, known_from: grounds.join() };
}
