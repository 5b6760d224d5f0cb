// The calls that ran `git status` or `git diff`, and so showed what was uncommitted.
import type { ProgramRun } from '../../effects/trace/effects.js';
import type { RecalledCall } from '../../session/calls/recalled-call.js';

export interface GitLook {
  call: RecalledCall;
  /** As much of the call's output as the transcript has. */
  output: string;
  /** The words after `git status` or `git diff`, for each time that it was run. */
  runs: string[][];
  /** Where it ran. Null if the command does not show one place. */
  folder: string | null;
  /** Whether it ran before or after all that the call changed. */
  place: 'before' | 'after' | 'between';
}

/** Other subcommands may write no file, and still change what git compares the files with. */
const onlyLooks = ({ name, onlyLooks }: ProgramRun) =>
  onlyLooks && /^(?!git\b)|^git (?:status|diff|log|show)$/.test(name);

/** Null if the call did not run it, or printed nothing. */
export function gitLook(call: RecalledCall, verb: 'status' | 'diff'): GitLook | null {
  const output = call.record?.output ?? call.record?.cutOutput;
  const runs = call.ran(`git ${verb}`);
  const [first, last] = [runs[0], runs.at(-1)];
  if (!output || !first || !last) return null;
  const { programs, changes } = call.effects;
  const isBefore = last.changesBefore === 0 && programs.slice(0, programs.indexOf(last)).every(onlyLooks);
  const isAfter = first.changesBefore === changes.length && programs.slice(programs.indexOf(first)).every(onlyLooks);
  return {
    call,
    output,
    runs: runs.map(({ args }) => args),
    folder: runs.every(({ folder }) => folder === first.folder) ? first.folder : null,
    place: isBefore ? 'before' : isAfter && !call.isOpenEnded ? 'after' : 'between',
  };
}
