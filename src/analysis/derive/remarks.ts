// What a verdict says about a call besides its changes.
import type { Remark } from '../rewind/history.js';
import type { Replayed } from './calls.js';

export function remarksOf({ call, at, runsUntil, activity }: Replayed): Remark[] {
  const remarks: Remark[] = [];
  for (const text of activity.assumptions) {
    remarks.push({ call: call.id, at, runsUntil, kind: 'assumption', text, evidence: 'possible' });
  }
  for (const { act, command, evidence } of activity.gitActs) {
    const kind = act === 'force-push' ? 'push' : act;
    if (kind !== 'commit' && kind !== 'push') continue;
    const isRepeat = remarks.some((remark) => remark.kind === kind && remark.text === command);
    if (!isRepeat) remarks.push({ call: call.id, at, runsUntil: null, kind, text: command, evidence });
  }
  return remarks;
}
