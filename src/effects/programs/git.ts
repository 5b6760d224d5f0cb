// Git, as far as it rewrites the work tree. What it keeps under `.git` is not a file change.
import { posix } from 'node:path';
import { isWithin } from '../../model/paths.js';
import type { Call, Program } from '../call.js';
import type { Change } from '../effects.js';
import type { Options } from '../options.js';
import { asGlob, GLOB, UNKNOWN } from '../text.js';
import { remove, transfer } from './files.js';
import { seemsFile } from './names.js';
import { gitApply } from './patch.js';
import { harmless, subcommands, tool } from './tools.js';

/** Branch names such as `v1.2` or `release-1.x` also hold a dot. */
const VERSION_NAME = /\d\.(?:\d+|x)[\w-]*$/;

const isHead = (revision: string | undefined): boolean =>
  revision === undefined || revision === 'HEAD' || revision === '@';

/** Git matches quoted wildcards itself, and its `*` also matches slashes. */
function pathOf(pathspec: string): string {
  if (pathspec.startsWith(':')) return pathspec === ':/' ? '.' : UNKNOWN;
  return pathspec.includes(GLOB) ? pathspec : asGlob(pathspec.replace(/(^|\/)\*(?=\.)/, '$1**/*'));
}

function rewrite(call: Call, pathspecs: string[], git?: Change['git']): void {
  for (const path of pathspecs.map(pathOf))
    call.change(path, { kind: 'tooling', isFolder: !seemsFile(call, path), ...(git && { git }) });
}

const movesTree: Program = (call) => call.mayRewrite();

const checkout: Program = (call) => {
  const options = call.options({ valued: '-b -B --orphan --conflict' });
  const { operands } = options;
  const [first] = operands;
  if (options.has('-b -B --orphan')) return isHead(first) ? undefined : call.mayRewrite();
  if (first === undefined) return options.has('-f --force') ? rewrite(call, ['.'], 'discard') : undefined;

  const isPath =
    /^\.{1,2}(?:\/|$)|\/$|\*/.test(first) ||
    (seemsFile(call, first) && !/^[A-Z_]*HEAD$/.test(first) && !VERSION_NAME.test(first));
  const revisions = options.separatorAt ?? (isPath ? 0 : 1);
  if (operands.length === revisions) return isHead(first) && !options.has('-f --force') ? undefined : call.mayRewrite();
  const isDiscard = (revisions === 0 || isHead(first)) && !options.has('--ours --theirs -m --merge -p --patch');
  rewrite(call, operands.slice(revisions), isDiscard ? 'discard' : undefined);
};

const restore: Program = (call) => {
  const options = call.options({ valued: '-s --source' });
  if (options.has('-S --staged') && !options.has('-W --worktree')) return;
  const isDiscard = isHead(options.value('-s --source')) && !options.has('--ours --theirs -m --merge -p --patch');
  rewrite(call, options.operands.length > 0 ? options.operands : [UNKNOWN], isDiscard ? 'discard' : undefined);
};

const switchBranch: Program = (call) => {
  const options = call.options({ valued: '-c -C --create --force-create' });
  if (!isHead(options.operands[0])) call.mayRewrite();
};

const reset: Program = (call) => {
  const options = call.options();
  if (options.has('--hard')) rewrite(call, ['.'], isHead(options.operands[0]) ? 'discard' : undefined);
  else if (options.has('--merge --keep')) call.mayRewrite();
};

const stashPush: Program = (call) => {
  const options = call.options({ valued: '-m --message' });
  const { operands } = options;
  if (!options.has('-h --help')) rewrite(call, operands.length > 0 ? operands : ['.'], 'stash');
};

const stashActions = subcommands({
  push: stashPush,
  save: (call) => rewrite(call, ['.'], 'stash'),
  'pop apply branch': (call) => rewrite(call, ['.'], 'unstash'),
  'list show drop clear create store': harmless,
});

const stash: Program = (call) => ((call.args[0]?.startsWith('-') ?? true) ? stashPush : stashActions)(call);

function unlessDryRun(work: (call: Call, options: Options) => void, valued = ''): Program {
  return (call) => {
    const options = call.options({ valued });
    if (!options.has('-n --dry-run --cached')) work(call, options);
  };
}

