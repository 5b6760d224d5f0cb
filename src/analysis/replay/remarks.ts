// What a verdict says about a call besides its changes.

import type { Prompt } from '../derive/conversation.js';
import type { HookWork } from '../hooks/steps.js';
import type { Remark } from '../rewind/history.js';
import type { Replayed } from './calls.js';

export const remarksOf = (calls: Replayed[], hooks: HookWork[]): Remark[] => [
  ...assumptionsOfCalls(calls),
  ...assumptionsOfHooks(hooks),
  ...calls.flatMap(commitsAndPushes),
];

/** Notes that a verdict on the call takes this on trust. */
export function assume({ effects }: Replayed, assumption: string): void {
  if (!effects.assumptions.includes(assumption)) effects.assumptions.push(assumption);
}

const assumed = (text: string, call: number, at: string, runsUntil: string | null): Remark => ({
  call,
  at,
  runsUntil,
  kind: 'assumption',
  text,
  evidence: 'possible',
});

/** A rewind undoes whole turns, so each is kept once a turn. */
function assumptionsOfCalls(calls: Replayed[]): Remark[] {
  const remarks: Remark[] = [];
  const lastTurns = new Map<string, Prompt | null>();
  for (const { call, at, runsUntil, prompt, effects } of calls) {
    for (const text of effects.assumptions) {
      if (runsUntil !== null || lastTurns.get(text) !== prompt) remarks.push(assumed(text, call.id, at, runsUntil));
      lastTurns.set(text, prompt);
    }
  }
  return remarks;
}

/** A hook runs in nearly every turn, so its assumption is kept once, from its first run to its last. */
function assumptionsOfHooks(hooks: HookWork[]): Remark[] {
  const byText = new Map<string, Remark>();
  for (const { assumption, run } of hooks) {
    if (assumption === null) continue;
    const known = byText.get(assumption);
    if (!known) byText.set(assumption, assumed(assumption, run.replayed.call.id, run.at, run.at));
    else if (run.at < known.at) known.at = run.at;
    else if (run.at > (known.runsUntil as string)) known.runsUntil = run.at;
  }
  return [...byText.values()];
}

function commitsAndPushes({ call, at, effects }: Replayed): Remark[] {
  const remarks: Remark[] = [];
  for (const { act, command, evidence } of effects.gitActs) {
    const kind = act === 'force-push' ? 'push' : act;
    if (kind !== 'commit' && kind !== 'push') continue;
    const isRepeat = remarks.some((remark) => remark.kind === kind && remark.text === command);
    if (!isRepeat) remarks.push({ call: call.id, at, runsUntil: null, kind, text: command, evidence });
  }
  return remarks;
}
