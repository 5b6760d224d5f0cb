// Adds what hooks may have written to the calls that set them off.
import { homeOf } from '../../model/paths.js';
import type { Replayed } from '../derive/calls.js';
import type { Places } from '../derive/scope.js';
import type { Session } from '../derive/session.js';
import { stepsOf } from '../derive/steps.js';
import type { Contents } from '../rewind/contents.js';
import type { Remark, Step } from '../rewind/history.js';
import { HookReader } from './effects.js';
import { type HookRun, hookRunsOf } from './runs.js';
import type { SessionSettings } from './settings.js';

/** A run of a hook that may have written something. */
export interface HookWork {
  run: HookRun;
  steps: Step[];
  /** Set when a part of it was taken on trust. */
  assumption: Remark | null;
}

export function addHookSteps(
  { facts, disk }: Session,
  calls: Replayed[],
  { settings, places, contents }: { settings: SessionSettings; places: Places; contents: Contents },
): HookWork[] {
  const reader = new HookReader({ project: places.project, home: homeOf(places.project), disk });
  return hookRunsOf(facts, calls, settings).flatMap((run) => {
    const { changes, assumption: text } = reader.effectsOf(run);
    if (changes.length === 0 && text === null) return [];
    const when = { call: run.replayed.call.id, at: run.at, runsUntil: null };
    const steps = stepsOf(contents.apply(changes, false), { ...when, ts: run.since, actor: 'hook' }, places);
    run.replayed.steps.push(...steps);
    return {
      run,
      steps,
      assumption: text === null ? null : { ...when, kind: 'assumption', text, evidence: 'possible' },
    };
  });
}
