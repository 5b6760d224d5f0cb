// Staging, commits and pushes. They change no file in the work tree, and no rewind takes them back.

import { changeFormattedInside } from '../../files/formatted.js';
import type { Program } from '../../shell/call.js';
import { runHooks } from './hooks.js';
import { confirmAct, lacksOneOf, noteAct } from './shared.js';

export const stage: Program = (call) => {
  if (!lacksOneOf(call, call.options().operands)) call.trace.effects.stagesWork = true;
};

export const commit: Program = (call) => {
  const { clues } = call.trace;
  const options = call.options({ valued: ['-m', '-F', '-C', '-c', '--message', '--file', '--author', '--date'] });
  if (options.value('-F', '--file') === '-') call.input();
  if (options.has('--dry-run')) return;
  call.trace.effects.stagesWork = true;
  if (!options.has('-n', '--no-verify')) runHooks(call, ['pre-commit']);
  // The output shows this also where the hook cannot be read.
  if (clues.formattersThatWrote.includes('pre-commit')) changeFormattedInside(call, ['pre-commit']);
  const wasMade = clues.gitSaid('committed');
  // `git status` says the same after a commit that was made, which a quiet commit does not tell of.
  if (!wasMade && !options.has('-q', '--quiet') && call.isOutputWhole && clues.gitSaid('nothing-to-commit'))
    return call.fail();
  call.trace.reach.doubting(clues.complained('git'), () => noteAct(call, 'commit'));
  if (wasMade) confirmAct(call);
  runHooks(call, ['post-commit']);
};

/** It changes no file, but a remote that could not be reached may have been its own and not that of a push. */
export const fetch: Program = (call) => {
  if (call.trace.clues.gitSaid('no-remote')) call.fail();
};

export const push: Program = (call) => {
  const options = call.options({ valued: ['-o', '--push-option', '--repo'] });
  if (options.has('-n', '--dry-run')) return;
  const { clues } = call.trace;
  if (clues.gitSaid('no-remote')) return call.fail();
  if (!options.has('--no-verify')) runHooks(call, ['pre-push']);
  if (clues.gitSaid('push-failed')) return call.fail();
  if (clues.gitSaid('nothing-to-push')) return;
  const [, ...refspecs] = options.operands;
  const startsWith = (sign: string): boolean => refspecs.some((refspec) => refspec.startsWith(sign));
  noteAct(call, 'push', refspecs[0]);
  if (options.has('-f', '--force', '--force-with-lease', '--mirror') || startsWith('+'))
    noteAct(call, 'force-push', refspecs[0]);
  if (options.has('-d', '--delete') || startsWith(':')) noteAct(call, 'branch-delete', refspecs[0]);
};
