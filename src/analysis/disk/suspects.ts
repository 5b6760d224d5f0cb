// Who may have written a file that no call names: scripts, globs, hooks, and commands that were taken on trust.
import { matcherOf } from '../../model/pattern.js';
import type { HookWork } from '../hooks/steps.js';
import type { Replayed } from '../replay/calls.js';
import { changesMode, isFirm, type Step } from '../rewind/history.js';
import { isBrief, type Span } from './spans.js';

/** Its span is the time in which it was at work. */
export interface Suspect extends Span {
  replayed: Replayed;
  /** What it may have done. For one that was taken on trust, this is not among the call's steps. */
  step: Step;
  /** Takes back what was assumed about it. Null if nothing was. */
  distrust: (() => void) | null;
}

/** A step on a path that looks generated is a suspect too, since git may keep the file after all. */
const mayHaveWritten = (step: Step): boolean =>
  step.scope !== 'scratch' &&
  !changesMode(step) &&
  (!isFirm(step) ||
    step.target !== 'file' ||
    step.runsUntil !== null ||
    (step.scope === 'generated' && step.action !== 'delete'));

export function suspectsAmong(calls: Replayed[], hooks: HookWork[]): Suspect[] {
  return [...calls.flatMap(suspectsOfCall), ...hooks.flatMap(suspectsOfHook)];
}

function suspectsOfCall(replayed: Replayed): Suspect[] {
  const { call, at, runsUntil, actor, effects } = replayed;
  const suspect = (step: Step, distrust: Suspect['distrust']): Suspect => ({
    replayed,
    step,
    distrust,
    since: Date.parse(call.ts),
    until: Date.parse(step.runsUntil ?? at),
  });
  const own = replayed.steps.filter((step) => step.actor !== 'hook' && mayHaveWritten(step));
  const suspects = own.map((step) => suspect(step, null));
  // A build that is thought to write only its output folder is a suspect for the rest of the project too.
  const isBuild = effects.changes.some(({ kind, method }) => kind === 'tooling' && method !== 'git');
  const isTrusted = effects.assumptions.length > 0 || isBuild;
  if (!isTrusted) return suspects;
  const step = unknownStep({ call: call.id, ts: call.ts, at, runsUntil, actor, method: 'unknown' });
  const distrust = () => {
    effects.assumptions = [];
  };
  return [...suspects, suspect(step, distrust)];
}

function suspectsOfHook(hook: HookWork): Suspect[] {
  const { replayed, since, until, at, event } = hook.run;
  const span = { replayed, since: Date.parse(since), until: Date.parse(until) };
  const ofThisRun = (step: Step): Step => ({ ...step, call: replayed.call.id, ts: since, at });
  const suspects = hook.steps
    .filter(mayHaveWritten)
    .map((step): Suspect => ({ ...span, step: ofThisRun(step), distrust: null }));
  if (hook.assumption === null) return suspects;
  const method = `${event} hook`;
  const step = unknownStep({ call: replayed.call.id, ts: since, at, runsUntil: null, actor: 'hook', method });
  const distrust = () => {
    hook.assumption = null;
  };
  return [...suspects, { ...span, step, distrust }];
}

function unknownStep(known: Pick<Step, 'call' | 'ts' | 'at' | 'runsUntil' | 'actor' | 'method'>): Step {
  return {
    ...known,
    path: null,
    target: 'unknown',
    kind: 'opaque',
    action: 'unknown',
    scope: 'project',
    evidence: 'possible',
    seenBy: null,
    origin: null,
    movedTo: null,
    linked: 0,
    contentBefore: 0,
    contentAfter: 0,
    digestBefore: null,
    digestAfter: null,
  };
}

/** One that names the file comes first, then a glob, then one whose files are unknown, then one taken on trust. */
export function likeliestWriter(atWork: Suspect[], path: string): Suspect | undefined {
  const covering = atWork.filter(({ step }) => step.path === null || matcherOf(step.path)(path));
  // A server runs for hours, and would get the blame for everything.
  const plausible = covering.filter((each) => isBrief(each) || each.step.runsUntil === null || each.step.path !== null);
  return (
    plausible.find(({ step }) => step.path === path) ??
    plausible.find(({ step }) => step.path !== null) ??
    plausible.find(({ distrust }) => distrust === null) ??
    plausible[0]
  );
}
