import type { Zone } from '../../model/time/zone.js';
import { commandCell, moreRows, pathIn } from '../../output/names.js';
import { fields, lead, type Page, text } from '../../output/page.js';
import { count, plural, shortId } from '../../output/words.js';
import type { Blamed, BlameReport } from './data.js';

const UNSEEN = 'Changes by hand are not in transcripts, and scripts whose files are unknown are not listed.';

function how({ tool, agent_id, method, action, evidence, restorable, target }: Blamed): string {
  const who = tool === '!' ? 'your own command' : `${tool}${agent_id ? ' in a subagent' : ''}`;
  const checkpoint = restorable === null ? 'checkpoint in doubt' : restorable ? 'checkpointed' : 'no checkpoint';
  const what = `${action === 'unknown' ? 'change' : action}${target === 'pattern' ? ' by pattern' : ''}`;
  return `${who}${method === tool ? '' : ` (${method})`}: ${what}, ${evidence}, ${checkpoint}`;
}

export function blamePage({ path, in_every_project, rows, totals }: BlameReport, zone: Zone): Page {
  const where = in_every_project ? `${path} (any project's)` : path;
  if (totals.changes === 0) return [lead(`No recorded call changed ${where}.`), text(UNSEEN)];
  const describe = (row: Blamed) =>
    fields(
      {
        How: how(row),
        Command: commandCell(row.command),
        Prompt: row.prompt && `${row.rewound ? '(rewound) ' : ''}${row.prompt}`,
        Session: `${shortId(row.session_id)} in ${row.project}`,
        Record: `${row.source_file}:${row.source_line}`,
      },
      `${zone.minute(row.ts)}  ${pathIn(row.project, row.path)}`,
    );
  return [
    lead(
      `${plural(totals.changes, 'change')} to ${where} in ${plural(totals.sessions, 'session')}, ${count(totals.through_bash)} through Bash.`,
    ),
    ...rows.map(describe),
    moreRows(rows.length, totals.changes),
    text(UNSEEN),
  ];
}
