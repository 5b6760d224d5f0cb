import type { Zone } from '../../model/time/zone.js';
import { type Block, code, lead, type Page, table, text } from '../../output/page.js';
import { paste } from '../../output/paste.js';
import { plural } from '../../output/words.js';
import type { ExportScope } from './scope.js';
import type { Exported } from './write.js';

function scopeNote({ projects, since }: ExportScope, zone: Zone): Block | false {
  if (projects.length === 0 && since === null) return false;
  const where = projects.length > 0 ? ` in ${projects.join(', ')}` : '';
  const when = since === null ? '' : ` from ${zone.day(since)} on`;
  return text(`Only work${where}${when} is exported. Later exports keep to that, until you give --all.`);
}

export function exportPage(data: Exported & ExportScope & { folder: string; with_text: boolean }, zone: Zone): Page {
  const { folder, machines, rows, totals } = data;
  const sessions = rows.find((row) => row.table === 'sessions')?.rows ?? 0;
  const removed = totals.files_removed > 0 ? `, and removed ${totals.files_removed} of its earlier files` : '';
  if (sessions === 0) return [lead(`There are no sessions to export${removed}.`), scopeNote(data, zone)];
  const whose = machines.length === 1 ? machines[0] : plural(machines.length, 'machine');
  return [
    lead(`Exported ${plural(sessions, 'session')} of ${whose} to ${folder}.`),
    scopeNote(data, zone),
    text(`This run wrote ${totals.files_written} of the export's ${plural(totals.files, 'file')}${removed}.`),
    totals.sessions_kept > 0 &&
      text(
        `The folder held work of ${plural(totals.sessions_kept, 'session')} that this database lacks, as happens when ` +
          'a database is restored or copied. That work was kept.',
      ),
    table(rows, [
      ['Table', 'fixed', (row) => row.table],
      ['Rows', 'count', (row) => row.rows],
      ['Files', 'count', (row) => row.files],
      ['Bytes', 'count', (row) => row.bytes],
    ]),
    text(
      data.with_text
        ? 'The files hold prompts, titles, commands and paths. Anyone who can read the folder can read them.'
        : 'The files hold figures, ids and the names of repositories, but no prompt, title, command, branch or path.',
    ),
    text('To review all the exports in that folder:'),
    code(paste`ccsleuth team ${folder}`),
  ];
}
