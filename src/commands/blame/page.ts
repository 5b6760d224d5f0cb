import type { Zone } from '../../model/time/zone.js';
import { commandCell, moreRows, pathIn, projectColumn, RECORD_NOTE, recordAt } from '../../output/names.js';
import { type Block, fields, heading, lead, type Page, table, text } from '../../output/page.js';
import { count, plural, shortId } from '../../output/words.js';
import { checkpointWords, verbOf } from '../session/call-words.js';
import type { BlameReport } from './data.js';

type Row = BlameReport['rows'][number];

const UNSEEN = 'Changes by hand are not in transcripts, and scripts whose files are unknown are not listed.';

function how(row: Row): string {
  const { tool, agent_id, method, evidence, restorable, target } = row;
  const who = tool === '!' ? 'Your own command' : `${tool}${agent_id ? ' in a subagent' : ''}`;
  const what = target === 'pattern' ? 'what this folder or glob held' : 'it';
  return `${who}${method === tool ? '' : ` (${method})`} ${verbOf(row)} ${what}; ${evidence}, ${checkpointWords(restorable)}`;
}

function changeBlock(row: Row, zone: Zone): Block {
  return fields(
    {
      How: how(row),
      Command: commandCell(row.command),
      Prompt: row.prompt && commandCell(`${row.rewound ? '(rewound) ' : ''}${row.prompt}`),
      'Typed since': commandCell(row.messages.join('\n') || null),
      Session: `${shortId(row.session_id)} in ${row.project}`,
      Record: recordAt(row),
    },
    `${zone.minute(row.ts)}  ${pathIn(row.project, row.path)}`,
  );
}

function guessBlocks(guesses: Row[], all: number, zone: Zone): Page {
  if (all === 0) return [];
  return [
    heading(`${plural(all, 'guess', 'guesses')}, counted apart`),
    text('These calls may have changed it. Each worked on a whole folder, or its record leaves the effect in doubt.'),
    table(guesses, [
      ['When', 'fixed', (row) => zone.minute(row.ts)],
      projectColumn(guesses, 'optional'),
      ['Command', 'line', (row) => row.command ?? row.tool],
      ['Record', 'fixed', recordAt],
    ]),
    guesses.length < all && text('--limit 0 shows all of them.'),
  ];
}

function headline({ path, in_every_project, totals }: BlameReport): string {
  const where = in_every_project ? `${path} (in any project)` : path;
  if (totals.changes === 0) return `No recorded call is known to have changed ${where}.`;
  return `${plural(totals.changes, 'change')} to ${where} in ${plural(totals.sessions, 'session')}, ${count(totals.through_bash)} through Bash.`;
}

export function blamePage(report: BlameReport, zone: Zone): Page {
  const { rows, totals } = report;
  const changes = rows.filter((row) => !row.is_guess);
  const guesses = rows.filter((row) => row.is_guess);
  return [
    lead(headline(report)),
    ...changes.map((row) => changeBlock(row, zone)),
    moreRows(changes.length, totals.changes),
    ...guessBlocks(guesses, totals.guesses, zone),
    text(rows.length > 0 ? `${RECORD_NOTE} ${UNSEEN}` : UNSEEN),
  ];
}
