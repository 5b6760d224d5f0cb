// Adds what hooks may have written to the calls that set them off.
import { homeOf } from '../../model/paths.js';
import type { Session } from '../derive/session.js';
import type { Replayed } from '../replay/calls.js';
import type { Places } from '../replay/scope.js';
import { stepsOf } from '../replay/steps.js';
import type { Contents } from '../rewind/contents.js';
import type { Step } from '../rewind/history.js';
import { type HookEffects, HookReader } from './effects.js';
import { type HookRun, hookRunsOf } from './runs.js';
import type { SessionSettings } from './settings.js';

/** A run of a hook that may have written something. */
export interface HookWork {
  run: HookRun;
  /** Those of the turn's first run with the same effects. */
  steps: Step[];
  /** Set when a part of it was taken on trust. */
  assumption: string | null;
}

export function addHookSteps(
  { facts, disk, conversation }: Session,
  calls: Replayed[],
  { settings, places, contents }: { settings: SessionSettings; places: Places; contents: Contents },
): HookWork[] {
  const reader = new HookReader({ project: places.project, home: homeOf(places.project), disk });
  const work: HookWork[] = [];
  // A rewind undoes whole turns, so one step a turn raises the same doubt as one a run.
  const lastTurns = new Map<HookEffects, { turn: unknown; steps: Step[] }>();

  function stepsFor(run: HookRun, effects: HookEffects): Step[] {
    const turn = conversation.promptBefore(run.at);
    const last = lastTurns.get(effects);
    if (last && last.turn === turn) return last.steps;
    const when = { call: run.replayed.call.id, ts: run.since, at: run.at, runsUntil: null, actor: 'hook' as const };
    const steps = stepsOf(contents.apply(effects.changes, false), when, places).filter(
      ({ scope }) => scope !== 'scratch',
    );
    run.replayed.steps.push(...steps);
    lastTurns.set(effects, { turn, steps });
    return steps;
  }

  for (const run of hookRunsOf(facts, calls, settings)) {
    const effects = reader.effectsOf(run);
    const steps = effects.changes.length === 0 ? [] : stepsFor(run, effects);
    if (steps.length > 0 || effects.assumption !== null) work.push({ run, steps, assumption: effects.assumption });
  }
  return work;
}
