import type { Zone } from '../../model/time/zone.js';
import { code, fields, heading, lead, list, type Page, text } from '../../output/page.js';
import { count, plural } from '../../output/words.js';
import type { ArchiveTotals } from './coverage.js';
import type { DoctorReport } from './data.js';

const MOST_PROBLEMS = 10;
const STATUS = { risk: 'Risk', note: 'Note', ok: 'Fine' };

export function coverageText({ sessions, projects, first_at, last_at }: ArchiveTotals, zone: Zone): string {
  if (first_at === null || last_at === null) return 'no session';
  return `${plural(sessions, 'session')} in ${plural(projects, 'project')}, from ${zone.day(first_at)} to ${zone.day(last_at)}`;
}

export function doctorPage(report: DoctorReport, zone: Zone): Page {
  const { totals, problems, database } = report;
  const risks =
    totals.risks === 0
      ? 'No setting is known to put you at risk'
      : `${plural(totals.risks, 'setting puts', 'settings put')} you at risk`;
  const unread =
    problems.length === 0 ? '' : `; ${plural(problems.length, 'line or file', 'lines or files')} could not be read`;
  return [
    lead(`${risks}${unread}.`),
    fields({
      'Looked in': report.looked_in.map(({ path, exists }) => `${path}${exists ? '' : ' (not there)'}`).join('\n'),
      Database: `${database.path} (${(database.bytes / 1e6).toFixed(1)} MB)`,
      Holds: coverageText(report.coverage, zone),
      Settings: report.settings_files.map(({ level, path }) => `${path} (${level})`).join('\n') || 'no file found',
    }),
    ...report.rows.flatMap(
      ({ check, status, message, file, paste }): Page => [
        heading(`${STATUS[status]}: ${check}`),
        text(paste ? `${message}\nPut this in ${file}:` : message),
        paste !== null && code(paste),
      ],
    ),
    problems.length > 0 && heading('Could not be read'),
    list(
      problems
        .slice(0, MOST_PROBLEMS)
        .map(
          ({ source_file, source_line, problem }) =>
            `${source_file}${source_line ? `:${source_line}` : ''}: ${problem}`,
        ),
    ),
    problems.length > MOST_PROBLEMS && text(`\`ccsleuth query problems\` lists all ${count(problems.length)}.`),
    text('No setting was changed. Flags given to the client, and policies that it fetches, cannot be seen from here.'),
  ];
}
