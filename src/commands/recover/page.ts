import { groupBy } from '../../collections.js';
import { DOUBTS } from '../../contents/text/doubts.js';
import { isWithin } from '../../model/paths.js';
import type { Zone } from '../../model/time/zone.js';
import { pathIn } from '../../output/names.js';
import { code, heading, lead, list, type Page, text } from '../../output/page.js';
import { count, plural, someOf } from '../../output/words.js';
import type { LostCommits } from '../../recovery/lost-commits.js';
import type { Cause } from '../../recovery/plan.js';
import { BASIS_WORDS } from '../show/basis-words.js';
import type { Recovered, Recovery } from './data.js';
import { CAUSE_WORDS } from './wording.js';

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
    : `The ${subject} ${subject === 'copy' ? 'holds' : 'takes back'} ${plural(patched, 'file')}${cannot > 0 ? `; ${missing}` : ''}.`;
}

/** The account of the files. `subject` is what holds the changes. */
export function recoveryPage(recovery: Recovery, zone: Zone, subject: 'patch' | 'plan' | 'copy'): Page {
  const { rows, project, partly_known, git_problem } = recovery;
  const leftOut = groupBy(
    rows.filter((row) => row.cause),
    (row) => row.cause as Cause,
  );
  const described = rows.filter((row) => row.status !== 'cannot');
  const isInProject = ({ path }: Recovered) => isWithin(project, path ?? project);
  const outside = described.filter((row) => !isInProject(row));
  const folders = someOf(partly_known.map((path) => pathIn(project, path)));
  return [
    lead(headline(recovery, subject)),
    recovery.code_restored === 'no' &&
      text('Only the conversation was restored, so this covers every change since that prompt.'),
    recovery.with_root !== null && text(`${project} is not here, but you seem to be in a copy of it. To use that:`),
    recovery.with_root !== null && code(recovery.with_root),
    git_problem !== null && text(`Git could not read the repository, so its versions were not used: ${git_problem}`),
    list(described.filter(isInProject).map((row) => describe(project, row, zone))),
    outside.length > 0 && heading('Outside the project'),
    list(outside.map((row) => describe(project, row, zone))),
    folders !== '' && text(`Any file in ${folders} that git never had and no record names is not listed.`),
    leftOut.size > 0 && heading(`Not in the ${subject}`),
    ...[...leftOut].flatMap(([cause, ofCause]) => leftOutBlocks(project, cause, ofCause)),
    recovery.lost_commits.length > 0 && heading('Dropped commits'),
    ...recovery.lost_commits.flatMap(commitBlocks),
  ];
}

function describe(project: string, row: Recovered, zone: Zone): string {
  const { action, basis, certainty, old_content_at } = row;
  const name = nameOf(project, row);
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

const nameOf = (project: string, { path, real_path }: Recovered) =>
  pathIn(project, path) + (real_path ? ` (which is ${real_path})` : '');

const doubtsOf = ({ doubts }: Recovered) => doubts.map((doubt) => DOUBTS[doubt][2]).join('; ');

function leftOutBlocks(project: string, cause: Cause, rows: Recovered[]): Page {
  const shown = rows.slice(0, MOST_LEFT_OUT_SHOWN);
  const names = shown.map((row) => {
    const copy = row.copied_to === null ? '' : ` (the session had copied it to ${pathIn(project, row.copied_to)})`;
    const notInGit = row.advice === null && cause === 'no-old-content' ? ' (not in git)' : '';
    return nameOf(project, row) + notInGit + copy + (cause === 'inexact' ? `: ${doubtsOf(row)}` : '');
  });
  const more = rows.length > shown.length ? [`and ${count(rows.length - shown.length)} more, which --json lists`] : [];
  const advice = [...new Set(shown.flatMap((row) => row.advice ?? []))];
  return [text(CAUSE_WORDS[cause]), list([...names, ...more]), advice.length > 0 && code(advice.join('\n'))];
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
export function nextSteps({ totals, project, apply }: Recovery): Page {
  if (totals.patched === 0) return [];
  const byGit = `give the patch to \`git apply --whitespace=nowarn --no-ignore-whitespace\` in ${project}`;
  if (apply === null)
    return [
      text(
        `Nothing was changed, and the patch was not checked, because the project is not on this machine. You can ${byGit}, or name the project's new place with --root.`,
      ),
    ];
  return [text('Nothing was changed. This writes the files, and can be undone:'), code(apply), text(`Or ${byGit}.`)];
}
