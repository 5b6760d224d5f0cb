// Git, as far as it rewrites the work tree. What it keeps under `.git` is not a file change.
import { posix } from 'node:path';
import { isWithin } from '../../../model/paths.js';
import { inHome } from '../../files/names.js';
import { remove, transfer } from '../../files/operations.js';
import type { Call, Program } from '../../shell/call.js';
import type { Options } from '../../shell/options.js';
import { each } from '../../shell/tables.js';
import type { FileEffect } from '../../trace/effects.js';
import { UNKNOWN } from '../../trace/text.js';
import { gitApply } from '../patch.js';
import { harmless, subcommands, tool } from '../tools.js';
import { bringsCommits, checkout, switchBranch } from './branches.js';
import { commit, fetch, push, stage } from './commits.js';
import { branch, clean, reset, restore, stash } from './discards.js';
import { filterBranch, filterRepo } from './filters.js';
import { lacksOneOf, pathOf, rewrite, topOf } from './shared.js';

const movesTree: Program = (call) => call.mayRewrite(topOf(call));

function unlessDryRun(work: (call: Call, options: Options) => void): Program {
  return (call) => {
    const options = call.options();
    if (!lacksOneOf(call, options.operands) && !options.has('-n', '--dry-run', '--cached')) work(call, options);
  };
}

const clone: Program = (call) => {
  const valued = [
    '-b',
    '-o',
    '-c',
    '-j',
    '--branch',
    '--depth',
    '--origin',
    '--config',
    '--reference',
    '--filter',
    '--name',
    '--jobs',
  ];
  const [url = UNKNOWN, folder = posix.basename(url, '.git')] = call.options({ valued }).operands;
  call.change(folder, { kind: 'tooling', isFolder: true, creates: true });
};

const addSubmodule: Program = (call) => {
  call.change(`${topOf(call)}/.gitmodules`, { kind: 'tooling', creates: true });
  return clone(call);
};

function onWorktree(details: Pick<FileEffect, 'action' | 'creates'>): Program {
  return (call) => {
    const [folder = UNKNOWN] = call.options({ valued: ['-b', '-B', '--reason'] }).operands;
    call.change(folder, { kind: 'tooling', isFolder: true, ...details });
  };
}

const config: Program = (call) => {
  const options = call.options({ valued: ['-f', '--file'] });
  const ownSettings = options.has('--global') ? inHome(call, '.gitconfig') : '';
  const isSetting =
    (options.operands.length > 1 && options.operands[0] !== 'get') ||
    options.has('--unset', '--unset-all', '--remove-section');
  if (isSetting && !options.has('--get', '--get-all', '--get-regexp'))
    call.change(options.value('-f', '--file') ?? ownSettings);
};

/** Outside the project, the top of a repository is not known. */
const revParse: Program = (call) => {
  const { cwd, project = cwd } = call.trace.setting;
  if (!isWithin(project, call.shell.cwd)) return;
  if (call.args.join() === '--show-toplevel') call.print(`${topOf(call)}\n`);
  else if (call.options().has('--git-dir', '--git-common-dir', '--git-path'))
    call.print(`${project}/.git/${UNKNOWN}\n`);
};

export const git = subcommands(
  {
    ...each(
      ['status', 'blame', 'annotate', 'grep', 'shortlog', 'describe', 'reflog', 'rev-list', 'name-rev'],
      harmless,
    ),
    ...each(['merge-base', 'merge-tree', 'ls-files', 'ls-tree', 'cat-file', 'show-ref'], harmless),
    ...each(['show-branch', 'for-each-ref', 'symbolic-ref', 'count-objects', 'cherry', 'check-ignore'], harmless),
    ...each(['check-attr', 'check-ref-format', 'diff-tree', 'diff-index', 'diff-files', 'range-diff'], harmless),
    ...each(['whatchanged', 'var', 'tag', 'remote', 'init', 'notes', 'update-ref', 'hash-object'], harmless),
    ...each(['write-tree', 'commit-tree', 'verify-commit', 'gc', 'prune', 'repack', 'fsck', 'maintenance'], harmless),
    ...each(['version', 'help', 'credential', 'verify-tag', 'pack-refs', 'patch-id'], harmless),
    ...each(['rerere', 'replace', 'stripspace', 'mktree', 'verify-pack', 'request-pull', 'fast-export'], harmless),
    'read-tree': (call) => (call.options().has('-u') ? movesTree(call) : undefined),
    bundle: subcommands({
      create: (call) => call.change(call.options().operands[0] ?? UNKNOWN, { kind: 'tooling', creates: true }),
      ...each(['verify', 'list-heads'], harmless),
    }),
    ...each(['diff', 'log', 'show'], tool({ report: ['--output'] })),
    archive: tool({ report: ['-o', '--output'] }),
    'format-patch': tool({ unless: ['--stdout'], output: ['-o', '--output-directory'], rewrites: 'unnamed' }),
    ...each(['add', 'stage', 'update-index'], stage),
    ...each(['merge', 'pull', 'rebase', 'cherry-pick', 'revert', 'am'], bringsCommits),
    ...each(['sparse-checkout', 'checkout-index'], movesTree),
    'filter-branch': filterBranch,
    'filter-repo': filterRepo,
    'rev-parse': revParse,
    'merge-file': (call) => {
      const options = call.options({ valued: ['-L'] });
      if (!options.has('-p', '--stdout')) rewrite(call, options.operands.slice(0, 1));
    },
    ...each(['fetch', 'ls-remote'], fetch),
    commit,
    push,
    branch,
    config,
    checkout,
    restore,
    switch: switchBranch,
    reset,
    stash,
    clean,
    clone,
    apply: gitApply,
    rm: unlessDryRun((call, options) => {
      for (const path of options.operands) remove(call, pathOf(call, path), options.has('-r'));
    }),
    mv: unlessDryRun((call, { operands }) =>
      transfer(call, operands.slice(0, -1), operands.at(-1) ?? UNKNOWN, { recursive: true, moves: true }),
    ),
    worktree: subcommands({
      add: onWorktree({ action: 'write', creates: true }),
      remove: onWorktree({ action: 'delete' }),
      ...each(['list', 'prune', 'lock', 'unlock', 'repair'], harmless),
    }),
    submodule: subcommands({
      ...each(['status', 'summary', 'init', 'sync'], harmless),
      add: addSubmodule,
      ...each(['update', 'deinit'], (call) => {
        const { operands } = call.options({ valued: ['--depth', '-j', '--jobs'] });
        if (operands.length === 0) movesTree(call);
        else rewrite(call, operands);
      }),
    }),
    bisect: subcommands({
      ...each(['log', 'view'], harmless),
      ...each(['start', 'good', 'bad', 'skip', 'reset'], movesTree),
    }),
    lfs: subcommands({
      ...each(['ls-files', 'status', 'env', 'version', 'fetch', 'push', 'install'], harmless),
      ...each(['pull', 'checkout'], movesTree),
      ...each(['track', 'untrack'], tool({ mayChange: ['.gitattributes'] })),
    }),
  },
  { valued: ['-c', '--git-dir', '--namespace'], folder: ['-C', '--work-tree'] },
);
