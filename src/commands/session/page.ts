import type { Zone } from '../../model/time/zone.js';
import { moreRows, pathIn, RECORD_NOTE, recordAt } from '../../output/names.js';
import { type Cell, fields, lead, type Page, table, text } from '../../output/page.js';
import { count, plural, shortId, someOf } from '../../output/words.js';
import { EDIT_TOOLS } from '../../sources/claude/facts.js';
import { costCell } from '../sessions/page.js';
import type { Event, Timeline, TimelineChange } from './data.js';

const VERBS: Record<string, string> = { write: 'wrote', append: 'added to', delete: 'deleted', unknown: 'changed' };
const EXCERPT = 110;

const excerpt = (said: string) => (said.length > EXCERPT ? `${said.slice(0, EXCERPT)}…` : said).replace(/\s+/g, ' ');

function describeChange(project: string, { path, action, method, evidence, restorable }: TimelineChange): string {
  const file = path === null ? 'unknown files' : pathIn(project, path);
  if (evidence === 'possible') return `${method} may have changed ${file}`;
  return `${EDIT_TOOLS.has(method) ? '' : `${method} `}${VERBS[action]} ${file}${restorable === 1 ? '' : restorable === 0 ? ' (no checkpoint)' : ' (checkpoint in doubt)'}`;
}

function describe(project: string, event: Event): Cell {
  switch (event.type) {
    case 'prompt':
      return { short: excerpt(event.text), full: event.text };
    case 'rewind':
      return `${event.verdict}, id ${shortId(event.rewind_id)}, back to "${excerpt(event.target_prompt ?? '')}"`;
    case 'subagent':
      return 'started';
    case 'quiet':
      return someOf(Object.entries(event.tools).map(([tool, calls]) => `${count(calls)} ${tool}`));
    case 'call': {
      const parts = [
        ...event.changes.map((change) => describeChange(project, change)),
        ...event.findings.flatMap(({ rule, variant, path, detail }) => {
          if (rule === 'partial-read') return `${variant} read ${detail ?? 'part'} of ${pathIn(project, path)}`;
          return rule === 'stdin-guard' ? `stdin ${variant}` : [];
        }),
        ...(event.outcome === 'ok' ? [] : [event.outcome]),
      ];
      const shown = parts.length > 5 ? [...parts.slice(0, 4), `and ${parts.length - 4} more`] : parts;
      return { short: shown.join('; '), full: parts.join('; ') };
    }
  }
}

function labelOf(event: Event): string {
  const label = event.type === 'call' ? (event.tool.startsWith('mcp__') ? 'MCP tool' : event.tool) : event.type;
  return `${event.undone ? 'undone ' : ''}${event.agent_id ? 'sub ' : ''}${event.type === 'prompt' || event.type === 'rewind' ? label.toUpperCase() : label}`;
}

export function timelinePage(timeline: Timeline, zone: Zone): Page {
  const { rows, totals, project } = timeline;
  const oneDay = zone.day(timeline.started_at) === zone.day(timeline.ended_at);
  const edits = `${count(totals.bash_edits)} of ${plural(totals.bash_edits + totals.tool_edits, 'edit')} through Bash`;
  return [
    lead(`${plural(totals.prompts, 'prompt')}, ${edits}, ${plural(totals.unsafe_rewinds, 'unsafe rewind')}.`),
    fields({
      Session: timeline.session_id,
      Title: timeline.title,
      'Forked from': timeline.forked_from,
      Project: project,
      When: `${zone.minute(timeline.started_at)} to ${zone.minute(timeline.ended_at)}`,
      Client: `${timeline.client_version ?? 'unknown'}, Bash-first ${timeline.bash_first}`,
      Cost: `${costCell(totals)} at list prices, in ${plural(totals.turns, 'turn')}`,
    }),
    table(rows, [
      ['Time', 'fixed', ({ ts }) => zone.minute(ts).slice(oneDay ? 11 : 5)],
      ['Event', 'fixed', labelOf],
      ['What', 'text', (event) => describe(project, event)],
      ['Record', 'fixed', (event) => (event.type === 'call' ? recordAt(event) : null), 'optional'],
    ]),
    moreRows(rows.length, totals.events),
    text(
      `"undone" was taken out of the conversation by a rewind, "sub" ran in a subagent, and "quiet" calls changed no project file. ${RECORD_NOTE}`,
    ),
  ];
}
