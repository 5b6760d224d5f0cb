import { groupBy } from '../../collections.js';
import type { Zone } from '../../model/time/zone.js';
import { pathIn } from '../../output/names.js';
import { code, heading, lead, list, type Page, text } from '../../output/page.js';
import { count, plural, someOf } from '../../output/words.js';
import type { Recovered, Recovery } from './data.js';
import type { LostCommits } from './lost-commits.js';
import type { Cause } from './plan.js';
import { BASIS_WORDS, CAUSE_WORDS, DOUBT_WORDS } from './wording.js';

const MOST_LEFT_OUT_SHOWN = 20;
const ACTION_WORDS = {
  restore: 'bring back',
  remove: 'remove',
  change: 'change',
  'make-executable': 'make it executable',
  'make-not-executable': 'make it not executable',
};

function headline({ totals: { patched, cannot, already_back }, rewind_id }: Recovery, subject: string): string {
  if (patched + cannot === 0) {
    if (already_back > 0) return 'Every file is already back as it was.';
    return rewind_id ? 'This rewind left nothing to take back.' : 'No change to a file was found to take back.';
  }
  const missing = `${plural(cannot, 'change')} cannot be rebuilt`;
  return patched === 0
    ? `There is no ${subject}: ${missing}.`
    : `The ${subject} takes back ${plural(patched, 'file')}${cannot > 0 ? `; ${missing}` : ''}.`;
}

/** The account of the files. `subject` is what holds the changes. */
export function recoveryPage(recovery: Recovery, zone: Zone, subject: 'patch' | 'plan'): Page {
  const { rows, project, partly_known } = recovery;
  const leftOut = groupBy(
    rows.filter((row) => row.cause),
    (row) => row.cause as Cause,
  );
  const folders = someOf(partly_known.map((path) => pathIn(project, path)));
  return [
    lead(headline(recovery, subject)),
    recovery.code_restored === 'no' &&
      text('Only the conversation was restored, so this covers every change since that prompt.'),
    list(rows.filter((row) => row.status !== 'cannot').map((row) => describe(project, row, zone))),
    folders !== '' && text(`Any file in ${folders} that git never had and no record names is not listed.`),
    leftOut.size > 0 && heading(`Not in the ${subject}`),
    ...[...leftOut].flatMap(([cause, ofCause]) => leftOutBlocks(project, cause, ofCause)),
    recovery.lost_commits.length > 0 && heading('Dropped commits'),
    ...recovery.lost_commits.flatMap(commitBlocks),
  ];
}

function describe(project: string, row: Recovered, zone: Zone): string {
  const { action, basis, certainty, old_content_at } = row;
  const name = pathIn(project, row.path);
  if (!action || !basis) return `${name}: already back`;
  const seen = old_content_at && certainty !== 'exact' ? `, as seen at ${zone.minute(old_content_at)}` : '';
  const sureness =
    certainty === 'exact'
      ? 'Exact.'
      : `${certainty === 'likely' ? 'Probably exact, but' : 'In doubt:'} ${doubtsOf(row)}.`;
  // The basis is that of the content, which a change of mode leaves as it is.
  if (action.startsWith('make-')) return `${name}: ${ACTION_WORDS[action]}. ${sureness}`;
  const source = `${action === 'remove' ? 'going by' : 'from'} ${BASIS_WORDS[basis]}${seen}`;
  return `${name}: ${ACTION_WORDS[action]}, ${source}. ${sureness}${row.merged ? ' Later work is kept.' : ''}`;
}

const doubtsOf = ({ doubts }: Recovered) => doubts.map((doubt) => DOUBT_WORDS[doubt]).join('; ');

function leftOutBlocks(project: string, cause: Cause, rows: Recovered[]): Page {
  const shown = rows.slice(0, MOST_LEFT_OUT_SHOWN);
  const names = shown.map((row) => {
    const copy = row.copied_to === null ? '' : ` (the session had copied it to ${pathIn(project, row.copied_to)})`;
    const notInGit = row.advice === null ? ' (not in git)' : '';
    return pathIn(project, row.path) + notInGit + copy + (cause === 'inexact' ? `: ${doubtsOf(row)}` : '');
  });
  const more = rows.length > shown.length ? [`and ${count(rows.length - shown.length)} more, which --json lists`] : [];
  const advice = [...new Set(shown.flatMap((row) => row.advice ?? []))];
  const listsCommits = advice.some((command) => command.startsWith('git log'));
  return [
    text(CAUSE_WORDS[cause]),
    list([...names, ...more]),
    advice.length > 0 && code(advice.join('\n')),
    listsCommits && text('If a commit has a version, `git restore --source=COMMIT -- FILE` gives it.'),
  ];
}

function commitBlocks({ commits, advice }: LostCommits): Page {
  if (commits.length === 0)
    return [
      text('A git command may have dropped commits. Git keeps them for some weeks. In the project, try:'),
      code(advice),
    ];
  return [
    list(commits.map(({ id, subject }) => `${id.slice(0, 8)} ${subject}`)),
    text('No branch leads there any more, and no patch brings a commit back. This does:'),
    code(advice),
  ];
}

/** What to do with the patch. */
export function nextSteps({ totals, project, checked_against_disk }: Recovery): Page {
  if (totals.patched === 0) return [];
  const how = checked_against_disk
    ? 'or add --apply.'
    : 'which is not on this machine, so the patch was not checked against it.';
  return [text(`Nothing was changed. Read the patch, then give it to \`git apply\` in ${project}, ${how}`)];
}
