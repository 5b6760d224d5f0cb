import type { Zone } from '../../model/time/zone.js';
import { code, fields, heading, lead, list, type Page, text } from '../../output/page.js';
import { count, plural } from '../../output/words.js';
import type { ArchiveTotals } from './archive-totals.js';
import type { DoctorReport } from './data.js';
import type { KeptStatus } from './kept.js';

const MOST_PROBLEMS = 10;
const STATUS = { risk: 'Risk', note: 'Note', ok: 'Fine' };
const TITLES: Record<string, string> = {
  'settings-file': 'a settings file that cannot be used',
  checkpoints: 'checkpoints are off',
  'bash-first': 'the Bash-first instruction',
  'disable-auto-mode': 'disableAutoMode is not enough',
  'bash-edit-diff': 'a setting in the wrong file',
  'edit-only-hook': 'a hook that misses shell edits',
  cleanup: 'how long transcripts are kept',
  recorder: 'the recorder',
};

const megabytes = (bytes: number) => `${(bytes / 1e6).toFixed(1)} MB`;

type Problem = DoctorReport['problems'][number];

const isAboutSession = ({ problem }: Problem): boolean => /^session .* could not be analysed/s.test(problem);

function problemList(title: string, problems: Problem[]): Page {
  const describe = ({ source_file, source_line, problem }: Problem) =>
    source_file === null ? problem : `${source_file}${source_line ? `:${source_line}` : ''}: ${problem}`;
  return [
    problems.length > 0 && heading(title),
    list(problems.slice(0, MOST_PROBLEMS).map(describe)),
    problems.length > MOST_PROBLEMS && text(`\`ccsleuth query problems\` lists all ${count(problems.length)}.`),
  ];
}

export function archiveTotalsText({ sessions, projects, first_at, last_at }: ArchiveTotals, zone: Zone): string {
  if (first_at === null || last_at === null) return 'no session';
  const [first, last] = [zone.day(first_at), zone.day(last_at)];
  const days = first === last ? `on ${first}` : `from ${first} to ${last}`;
  return `${plural(sessions, 'session')} in ${plural(projects, 'project')}, ${days}`;
}

function keptText({ is_on, path, files, linked_bytes, bytes, limits }: KeptStatus): string {
  if (!is_on) return 'no transcripts; `ccsleuth ingest --keep-days 365 --keep-gb 5` turns that on';
  return [
    `${path} (${megabytes(bytes)})`,
    `${plural(files, 'file')}: transcripts, backups and saved results, ${limits}`,
    ...(linked_bytes > 0 ? [`Links to ${megabytes(linked_bytes)} that Claude Code still has take no room.`] : []),
  ].join('\n');
}

export function doctorPage(report: DoctorReport, zone: Zone): Page {
  const { totals, problems, database } = report;
  const sessions = problems.filter(isAboutSession);
  const lines = problems.filter((problem) => !isAboutSession(problem));
  const summary = [
    totals.risks === 0
      ? 'No risk was found in the settings.'
      : `${plural(totals.risks, 'risk was', 'risks were')} found.`,
    sessions.length > 0 && `${plural(sessions.length, 'session')} could not be analysed.`,
    lines.length > 0 && `${plural(lines.length, 'line or file', 'lines or files')} could not be read.`,
  ];
  return [
    lead(summary.filter(Boolean).join(' ')),
    fields({
      'Looked in': report.looked_in.map(({ path, exists }) => `${path}${exists ? '' : ' (not there)'}`).join('\n'),
      Database: `${database.path} (${megabytes(database.bytes)})`,
      Holds: archiveTotalsText(report.coverage, zone),
      ...(report.kept && { Kept: keptText(report.kept) }),
      Settings: report.settings_files.map(({ level, path }) => `${path} (${level})`).join('\n') || 'no file found',
    }),
    ...report.rows.flatMap(
      ({ check, status, message, file, paste }): Page => [
        heading(`${STATUS[status]}: ${TITLES[check]}`),
        text(paste ? `${message}\nPut this in ${file}:` : message),
        paste !== null && code(paste),
      ],
    ),
    ...problemList('Could not be analysed', sessions),
    ...problemList('Could not be read', lines),
    text(
      'No setting was changed. Options on the command line of Claude Code, and policies in the Windows registry or ' +
        'in a macOS profile, were not checked.',
    ),
  ];
}
