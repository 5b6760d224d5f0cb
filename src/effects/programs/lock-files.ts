// Lock files, which some tools bring up to date before any work, without being asked to.
import { isWithin } from '../../model/paths.js';
import type { Call, Program } from '../shell/call.js';

const WORKSPACE_MEMBER = /\/(?:packages|apps|crates)\/[^/]+$/;

/** The members of a workspace share the lock file at its top. */
export function lockFileOf({ shell, trace }: Call, lock: string): string {
  const { cwd, project = cwd } = trace.setting;
  const top = shell.cwd.replace(WORKSPACE_MEMBER, '');
  return isWithin(project, top) ? `${top}/${lock}` : lock;
}

/** Runs `program`, which rewrites `lock` if `manifest` has changed since that was written. */
export function withLockFile(manifest: string, lock: string, program: Program): Program {
  return (call) => {
    const { clues, files } = call.trace;
    const isFrozen = call.args.includes('--locked') || call.args.includes('--frozen');
    if (!isFrozen && clues.said(`wrote ${lock}`))
      call.change(lockFileOf(call, lock), { kind: 'tooling', creates: true });
    else if (!isFrozen && files.isFile(call.shell.resolve(manifest)))
      call.trace.assume(`\`${call.name}\` left \`${lock}\` as it was after \`${manifest}\` was edited`);
    return program(call);
  };
}
