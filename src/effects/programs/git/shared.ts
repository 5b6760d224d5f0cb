// What git's subcommands have in common: the work tree, pathspecs, and the record of what git did.
import { isWithin } from '../../../model/paths.js';
import { seemsFile } from '../../files/names.js';
import type { Call } from '../../shell/call.js';
import type { FileEffect, GitAct } from '../../trace/effects.js';
import { asGlob, GLOB, isKnown, knownFolderOf, shown, UNKNOWN, unmarked } from '../../trace/text.js';

/** Folders that are usually work trees of their own. */
const OWN_WORK_TREE = /^.*\/(?:\.?worktrees|vendor|third[_-]party|external|submodules|deps|repos|themes)\/[^/]+/;

export const isHead = (revision: string | undefined): boolean =>
  revision === undefined || revision === 'HEAD' || revision === '@';

/** The top of the work tree that the call runs in. Outside the project, the working folder has to stand for it. */
export function topOf({ shell, trace }: Call): string {
  const { cwd, project = cwd } = trace.setting;
  if (!isKnown(shell.cwd) || !isWithin(project, shell.cwd)) return shell.cwd;
  const inner = shell.cwd.slice(project.length);
  if (inner === '') return project;
  const ownTree = OWN_WORK_TREE.exec(inner)?.[0];
  if (ownTree) return project + ownTree;
  trace.assume(`\`${inner.slice(1)}\` is no git repository of its own`);
  return project;
}

/** Git matches quoted wildcards itself, and its `*` also matches slashes. */
export function pathOf(call: Call, pathspec: string): string {
  if (pathspec.startsWith(':/')) return `${topOf(call)}/${pathspec.slice(2)}`;
  if (pathspec.startsWith(':')) return UNKNOWN;
  return pathspec.includes(GLOB) ? pathspec : asGlob(pathspec.replace(/(^|\/)\*(?=\.)/, '$1**/*'));
}

/** Git acts on none of the files if it says that it does not know one of them. */
export const lacksOneOf = (call: Call, pathspecs: string[]): boolean =>
  pathspecs.some((pathspec) => call.couldNotOpen(unmarked(pathspec)));

export function rewrite(call: Call, pathspecs: string[], git?: FileEffect['git']): void {
  for (const pathspec of pathspecs) {
    const path = pathOf(call, pathspec);
    call.change(path, { kind: 'tooling', isFolder: !seemsFile(call, path), git });
  }
}

export function rewriteTree(call: Call, git?: FileEffect['git']): void {
  call.change(topOf(call), { kind: 'tooling', isFolder: true, git });
}

export function noteAct(call: Call, act: GitAct['act'], revision?: string): void {
  const { effects, reach, setting } = call.trace;
  const { cwd } = call.shell;
  const isSure = !reach.isInDoubt && !reach.isInBranch && !reach.isFromDisk && setting.ending === 'ok';
  effects.gitActs.push({
    act,
    command: shown(call.words),
    folder: isKnown(cwd) ? cwd : knownFolderOf(cwd),
    ...(revision !== undefined && isKnown(revision) && { revision }),
    evidence: isSure ? 'inferred' : 'possible',
    ...(call.shell.variables.has('GIT_COMMITTER_DATE') && { isBackdated: true }),
  });
}

/** The output shows that the act which was noted last did happen. */
export function confirmAct({ trace }: Call): void {
  const act = trace.effects.gitActs.at(-1);
  if (act) act.evidence = 'inferred';
}
