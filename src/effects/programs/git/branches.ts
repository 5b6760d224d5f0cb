// Git's ways to move the work tree to another commit, or to bring commits in.

import { seemsFile } from '../../files/names.js';
import type { Call, Program } from '../../shell/call.js';
import type { FileList } from '../../trace/clues.js';
import { restorePaths } from './discards.js';
import { confirmAct, isHead, noteAct, rewriteTree, topOf } from './shared.js';

/** Branch names such as `v1.2`, `release-1.x` or `feature/login.v2` also hold a dot. */
const VERSION_ENDING = /\d\.(?:\d+|x)[\w-]*$|\.(?:v|rc|beta|alpha)\d+$/;
const BRANCH_PREFIX = /^(?:origin|upstream|refs|feature|feat|bugfix|hotfix|chore|dependabot|renovate|claude)\//;

function seemsPath(call: Call, word: string): boolean {
  if (/^\.{1,2}(?:\/|$)|^:\/|\/$|\*/.test(word) || call.trace.files.isFile(call.shell.resolve(word))) return true;
  if (call.trace.clues.gitSaid('updated-paths')) return true;
  if (/^[A-Z_]*HEAD$/.test(word) || VERSION_ENDING.test(word) || BRANCH_PREFIX.test(word)) return false;
  return seemsFile(call, word) || (word.includes('/') && call.trace.files.isFolder(call.shell.resolve(word)));
}

interface Switch {
  /** Undefined where the branch stays the same. */
  branch?: string;
  /** The commit that the work tree goes to. A new branch often starts where the old one is. */
  commit?: string;
  isForced: boolean;
}

function switchTo(call: Call, { branch, commit, isForced }: Switch): ReturnType<Program> {
  const { clues } = call.trace;
  const moves = !isHead(commit);
  if (moves && clues.gitSaid('refused')) return call.fail();
  if (commit !== undefined && call.couldNotOpen(commit)) return;
  const stays = moves && clues.gitSaid('already-on-branch');
  if (isForced) {
    noteAct(call, 'checkout');
    rewriteTree(call, moves && !stays ? undefined : 'discard');
  }
  if (stays) return;
  if (!isHead(branch)) noteAct(call, 'switch-branch', branch);
  if (moves && !isForced) call.mayRewrite(topOf(call));
}

export const checkout: Program = (call) => {
  const options = call.options({ valued: ['-b', '-B', '--orphan', '--conflict'] });
  const { operands } = options;
  const [first] = operands;
  const isForced = options.has('-f', '--force');
  const newBranch = options.value('-b', '-B', '--orphan');
  if (first === undefined && options.has('-p', '--patch')) return call.mayRewrite();
  if (newBranch !== undefined || first === undefined)
    return switchTo(call, { branch: newBranch, commit: first, isForced });

  const revisions = options.separatorAt ?? (seemsPath(call, first) ? 0 : 1);
  if (operands.length === revisions) return switchTo(call, { branch: first, commit: first, isForced });
  restorePaths(call, operands.slice(revisions), revisions === 0 ? undefined : first, options);
};

export const switchBranch: Program = (call) => {
  const creating = ['-c', '-C', '--create', '--force-create'];
  const options = call.options({ valued: creating });
  const [commit] = options.operands;
  const isForced = options.has('-f', '--force', '--discard-changes');
  switchTo(call, { branch: options.value(...creating) ?? commit, commit, isForced });
};

function changeListed(call: Call, { written, created = [], deleted = [], isComplete, hasOthers }: FileList): void {
  const top = topOf(call);
  for (const file of written) call.change(`${top}/${file}`, { kind: 'tooling' });
  for (const file of created) call.change(`${top}/${file}`, { kind: 'tooling', creates: true });
  for (const file of deleted) call.change(`${top}/${file}`, { kind: 'tooling', action: 'delete' });
  if (hasOthers) call.rewritesUnnamed(top);
  else if (!isComplete) call.mayRewrite(top);
}

const MERGE_VALUED = ['-m', '-s', '-X', '-F', '--message', '--strategy', '--strategy-option', '--onto', '--depth'];

/** Merge, pull, rebase and the like. Only the output can tell which files they rewrite, or that there are none. */
export const bringsCommits: Program = (call) => {
  const { clues } = call.trace;
  const options = call.options({ valued: MERGE_VALUED });
  if (options.has('--quit', '--show-current-patch', '--dry-run')) return;
  if (options.has('--abort', '--continue', '--skip')) return call.mayRewrite(topOf(call));
  if (clues.gitSaid('refused') || (call.words.includes('pull') && clues.gitSaid('no-remote'))) return call.fail();
  if (clues.gitSaid('up-to-date')) return;
  noteAct(call, 'merge', options.operands.at(-1));
  const listed = clues.merged();
  if (listed) {
    confirmAct(call);
    changeListed(call, listed);
    // Conflicts make it fail, but only after it has written them into the files.
    if (clues.gitSaid('conflict')) call.fail();
  } else if (clues.gitSaid('rebased') && !options.has('-i', '--interactive')) {
    confirmAct(call);
    call.rewritesUnnamed(topOf(call));
  } else if (call.words.some((word) => word === 'cherry-pick' || word === 'revert') && clues.gitSaid('committed')) {
    confirmAct(call);
    call.rewritesUnnamed(topOf(call));
  } else call.mayRewrite(topOf(call));
};
