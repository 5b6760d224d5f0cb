// What the rewind engine knows of one session.
import { indexAt } from '../../collections.js';
import type { Action, Evidence, Kind, Scope, Target } from '../../model/change.js';
import type { Checkpoints } from './checkpoints.js';

/** `edit-tool` and `bash` are the main thread's. A `worktree-agent` is a subagent in a worktree of its own. */
export type Actor = 'edit-tool' | 'bash' | 'subagent' | 'worktree-agent' | 'user' | 'hook';

/** One change to one path. A call may take several steps on the same path. */
export interface Step {
  /** For a hook that no call set off, the call before it. */
  call: number;
  /** When the call was made. */
  ts: string;
  /** When the call had ended, or when work in the background is known to have made the change. */
  at: string;
  /** For work in the background, the latest time at which it can have made the change. */
  runsUntil: string | null;
  actor: Actor;
  path: string | null;
  target: Target;
  kind: Kind;
  method: string;
  action: Action;
  scope: Scope;
  evidence: Evidence;
  seenBy: 'client' | 'recorder' | null;
  /** The source of a copy, a move or a hard link. */
  origin: string | null;
  /** For the delete that ends a move, where the file went; '' if that is not known. */
  movedTo: string | null;
  /** 1 when the path, and its origin if it has one, became a link. */
  linked: number;
  /** Equal numbers mean equal content or, for a change of mode, an equal mode; see `Contents`. */
  contentBefore: number;
  contentAfter: number;
  /** Digests of the real content, where Claude Code recorded it. */
  digestBefore: string | null;
  digestAfter: string | null;
}

/** What a verdict says about a call besides its changes: something taken on trust, or that no restore takes back. */
export interface Remark {
  call: number;
  at: string;
  /** For work in the background, until when it holds. */
  runsUntil: string | null;
  kind: 'assumption' | 'commit' | 'push';
  /** The assumption, or the git command. */
  text: string;
  evidence: Evidence;
}

/** A file that was written while nothing of the session's that could have done it was running. */
export interface OutsideWrite {
  path: string;
  at: string;
}

export interface History {
  /** In order of `at`. */
  steps: Step[];
  checkpoints: Checkpoints;
}

/** A history with what only the whole archive can tell. */
export interface FullHistory extends History {
  /** In order of `at`. */
  remarks: Remark[];
  /** In order of `at`. */
  outsideWrites: OutsideWrite[];
  /** Another session's last lasting change to the path in that time; not `sure` if it was through a pattern. */
  otherWork(path: string, since: string, until: string): { call: number; sure: boolean } | undefined;
  /** What subagents and background work of the prompts in that time went on to change after it. */
  lateWork(since: string, until: string): Step[];
  /** What background work from before the time may still have changed after it. */
  runningAt(ts: string): Step[];
  /** The session's past rewinds. */
  rewinds: { ts: string; targetTs: string }[];
  /** The times of results whose call could not be read. */
  lostCalls: string[];
}

export interface Moment {
  promptId: string;
  ts: string;
}

/** Claude Code keeps this many checkpoints, so no restore goes further back. */
export const CHECKPOINTS_KEPT = 100;

export const isFirm = (step: Pick<Step, 'evidence'>): boolean => step.evidence !== 'possible';

/** Scratch files, build output and a subagent's own worktree do not decide a verdict. */
export const matters = ({ scope, actor }: { scope: Scope; actor?: Actor }): boolean =>
  (scope === 'project' || scope === 'outside') && actor !== 'worktree-agent';

export const changesMode = (step: Pick<Step, 'action'>): boolean => step.action === 'mode';

/** Of `items`, which are in order, those from `since` up to but not including `until`. */
export function between<T extends { at: string }>(items: readonly T[], since: string, until: string): T[] {
  const at = (item: T) => item.at;
  return items.slice(indexAt(items, at, since), indexAt(items, at, until));
}
