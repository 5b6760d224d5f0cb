// ccsleuth itself, which Claude runs when it is asked what happened to a file.

import { inHome } from '../files/names.js';
import type { Program } from '../shell/call.js';
import { UNKNOWN } from '../trace/text.js';

const OUTPUT = ['--out', '--db'];
const VALUED = [...OUTPUT, '--undo', '--dir', '--prices', '--as', '--format', '--timezone'];

export const ccsleuth: Program = (call) => {
  const options = call.options({ valued: VALUED });
  const [command, operand = UNKNOWN] = options.operands;
  for (const file of options.values(...OUTPUT)) call.change(file, { kind: 'tooling', creates: true });
  if (command === 'export') call.change(operand, { kind: 'tooling', creates: true, isFolder: true });
  if (command === 'recorder' && (operand === 'install' || operand === 'uninstall'))
    call.change(inHome(call, '.claude/settings.json'), { kind: 'tooling', isPossible: true });
  if (options.has('--apply', '--undo')) call.mayRewrite(call.trace.setting.project);
};
