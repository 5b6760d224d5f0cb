// The entry to the shell analysis: command text in, effects out. Nothing is run and no file is opened.

import { interpreter } from './bash/interpret.js';
import { parseShell } from './bash/parse.js';
import type { Effects, Setting } from './effects.js';
import { Shell } from './state.js';
import { Refusal, Trace } from './trace.js';

export { remember } from './memory.js';

export const MAX_COMMAND_LENGTH = 1 << 20;

/** What a Bash command changes and reads. Never throws: what cannot be followed is an `opaque` change. */
export function analyse(command: string, setting: Setting): Effects {
  const trace = new Trace(setting);
  try {
    if (command.length > MAX_COMMAND_LENGTH) throw new Refusal('too-long');
    interpreter.script(new Shell(trace, interpreter, setting.cwd), parseShell(trace, command.replaceAll('\r\n', '\n')));
    if (setting.ending === 'failed') doubtWhatFailed(trace);
    const undone = trace.undoneChanges();
    trace.effects.changes = trace.effects.changes.filter((change) => !undone.has(change));
  } catch (error) {
    const method = error instanceof Refusal ? error.message : error instanceof RangeError ? 'too-deep' : 'unparsed';
    trace.effects.changes.push(...opaqueEffects(setting, method).changes);
  }
  return trace.effects;
}

/** PowerShell is not parsed, so any call of it may have changed anything. */
export function analysePowerShell(_command: string, setting: Setting): Effects {
  return opaqueEffects(setting, 'powershell');
}

function opaqueEffects(setting: Setting, method: string): Effects {
  const trace = new Trace(setting);
  trace.opaque(setting.cwd, method);
  return trace.effects;
}

/** When only one program can have failed, its own changes are in doubt; when none seems able to, all near the end are. */
function doubtWhatFailed({ last: { start, suspects }, effects }: Trace): void {
  if (suspects.length > 1) return;
  for (const change of suspects[0] ?? effects.changes.slice(start)) change.evidence = 'possible';
}
