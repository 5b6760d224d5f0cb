// What the rewind engine knows of one session.
import type { Action, Evidence, Kind, Scope, Target } from '../../model/change.js';
import type { Checkpoints } from './checkpoints.js';

/** `edit-tool` and `bash` are the main thread's. */
export type Actor = 'edit-tool' | 'bash' | 'subagent' | 'user';

/** One change to one path. A call may take several steps on the same path. */
export interface Step {
  call: number;
  /** When the call was made, and when it had ended. */
  ts: string;
  at: string;
  actor: Actor;
  path: string | null;
  target: Target;
  kind: Kind;
  method: string;
  action: Action;
  scope: Scope;
  evidence: Evidence;
  /** The source of a copy, a move or a hard link. */
  origin: string | null;
  /** 1 when the path, and its origin if it has one, became a link. */
  linked: number;
  /** Equal numbers mean equal content; see `Contents`. */
  contentBefore: number;
  contentAfter: number;
  /** Digests of the real content, where the client recorded it. */
  digestBefore: string | null;
  digestAfter: string | null;
}

export interface History {
  /** In order of `at`. */
  steps: Step[];
  checkpoints: Checkpoints;
}

/** A history with what only the whole archive can tell. */
export interface FullHistory extends History {
  /** Another session's last lasting change to the path in that time; not `sure` if it was through a pattern. */
  otherWork(path: string, since: string, until: string): { call: number; sure: boolean } | undefined;
  /** What background subagents of the prompts in that time went on to change after it. */
  lateWork(since: string, until: string): Step[];
  /** The times of results whose call could not be read. */
  lostCalls: string[];
}

export interface Moment {
  promptId: string;
  ts: string;
}

export const isFirm = (step: Pick<Step, 'evidence'>): boolean => step.evidence !== 'possible';

/** Scratch files and build output do not decide a verdict. */
export const matters = (step: Pick<Step, 'scope'>): boolean => step.scope === 'project' || step.scope === 'outside';

/** The first index at which `items`, sorted by `key`, is not before `ts`. */
export function indexAt<T>(items: readonly T[], key: (item: T) => string, ts: string): number {
  let [low, high] = [0, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (key(items[middle] as T) < ts) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function stepsBetween({ steps }: History, since: string, until: string): Step[] {
  const at = (step: Step) => step.at;
  return steps.slice(indexAt(steps, at, since), indexAt(steps, at, until));
}
