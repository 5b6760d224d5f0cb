// Git's ways to throw work away or to set it aside.

import { seemsFile } from '../../files/names.js';
import type { Call, Program } from '../../shell/call.js';
import type { Options } from '../../shell/options.js';
import { each } from '../../shell/tables.js';
import { UNKNOWN } from '../../trace/text.js';
import { harmless, subcommands } from '../tools.js';
import { isHead, lacksOneOf, noteAct, pathOf, rewrite, rewriteTree, topOf } from './shared.js';

export function restorePaths(call: Call, pathspecs: string[], source: string | undefined, options: Options): void {
  if (lacksOneOf(call, pathspecs)) return;
  const settlesConflict = options.has('--ours', '--theirs', '-m', '--merge');
  if (!settlesConflict) noteAct(call, 'checkout', source);
  const isDiscard = isHead(source) && !settlesConflict && !options.has('-p', '--patch');
  rewrite(call, pathspecs, isDiscard ? 'discard' : undefined);
}

export const restore: Program = (call) => {
  const options = call.options({ valued: ['-s', '--source'] });
  if (options.has('-S', '--staged') && !options.has('-W', '--worktree')) return;
  const pathspecs = options.operands.length > 0 ? options.operands : [UNKNOWN];
  restorePaths(call, pathspecs, options.value('-s', '--source'), options);
};

export const reset: Program = (call) => {
  const options = call.options();
  const [commit] = options.operands;
  if (options.has('--hard')) {
    noteAct(call, 'reset-hard', commit);
    rewriteTree(call, isHead(commit) ? 'discard' : undefined);
  } else if (options.has('--merge', '--keep')) call.mayRewrite(topOf(call));
};

/** Only untracked files go. The command does not say which those are, but its output may. */
export const clean: Program = (call) => {
  const options = call.options({ valued: ['-e', '--exclude'] });
  if (options.has('-n', '--dry-run')) return;
  noteAct(call, 'clean');
  const listed = call.trace.clues.cleaned() ?? [];
  for (const path of listed) call.change(path, { kind: 'tooling', action: 'delete', isFolder: path.endsWith('/') });
  if (listed.length > 0 && call.isOutputWhole) return;
  for (const path of options.operands.length > 0 ? options.operands : ['.'])
    call.change(seemsFile(call, path) ? pathOf(call, path) : `${path}/${UNKNOWN}`, {
      kind: 'tooling',
      action: 'delete',
    });
};

function setAside(call: Call, pathspecs: string[]): void {
  if (call.trace.clues.gitSaid('nothing-to-stash')) return;
  if (pathspecs.length > 0) rewrite(call, pathspecs, 'stash');
  else rewriteTree(call, 'stash');
}

const stashPush: Program = (call) => {
  const options = call.options({ valued: ['-m', '--message'] });
  if (!options.has('-h', '--help')) setAside(call, options.operands);
};

const stashActions = subcommands({
  push: stashPush,
  save: (call) => setAside(call, []),
  ...each(['pop', 'apply', 'branch'], (call: Call) =>
    call.trace.clues.gitSaid('no-stash') || call.trace.clues.gitSaid('refused')
      ? call.fail()
      : rewriteTree(call, 'unstash'),
  ),
  ...each(['drop', 'clear'], (call: Call) => noteAct(call, 'stash-drop')),
  ...each(['list', 'show', 'create', 'store'], harmless),
});

export const stash: Program = (call) => ((call.args[0]?.startsWith('-') ?? true) ? stashPush : stashActions)(call);

/** Without force, git deletes only a branch whose commits are kept elsewhere. */
export const branch: Program = (call) => {
  const options = call.options();
  const isForced = options.has('-D') || (options.has('-d', '--delete') && options.has('-f', '--force'));
  if (isForced) noteAct(call, 'branch-delete', options.operands[0]);
};
