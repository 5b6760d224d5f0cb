import type { Zone } from '../../model/time/zone.js';
import { moreRows, RECORD_NOTE } from '../../output/names.js';
import { type Block, fields, lead, type Page, text } from '../../output/page.js';
import { count, plural } from '../../output/words.js';
import { costCell } from '../sessions/page.js';
import { entriesIn, type Timeline } from './data.js';
import { timelineTable } from './timeline-table.js';

export function sessionFields(timeline: Timeline, zone: Zone): Block {
  return fields({
    Session: timeline.session_id,
    Title: timeline.title,
    'Forked from': timeline.forked_from,
    Project: timeline.project,
    When: `${zone.minute(timeline.started_at)} to ${zone.minute(timeline.ended_at)}`,
    'Claude Code': `${timeline.client_version ?? 'version unknown'}, Bash-first instruction ${timeline.bash_first}`,
    Cost: `${costCell(timeline.totals)} at list prices, in ${plural(timeline.totals.turns, 'turn')}`,
  });
}

export function timelineBlocks({ project, rows, totals }: Timeline, zone: Zone): Page {
  return [timelineTable(project, entriesIn(rows), zone), moreRows(rows.length, totals.events), text(RECORD_NOTE)];
}

export function timelinePage(timeline: Timeline, zone: Zone): Page {
  const { totals } = timeline;
  const edits = `${count(totals.bash_edits)} of ${plural(totals.bash_edits + totals.tool_edits, 'edit')} through Bash`;
  return [
    lead(`${plural(totals.prompts, 'prompt')}, ${edits}, ${plural(totals.unsafe_rewinds, 'unsafe rewind')}.`),
    sessionFields(timeline, zone),
    ...timelineBlocks(timeline, zone),
  ];
}
