// The one case in which the recorder stands in the way: a removal that nothing could put right.
import { homedir } from 'node:os';
import { folderPath, isWithin } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';
import { quoted } from '../../output/paste.js';
import { BEFORE_CALL } from '../store/limits.js';
import { takesWholeFolder } from './plan.js';
import type { CallTarget } from './targets.js';

const MOST_FOLDERS_NAMED = 3;

/** Why the user should be asked, if the call would remove the home folder or what ccsleuth holds. */
export function objectionToTargets(targets: CallTarget[], dataFolder: string): string | null {
  const [home, data] = [folderPath(homedir()), folderPath(dataFolder)];
  const removals = targets.filter(({ isRemoval }) => isRemoval);
  const takes = (folder: string) => (target: CallTarget) =>
    takesWholeFolder(target) && isWithin(baseOf(target.path), folder);
  if (removals.some(takes(home))) return 'This would remove your home folder, which ccsleuth cannot save.';
  const isOnData = (target: CallTarget) =>
    takes(data)(target) || isWithin(data, target.path) || matcherOf(target.path)(data);
  return removals.some(isOnData)
    ? `This would remove ccsleuth's own data in ${quoted(data)}, which may be the only copy of lost files.`
    : null;
}

export function objectionToSize(folders: string[]): string | null {
  if (folders.length === 0) return null;
  const names = [...new Set(folders)].slice(0, MOST_FOLDERS_NAMED).map(quoted).join(', ');
  const { bytes, files, ms } = BEFORE_CALL;
  const budget = `${bytes / 2 ** 20} MB, ${files.toLocaleString('en')} files or ${ms / 1000} seconds`;
  return `This would remove more from ${names} than ccsleuth can save first (${budget}), so no rewind can bring it all back.`;
}

/** What the hook prints to have Claude Code ask. */
export function askingOutput(objection: string | null): string {
  if (objection === null || process.env.CCSLEUTH_NEVER_ASK === '1') return '';
  const decision = { permissionDecision: 'ask', permissionDecisionReason: objection };
  return JSON.stringify({ hookSpecificOutput: { hookEventName: 'PreToolUse', ...decision } });
}
