import type { Zone } from '../../model/time/zone.js';
import { RECORD_NOTE } from '../../output/names.js';
import { type Block, type Cell, fields, lead, type Page, text } from '../../output/page.js';
import { count, plural } from '../../output/words.js';
import { costCell } from '../sessions/page.js';
import { entriesIn, type Timeline } from './data.js';
import { isWorthALine } from './entries.js';
import { foldedLines } from './timeline-lines.js';
import { timelineTables } from './timeline-table.js';

const BASH_FIRST: Record<string, string> = {
  on: ', which told Claude to work through Bash',
  unknown: ', which may have told Claude to work through Bash',
};

export function sessionFields(timeline: Timeline, zone: Zone, more: Record<string, Cell> = {}): Block {
  return fields({
    Session: timeline.session_id,
    Title: timeline.title,
    'Forked from': timeline.forked_from,
    Project: timeline.project,
    When: `${zone.minute(timeline.started_at)} to ${zone.minute(timeline.ended_at)}`,
    Transcript: timeline.source_file,
    'Claude Code': `${timeline.client_version ?? 'version unknown'}${BASH_FIRST[timeline.bash_first] ?? ''}`,
    Checkpoints: timeline.checkpoints_off ? 'none were taken, so /rewind can restore no file' : null,
    Cost: `${costCell(timeline.totals)} at list prices, in ${plural(timeline.totals.turns, 'turn')}`,
    ...more,
  });
}

export function timelineBlocks({ project, rows, totals }: Timeline, zone: Zone): Page {
  const lines = foldedLines(project, entriesIn(rows).filter(isWorthALine));
  return [
    rows.length < totals.events && text('The start of the session is left out. --limit 0 shows all.'),
    ...timelineTables(project, lines, zone),
    text(RECORD_NOTE),
  ];
}

export function timelinePage(timeline: Timeline, zone: Zone): Page {
  const { totals } = timeline;
  const allEdits = totals.bash_edits + totals.tool_edits;
  const counts = [
    plural(totals.prompts, 'prompt'),
    allEdits > 0 && `${count(totals.bash_edits)} of ${plural(allEdits, 'edit')} through Bash`,
    plural(totals.unsafe_rewinds, 'unsafe rewind'),
  ];
  return [
    lead(`${counts.filter((part) => part !== false).join(', ')}.`),
    sessionFields(timeline, zone),
    ...timelineBlocks(timeline, zone),
  ];
}
