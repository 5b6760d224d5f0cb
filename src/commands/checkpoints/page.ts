import type { Zone } from '../../model/time/zone.js';
import { moreRows, pathIn } from '../../output/names.js';
import { fields, heading, lead, list, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { count, plural, shortId } from '../../output/words.js';
import { fileBlocks, leftovers } from '../rewind-report/file-outcomes.js';
import { gitSentence, RECORDER_ADVICE, remarkBlocks, wouldRecordingHelp } from '../rewind-report/remarks.js';
import type { CheckpointDetail, CheckpointsReport, DiskWarning } from './data.js';

const ADVICE = 'A restore also wipes out what you change in checkpointed files from now on. Commit first.';
const PROBLEMS = {
  'symbolic-link': 'is a symbolic link, which a restore may skip',
  'hard-link': 'has a hard link, so a restore may skip it',
  'backup-missing': 'has lost its backup file, so a restore would skip it',
};

const diskBlocks = (project: string, warnings: DiskWarning[]): Page => [
  warnings.length > 0 && heading('On this disk now'),
  list(warnings.map(({ path, problem }) => `${pathIn(project, path)} ${PROBLEMS[problem]}.`)),
];

function headline({ rows, totals: { unsafe, uncertain } }: CheckpointsReport): string {
  if (rows.length === 0) return 'This session has no prompt to go back to.';
  if (!rows.some((row) => row.has_checkpoint)) return 'This session has no checkpoints, so no code can be restored.';
  const of = `of ${plural(rows.length, 'prompt')}`;
  if (unsafe > 0)
    return `A code restore would leave changes behind for ${count(unsafe)} ${of}${uncertain > 0 ? `, and may for ${count(uncertain)} more` : ''}.`;
  return uncertain > 0
    ? `A code restore may leave changes behind for ${count(uncertain)} ${of}.`
    : 'A code restore to any of these prompts would undo every recorded change.';
}

export function checkpointsPage(report: CheckpointsReport, zone: Zone): Page {
  const { rows, project } = report;
  const session = shortId(report.session_id);
  const example = rows.findLast((row) => row.verdict !== 'safe');
  const label = (row: (typeof rows)[number]) =>
    `${row.rewound ? '(undone) ' : ''}${row.kind === 'shell' ? '!' : ''}${row.text}`;
  return [
    lead(headline(report)),
    fields({ Session: `${session}, ${report.title ?? 'untitled'}`.slice(0, 140), Project: project }),
    table(rows, [
      ['Id', 'fixed', (row) => shortId(row.prompt_id)],
      ['Prompt', 'line', label],
      ['Verdict', 'verdict', (row) => row.verdict],
      ['Undoes', 'count', (row) => row.files.filter((file) => file.outcome === 'restored').length],
      ['Leaves', 'text', (row) => leftovers(project, row.files)],
      ['When', 'fixed', (row) => zone.minute(row.ts), 'optional'],
    ]),
    moreRows(rows.length, report.totals.prompts),
    ...diskBlocks(project, report.warnings),
    // The first prompt has the remarks of all the later ones too.
    ...(rows[0] ? remarkBlocks(rows[0]) : []),
    example !== undefined &&
      text(`File by file: \`${paste`ccsleuth checkpoints ${session} --prompt ${shortId(example.prompt_id)}`}\``),
    rows.some((row) => wouldRecordingHelp(row.files)) && text(RECORDER_ADVICE[report.recording]),
    text(ADVICE),
  ];
}

const VERDICTS = {
  safe: 'Safe: a code restore to this prompt would undo every recorded change.',
  uncertain: 'Uncertain: a code restore to this prompt may leave changes behind.',
  unsafe: "Unsafe: a code restore to this prompt would leave changes behind, or overwrite others' work.",
};

export const checkpointPage = (detail: CheckpointDetail, zone: Zone): Page => [
  lead(VERDICTS[detail.verdict] + gitSentence(detail, 'The work since then')),
  fields({
    Prompt: detail.text,
    When: zone.minute(detail.ts),
    Project: detail.project,
    Checkpoint: detail.has_checkpoint ? null : 'none was taken',
  }),
  ...fileBlocks(detail.project, detail.rows, zone),
  ...diskBlocks(detail.project, detail.warnings),
  ...remarkBlocks(detail),
  wouldRecordingHelp(detail.rows) && text(RECORDER_ADVICE[detail.recording]),
  text(ADVICE),
];