const stages: Program = (call) => {
  call.trace.effects.stagesWork = true;
};

const commit: Program = (call) => {
  if (call.options({ valued: '-m -F --message --file' }).value('-F --file') === '-') call.input();
  stages(call);
};

const clone: Program = (call) => {
  const valued = '-b -o -c -j --branch --depth --origin --config --reference --filter --jobs';
  const [url = UNKNOWN, folder = posix.basename(url, '.git')] = call.options({ valued }).operands;
  call.change(folder, { kind: 'tooling', isFolder: true, creates: true });
};

function onWorktree(details: Pick<Change, 'action' | 'creates'>): Program {
  return (call) => {
    const [folder = UNKNOWN] = call.options({ valued: '-b -B --reason' }).operands;
    call.change(folder, { kind: 'tooling', isFolder: true, ...details });
  };
}

const config: Program = (call) => {
  const options = call.options({ valued: '-f --file' });
  const isSetting = options.operands.length > 1 || options.has('--unset --unset-all --remove-section');
  if (isSetting && !options.has('--get --get-all --get-regexp')) call.change(options.value('-f --file') ?? '');
};

/** The project's folder is taken for the top of its repository. Of any other repository, that is not known. */
const revParse: Program = (call) => {
  const { cwd, project = cwd } = call.trace.setting;
  if (!isWithin(project, call.shell.cwd)) return;
  if (call.args.join() === '--show-toplevel') call.print(`${project}\n`);
  else if (call.options().has('--git-dir --git-common-dir --git-path')) call.print(`${project}/.git/${UNKNOWN}\n`);
};

export const git = subcommands(
  {
    'status blame annotate grep shortlog describe reflog rev-list name-rev merge-base merge-tree': harmless,
    'ls-files ls-tree ls-remote cat-file show-ref show-branch for-each-ref symbolic-ref count-objects cherry': harmless,
    'check-ignore check-attr check-ref-format diff-tree diff-index diff-files range-diff whatchanged var': harmless,
    'branch tag remote fetch push init notes update-ref hash-object write-tree commit-tree verify-commit': harmless,
    'gc prune repack fsck maintenance version help credential verify-tag pack-refs': harmless,
    'diff log show': tool({ report: '--output' }),
    archive: tool({ report: '-o --output' }),
    'format-patch': tool({ unless: '--stdout', output: '-o --output-directory', rewrites: 'unnamed' }),
    'add stage update-index': stages,
    'merge pull rebase cherry-pick revert am sparse-checkout checkout-index filter-branch filter-repo': movesTree,
    'rev-parse': revParse,
    'merge-file': (call) => {
      const options = call.options({ valued: '-L' });
      if (!options.has('-p --stdout')) rewrite(call, options.operands.slice(0, 1));
    },
    commit,
    config,
    checkout,
    restore,
    switch: switchBranch,
    reset,
    stash,
    clone,
    apply: gitApply,
    rm: unlessDryRun((call, options) => {
      for (const path of options.operands) remove(call, pathOf(path), options.has('-r'));
    }),
    mv: unlessDryRun((call, { operands }) =>
      transfer(call, operands.slice(0, -1), operands.at(-1) ?? UNKNOWN, { recursive: true, moves: true }),
    ),
    // Only untracked files go, and the text does not say which those are.
    clean: unlessDryRun((call, { operands }) => {
      for (const path of operands.length > 0 ? operands : ['.'])
        call.change(seemsFile(call, path) ? pathOf(path) : `${path}/${UNKNOWN}`, { kind: 'tooling', action: 'delete' });
    }, '-e --exclude'),
    worktree: subcommands({
      add: onWorktree({ action: 'write', creates: true }),
      remove: onWorktree({ action: 'delete' }),
      'list prune lock unlock repair': harmless,
    }),
    submodule: subcommands({ 'status summary init sync': harmless, 'add update deinit': movesTree }),
    bisect: subcommands({ 'log view': harmless, 'start good bad skip reset': movesTree }),
    lfs: subcommands({ 'ls-files status env version fetch push install': harmless }),
  },
  { valued: '-c --git-dir --namespace', folder: '-C --work-tree' },
);
