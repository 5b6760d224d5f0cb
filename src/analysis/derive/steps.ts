import { groupBy } from '../../collections.js';
import { spellLike } from '../../model/paths.js';
import type { Transition } from '../rewind/contents.js';
import { isFirm, type Step } from '../rewind/history.js';
import { scopeOf } from './scope.js';

export function stepsOf(
  transitions: Transition[],
  { call, ts, at, actor }: Pick<Step, 'call' | 'ts' | 'at' | 'actor'>,
  { project, scratchpads }: { project: string; scratchpads: string[] },
): Step[] {
  return transitions.map(({ change, before, after }) => ({
    call,
    ts,
    at,
    actor,
    path: change.path,
    target: change.target,
    kind: change.kind,
    method: change.method,
    action: change.action,
    scope: scopeOf(change.path ?? spellLike(project, change.folder), change.kind, project, scratchpads),
    evidence: change.evidence,
    origin: change.from ?? change.links?.[0] ?? null,
    linked: Number(change.links !== undefined),
    contentBefore: before,
    contentAfter: after,
    digestBefore: change.digestBefore ?? null,
    digestAfter: change.digestAfter ?? null,
  }));
}

const KIND_RANK = { edit: 3, 'file-op': 2, tooling: 1, opaque: 0 };
const weight = (step: Step) =>
  Number(isFirm(step)) * 8 + Number(step.evidence === 'observed') * 4 + KIND_RANK[step.kind];

/** One step for each path that the call changed. A file that it made and removed again is no change. */
export function listedSteps(steps: Step[]): Step[] {
  if (steps.length < 2) return steps;
  return [...groupBy(steps, (step) => step.path ?? step.scope).values()].flatMap((onPath) => {
    const last = onPath.at(-1) as Step;
    if (onPath.length > 1 && onPath[0]?.contentBefore === last.contentAfter) return [];
    if (last.action === 'delete' && isFirm(last)) return last;
    const writes = onPath.filter((step) => step.action !== 'delete' || step === last);
    return writes.reduce((best, step) => (weight(step) > weight(best) ? step : best));
  });
}
