import type { Zone } from '../../model/time/zone.js';
import { moreRows, pathIn, projectColumn } from '../../output/names.js';
import { fields, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, shortId, someOf } from '../../output/words.js';
import { skipsLinksSilently, skipsLostBackupsSilently } from '../../sources/claude/version.js';
import { type RewindDetail, type RewindsReport, standingOf } from './data.js';
import { fileBlocks, isLeft, leftovers } from './file-outcomes.js';
import { gitSentence, RECORDER_ADVICE, remarkBlocks, wouldRecordingHelp } from './remarks.js';

const MOST_HINTS = 5;
const MOST_EARLIER_REWINDS = 3;
const UNSEEN_REWINDS =
  'Transcripts do not show every rewind: one with no later prompt, or a restore of the code alone, may leave no trace.';
const UNSEEN_CHANGES = 'Changes made by hand or by other programs are not in transcripts, so check `git status` too.';

export function rewindsHeadline(totals: RewindsReport['totals']): string {
  const { hints } = totals;
  const unexplained =
    hints > 0 ? ` There ${hints === 1 ? 'is' : 'are'} ${plural(hints, 'sign')} of a rewind, with no proof.` : '';
  return verdictsSentence(totals) + unexplained;
}

function verdictsSentence({ rewinds, unsafe, uncertain, repaired }: RewindsReport['totals']): string {
  if (rewinds === 0) return 'No rewind was found.';
  if (repaired > 0 && unsafe + uncertain === 0)
    return rewinds === 1
      ? 'One rewind was found, and it has been repaired.'
      : `All ${count(rewinds)} rewinds were safe or have been repaired.`;
  if (unsafe + uncertain === 0)
    return rewinds === 1 ? 'One rewind was found, and it was safe.' : `All ${count(rewinds)} rewinds were safe.`;
  const were = (n: number) => (n === 1 ? 'was' : 'were');
  if (unsafe === 0)
    return `${count(uncertain)} of ${plural(rewinds, 'rewind')} ${were(uncertain)} uncertain; none is known to be unsafe.`;
  return `${count(unsafe)} of ${plural(rewinds, 'rewind')} ${were(unsafe)} unsafe${uncertain > 0 ? `, and ${count(uncertain)} uncertain` : ''}.`;
}

const SIGNS = {
  menu: 'the rewind menu was opened, and maybe cancelled',
  backups: 'edited files look restored, but their backups are gone',
};

/** A code restore after edits made only through Bash leaves nothing else, and that is the very case that matters. */
function hintBlocks(hints: RewindsReport['hints'], zone: Zone): Page {
  const [newest] = hints;
  if (!newest) return [];
  const opened = hints
    .slice(0, MOST_HINTS)
    .map((hint) => `${zone.minute(hint.ts)} in session ${shortId(hint.session_id)}: ${SIGNS[hint.sign]}`);
  return [
    heading('Signs of a rewind, with no proof'),
    list(hints.length > MOST_HINTS ? [...opened, `and ${hints.length - MOST_HINTS} earlier`] : opened),
    text(
      `What a rewind there would have left behind: \`${paste`ccsleuth checkpoints ${shortId(newest.session_id)}`}\`. ` +
        '`ccsleuth recorder install` records rewinds from now on.',
    ),
  ];
}

function stillLeft({ project, files, code_restored, repaired }: RewindsReport['rows'][number]) {
  if (repaired) return null;
  return leftovers(project, files) ?? (code_restored === 'no' ? '(code not restored)' : null);
}

export function rewindsPage({ rows, totals, hints, recording }: RewindsReport, zone: Zone): Page {
  const worst = rows.find((row) => standingOf(row) === 'unsafe') ?? rows.find((row) => standingOf(row) === 'uncertain');
  return [
    lead(rewindsHeadline(totals)),
    table(rows, [
      ['Rewind', 'fixed', (row) => shortId(row.rewind_id)],
      ['When', 'fixed', (row) => zone.minute(row.ts)],
      projectColumn(rows, 'optional'),
      ['Verdict', 'verdict', standingOf],
      ['Left behind', 'text', stillLeft],
    ]),
    moreRows(rows.length, totals.rewinds),
    rows.some((row) => row.code_restored === 'no') &&
      text(
        'A verdict is about restoring the code. Only the conversation was restored in ' +
          `${someOf(rows.flatMap((row) => (row.code_restored === 'no' ? shortId(row.rewind_id) : [])))}, so there every change stayed.`,
      ),
    worst !== undefined && text(`File by file: \`${paste`ccsleuth rewinds ${shortId(worst.rewind_id)}`}\``),
    rows.some((row) => wouldRecordingHelp(row.files)) && text(RECORDER_ADVICE[recording]),
    ...hintBlocks(hints, zone),
    text(`${UNSEEN_REWINDS} ${UNSEEN_CHANGES}`),
  ];
}

