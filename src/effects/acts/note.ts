// What a program does besides changing files: what it destroys or publishes, and whether it is a check.
import type { Call } from '../shell/call.js';
import type { Trace } from '../trace/trace.js';
import { noteIfCheck } from './checks.js';
import { noteLosses, noteRemoteRemoval } from './losses.js';
import { followRelayed } from './relays.js';

export function noteActs(call: Call): void {
  noteLosses(call);
  if (call.trace.setting.isOtherMachine) noteRemoteRemoval(call);
  noteIfCheck(call);
  followRelayed(call);
}

/** Once the whole command is followed, its exit code and its output say which of its acts came about. */
export function settleActs({ effects, setting, suspects, slowRuns }: Trace): void {
  effects.checkByExitCode = suspects.verdictOfChecks(setting.ending);
  const { service } = setting.clues ?? {};
  if (service === 'done' || service === 'destroyed') return;
  const failed = setting.ending === 'failed' ? suspects.lossesToBlame() : [];
  effects.losses = effects.losses.filter((act) => {
    const hasFailed = failed.includes(act);
    // With other programs at work, the refusal may be theirs.
    if (service === 'refused' && (hasFailed || slowRuns <= 1)) return false;
    // Data can be half destroyed, but a release is made or it is not.
    if (hasFailed && (act.loss === 'publish' || act.loss === 'repository')) return false;
    if (hasFailed || service === 'refused') act.evidence = 'possible';
    return true;
  });
}
