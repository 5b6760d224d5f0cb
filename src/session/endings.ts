// Tells from a stored error whether the call ran and failed, was stopped, or was refused.
import type { Ending, ResultError, ResultFact } from '../sources/claude/results.js';
import { SHELL_TOOLS } from '../sources/claude/tools.js';
import { leavesRefusalsUnmarked, mayRecordBareReason, tellsEscFromRefusal } from '../sources/claude/version.js';

export type Refuser = 'user' | 'hook' | 'permission' | 'claude-code' | 'unknown';

const REFUSALS: [RegExp, Refuser][] = [
  [/^The user doesn't want to/, 'user'],
  [/^(?:Hook )?PreToolUse|^.{0,40}operation blocked by hook/, 'hook'],
  [/^(?:<tool_use_error>)?(?:Permission (?:to use|for this)|Claude requested permissions)/, 'permission'],
  [/^<tool_use_error>.{0,100}denied by your permission settings/, 'permission'],
  [/^This (?:Bash )?command (?:requires approval|contains multiple operations)/, 'permission'],
  [/^(?:Tool permission (?:request|stream)|.{0,100}auto mode cannot determine)/, 'permission'],
  [/^.{0,200} was blocked\. For security/, 'permission'],
  [/^(?:<tool_use_error>)?(?:Sibling tool call|Cancelled: parallel tool call|Blocked: )/, 'claude-code'],
];

/** The words that Esc during a command can leave. A refusal that gives a reason has others. */
const MAY_BE_ESC = /^(?:The user doesn't want to(?!.*the user said)|Exit code|.*\[Request interrupted|Interrupted|$)/s;

/** One line in which a person speaks. A program's error has its name and a colon, several lines, or no such word. */
const isUsersReason = ({ text, version }: ResultError): boolean =>
  mayRecordBareReason(version ?? null) &&
  !/\n|: |^Exit code/.test(text) &&
  /\b(?:I|[Ww]e|[Ll]et's|[Dd]on't)\s|^(?:please|[Ww]ait|[Nn]o,|[Nn]ope|[Aa]ctually)(?![a-z])/.test(text);

const errorOf = ({ error }: ResultFact): ResultError | null => (error === null ? null : JSON.parse(error));

export function endingOf(result: ResultFact, tool: string): Ending {
  const error = errorOf(result);
  if (!error) return result.ending;
  const { text, version = null } = error;
  if (error.stoppedDuringRun) return 'interrupted';
  if (error.deniedBeforeRun) return 'not-run';
  if (error.denialKind === 'user-rejected' && !tellsEscFromRefusal(version) && MAY_BE_ESC.test(text)) return 'rejected';
  if (error.denialKind) return 'not-run';
  if (/^(?:Exit code \d+\s+)?Command timed out/.test(text)) return 'timed-out';
  if (/^(?:Exit code \d+\s+)?\[Request interrupted/.test(text)) return 'interrupted';
  if (REFUSALS.some(([pattern]) => pattern.test(text)) || isUsersReason(error)) return 'not-run';
  // Other tools fail in their own words, but a command that ran says so.
  if (!SHELL_TOOLS.has(tool)) return 'failed';
  const isUnmarkedRefusal = leavesRefusalsUnmarked(version) && !text.startsWith('Exit code');
  return text.startsWith('<tool_use_error>') || isUnmarkedRefusal ? 'not-run' : 'failed';
}

/** For a call that was not run. */
export function refuserOf(result: ResultFact | undefined): Refuser {
  const error = result && errorOf(result);
  if (!error) return 'unknown';
  const named = REFUSALS.find(([pattern]) => pattern.test(error.text))?.[1];
  if (named) return named;
  if (isUsersReason(error)) return 'user';
  // Claude Code also says `user-rejected` when there was nobody to ask, and then gives its own reason.
  if (error.denialKind)
    return error.denialKind === 'user-rejected' && MAY_BE_ESC.test(error.text) ? 'user' : 'permission';
  return error.text.startsWith('<tool_use_error>') ? 'claude-code' : 'unknown';
}

/** For a shell command. Null if it did not run to its end, or the record does not say. */
export function exitCodeOf(result: ResultFact): number | null {
  if (result.ending === 'ok') return 0;
  const code = /^Exit code (\d+)/.exec(errorOf(result)?.text ?? '')?.[1];
  return code === undefined ? null : Number(code);
}
