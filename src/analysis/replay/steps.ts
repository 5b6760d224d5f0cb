// From a call's changes to the steps that the rewind engine works with.
import { groupBy } from '../../collections.js';
import { spellLike } from '../../model/paths.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import type { Transition } from '../rewind/contents.js';
import { changesMode, isFirm, type Step } from '../rewind/history.js';
import { type Places, scopeOf } from './scope.js';

export function stepsOf(
  transitions: Transition[],
  { call, ts, at, runsUntil, actor }: Pick<Step, 'call' | 'ts' | 'at' | 'runsUntil' | 'actor'>,
  places: Places,
): Step[] {
  return transitions.map(({ change, before, after }) => ({
    call,
    ts,
    at,
    runsUntil: change.isDetached ? END_OF_TIME : runsUntil,
    actor,
    path: change.path,
    target: change.target,
    kind: change.kind,
    method: change.method,
    action: change.action,
    scope: scopeOf(
      change.path ?? spellLike(places.project, change.folder),
      { kind: change.kind, method: change.method, isFile: change.target === 'file' },
      places,
    ),
    evidence: change.evidence,
    seenBy: change.evidence === 'observed' ? 'client' : null,
    movedTo: change.movedTo === undefined ? null : (change.movedTo ?? ''),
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
  return [...groupBy(steps, (step) => step.path ?? step.scope).values()].flatMap((all) => {
    // A change of content says more than one of mode.
    const ofContent = all.filter((step) => !changesMode(step));
    const onPath = ofContent.length > 0 ? ofContent : all;
    const last = onPath.at(-1) as Step;
    if (onPath.length > 1 && onPath[0]?.contentBefore === last.contentAfter) return [];
    if (last.action === 'delete' && isFirm(last)) return last;
    const writes = onPath.filter((step) => step.action !== 'delete' || step === last);
    return writes.reduce((best, step) => (weight(step) > weight(best) ? step : best));
  });
}
