// The words for what a verdict says besides its files, shared by past rewinds and previews.
import { heading, list, type Page, text } from '../../output/page.js';
import { plural } from '../../output/words.js';
import type { GitAction, RecorderCoverage, Remarks, RewindFileRow } from './data.js';

const MOST_LISTED = 10;
/** The recorder sees files change. It cannot tell who else was at work, or bring back a backup. */
const DOUBTS_THAT_RECORDING_SETTLES = [
  'possible-change',
  'hook',
  'background',
  'late-backup',
  'earlier-prompt',
  'bash',
  'subagent',
];

const firstOf = (items: string[]) =>
  items.length > MOST_LISTED
    ? [...items.slice(0, MOST_LISTED), `and ${items.length - MOST_LISTED} more, in --json`]
    : items;

function describe({ git_action, git_command, evidence }: GitAction): string {
  return `${evidence === 'possible' ? 'Maybe a' : 'A'} ${git_action}: \`${git_command}\``;
}

/** A sentence to follow the verdict, since even a safe restore leaves these. */
export function gitSentence({ git_actions }: Remarks, subject = 'The undone work'): string {
  const made = (['commit', 'push'] as const).flatMap((action) => {
    const times = git_actions.filter(({ git_action }) => git_action === action).length;
    return times === 0 ? [] : plural(times, action, action === 'push' ? 'pushes' : undefined);
  });
  if (made.length === 0) return '';
  const verb = git_actions.some(({ evidence }) => evidence === 'possible') ? 'may have made' : 'made';
  return ` ${subject} ${verb} ${made.join(' and ')}, which no restore takes back.`;
}

export const remarkBlocks = ({ assumptions, git_actions }: Remarks): Page => [
  git_actions.length > 0 && heading('Still in git'),
  list(firstOf(git_actions.map(describe))),
  git_actions.length > 0 && text('`git log` shows the commits, and `git revert` takes one back.'),
  assumptions.length > 0 && heading('The verdict assumes that'),
  list(firstOf(assumptions.map(({ assumption }) => assumption))),
];

export const wouldRecordingHelp = (files: RewindFileRow[]): boolean =>
  files.some(
    ({ outcome, reason }) => outcome === 'maybe-left-behind' && DOUBTS_THAT_RECORDING_SETTLES.includes(reason ?? ''),
  );

export const RECORDER_ADVICE: Record<RecorderCoverage, string> = {
  none: 'To settle such doubts from now on, let ccsleuth see what really changes: `ccsleuth recorder install`',
  partial: 'The recorder was on in this session, but did not see all of this: `ccsleuth recorder status`',
  whole: 'The recorder does not see everything. `ccsleuth recorder status` says what it skipped.',
};