export function detailHeadline({ verdict, rows, project, code_restored, repaired }: RewindDetail): string {
  if (repaired) return `Repaired: this rewind was ${verdict}, and nothing that it left remains.`;
  if (verdict === 'safe') {
    if (rows.length === 0) return 'Safe: the records show no change that needed undoing.';
    return code_restored === 'no'
      ? 'Safe to restore, but the code was not restored: the changes are still there.'
      : 'Safe: the checkpoint covered every recorded change.';
  }
  if (verdict === 'uncertain' && rows.every((row) => row.outcome === 'restored')) {
    return 'Uncertain: a record of the undone work could not be read. `ccsleuth doctor` lists bad lines.';
  }
  if (verdict === 'uncertain') return 'Uncertain: no change is known to be left behind, but some may be.';
  const names = (overwritten: boolean) =>
    someOf(
      rows
        .filter((row) => isLeft(row) && (row.outcome === 'overwritten') === overwritten)
        .map((row) => pathIn(project, row.path)),
    );
  const [left, lost] = [names(false), names(true)];
  const harms = [left && `left changes in ${left}`, lost && `overwrote someone else's work in ${lost}`]
    .filter(Boolean)
    .join(', and ');
  return code_restored === 'no'
    ? `Unsafe: the code was not restored, and a restore would have ${harms.replace('overwrote', 'overwritten')}.`
    : `Unsafe: this rewind ${harms}.`;
}

/** Without this, "Safe" would be read as "the project is as it was". */
function earlierSentence({ earlier_rewinds, project }: RewindDetail): string {
  if (earlier_rewinds.length === 0) return '';
  const names = new Set(earlier_rewinds.flatMap(({ paths }) => paths.map((path) => pathIn(project, path))));
  const which = earlier_rewinds.length === 1 ? 'An earlier rewind' : 'Earlier rewinds';
  return ` ${which} in this session left changes in ${someOf([...names])}, which may still be there.`;
}

function silentFailures({ client_version: version, rows, code_restored }: RewindDetail): string[] {
  const has = (reason: string) => rows.some((row) => row.reason === reason);
  const unconfirmed = code_restored === 'unknown' && rows.some((row) => row.outcome === 'restored');
  return [
    skipsLinksSilently(version) &&
      (has('link') || unconfirmed) &&
      'Claude Code before 2.1.216 is reported to skip links without a warning.',
    skipsLostBackupsSilently(version) &&
      (has('backup-missing') || unconfirmed) &&
      'Claude Code before 2.1.260 is reported to claim success when a backup is missing.',
  ].filter((note) => note !== false);
}

const TRACES = {
  fork: 'a fork in the conversation',
  backups: 'the backups alone. Undoing the edits by hand looks the same, and an earlier prompt may fit too.',
  recorder: 'the recorder',
};

const RESTORED = {
  yes: 'yes, as the files just afterwards show',
  no: 'no: just afterwards the files were as before',
  unknown: 'unknown: no backup shows it either way',
};

export function rewindPage(rewind: RewindDetail, zone: Zone): Page {
  const { project, rows } = rewind;
  const later = ({ path, outcome, later_changes, last_changed_at }: (typeof rows)[number]) => {
    if (rewind.repaired && outcome !== 'restored') return 'put right';
    if (path === null || outcome === 'overwritten') return null;
    if (last_changed_at === null) return 'no later change is recorded';
    return `later work changed it ${plural(later_changes, 'more time')}, last at ${zone.minute(last_changed_at)}`;
  };
  return [
    lead(detailHeadline(rewind) + gitSentence(rewind) + earlierSentence(rewind)),
    fields({
      'Went back to': rewind.target_prompt,
      When: `just before ${zone.minute(rewind.ts)}`,
      Project: project,
      Session: `${shortId(rewind.session_id)}, Claude Code ${rewind.client_version ?? 'unknown'}`,
      'Seen from': TRACES[rewind.trace],
      Recorded: rewind.recording === 'whole' ? 'yes: the recorder saw the files before and after' : null,
      'Code restored': RESTORED[rewind.code_restored],
    }),
    ...fileBlocks(project, rows, zone, (row) => ({ Since: later(row) })),
    ...remarkBlocks(rewind),
    ...adviceBlocks(rewind),
    ...hintBlocks(rewind.later_hints, zone),
  ];
}

function adviceBlocks(rewind: RewindDetail): Page {
  const { rows } = rewind;
  const isSomethingLeft = rows.some(isLeft) || (rewind.code_restored === 'no' && rows.length > 0);
  const advice = [
    ...(isSomethingLeft && !rewind.repaired
      ? [`Take it back, after seeing the plan: \`${paste`ccsleuth recover ${shortId(rewind.rewind_id)} --apply`}\``]
      : []),
    ...rewind.earlier_rewinds
      .slice(0, MOST_EARLIER_REWINDS)
      .map(({ rewind_id }) => `See what an earlier rewind left: \`${paste`ccsleuth rewinds ${shortId(rewind_id)}`}\``),
    ...silentFailures(rewind),
    ...(rewind.recording === 'whole' ? [] : [UNSEEN_CHANGES]),
    ...(wouldRecordingHelp(rows) || (rewind.verdict === 'safe' && rewind.assumptions.length > 0)
      ? [RECORDER_ADVICE[rewind.recording]]
      : []),
  ];
  return [advice.length > 0 && heading('What to do'), list(advice)];
}
