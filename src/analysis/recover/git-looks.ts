// The calls that ran `git status` or `git diff`, and so showed what was uncommitted.
import { resolvePath } from '../../model/paths.js';
import type { Call } from './call.js';

export interface GitLook {
  call: Call;
  /** As much of the call's output as the transcript has. */
  output: string;
  /** The words after `git status` or `git diff`, for each time that it was run. */
  runs: string[][];
  /** Where it ran. Null if the command does not show that. */
  folder: string | null;
  /** Whether it ran before or after all that the call changed. */
  place: 'before' | 'after' | 'between';
}

const DISCARDED_OUTPUT = /\d?>\s*(?:&\d|\/dev\/null)/g;
const ONLY_LOOKS =
  /^(?:(?:cd|pwd|echo|ls|cat|head|tail|wc|grep|true|git (?:--no-pager )?(?:status|diff|log|show))\b[^>`]*)?$/;
const WORD = /'[^']*'|"[^"]*"|\S+/g;

const wordsOf = (part: string) => (part.match(WORD) ?? []).map((word) => word.replace(/^(['"])(.*)\1$/, '$2'));

/** Null if the call did not run it, or printed nothing. */
export function gitLook(call: Call, verb: 'status' | 'diff'): GitLook | null {
  const output = call.record?.output ?? call.record?.cutOutput;
  if (!output || !call.command?.includes(verb)) return null;
  const parts = call.command
    .replace(DISCARDED_OUTPUT, '')
    .split(/[;&|\n()]+/)
    .map((part) => part.trim());
  const start = new RegExp(`\\bgit(?: -[Cc] \\S+| --?[\\w-]+)* ${verb}(?: |$)`);
  const looks = parts.filter((part) => start.test(part));
  if (looks.length === 0) return null;

  const upToLast = parts.slice(0, parts.findLastIndex((part) => start.test(part)) + 1);
  const fromFirst = parts.slice(parts.findIndex((part) => start.test(part)));
  const onlyLook = (some: string[]) => some.every((part) => ONLY_LOOKS.test(part));
  return {
    call,
    output,
    runs: looks.map((part) => wordsOf(part.split(start).at(-1) as string)),
    folder: folderOf(call, upToLast),
    place: onlyLook(upToLast) ? 'before' : onlyLook(fromFirst) && !call.isOpenEnded ? 'after' : 'between',
  };
}

function folderOf(call: Call, parts: string[]): string | null {
  const [first, second] = parts.filter((part) =>
    /\b(?:cd|pushd) |\bgit .*-C |GIT_DIR|--git-dir|--work-tree/.test(part),
  );
  if (first === undefined) return call.stored.cwd;
  const [program, folder = ''] = wordsOf(first);
  const isPlainCd = program === 'cd' && first === parts[0] && second === undefined && !/^[~-]|[$`]/.test(folder);
  return isPlainCd ? resolvePath(call.stored.cwd, folder) : null;
}
