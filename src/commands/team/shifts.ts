// When the team's habits shifted, found as `cost` finds it.
import { sum } from 'd3-array';
import { DAY_MS, later } from '../../model/time/bounds.js';
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import type { PromptCost, SessionEdits } from '../cost/daily-work.js';
import { type Shift, shiftsIn } from '../cost/shifts.js';
import { localDay } from './days.js';
import { type Engine, sqlString } from './engine.js';
import { during, rowsOf, STARTED_BY, sessionsByMachine } from './queries.js';

/** A shift is told from the weeks on both sides of it. */
const DAYS_AROUND = 60;
const MOST_SESSIONS = 10_000;

/** Ids are random and start with hexadecimal digits, so those below some bound are a fair sample. */
function sampleOf(sessions: number): string {
  if (sessions <= MOST_SESSIONS) return '';
  const bound = Math.floor((MOST_SESSIONS / sessions) * 16 ** 4);
  return `AND session_id < ${sqlString(bound.toString(16).padStart(4, '0'))}`;
}

/** The shifts in `reviewed`, where `last` is the time of its last turn. */
export async function teamShifts(engine: Engine, reviewed: Period, last: string, zone: Zone): Promise<Shift[]> {
  const around = {
    start: later(reviewed.start, -DAYS_AROUND * DAY_MS),
    end: later(reviewed.end, DAYS_AROUND * DAY_MS),
  };
  const sessions = sum(await sessionsByMachine(engine, around), (row) => row.sessions);
  const chosen = `${during(around)} ${sampleOf(sessions)}`;
  const byPrompt = `SELECT session_id, prompt_id, min(ts) AS ts, max(thread) AS thread, max(prompt_model) AS model,
      min_by(client_version, ts) AS client_version, sum(turns) AS turns
    FROM ${engine.qualify('spend')} WHERE ${chosen} GROUP BY 1, 2`;
  const prompts = await rowsOf<PromptCost>(
    engine,
    `SELECT x.session_id, s.repository, ${localDay('x.ts', around, zone)} AS day, x.model, x.client_version,
       s.bash_first, ${STARTED_BY} AS started_by, x.turns
     FROM (${byPrompt}) x JOIN sessions s ON s.session_id = x.session_id
     WHERE x.prompt_id IS NOT NULL ORDER BY x.ts, x.prompt_id`,
  );
  const edits = await rowsOf<SessionEdits>(
    engine,
    `SELECT e.day, s.repository, ${STARTED_BY} AS started_by, e.bash_edits, e.tool_edits
     FROM (
       SELECT ${localDay('ts', around, zone)} AS day, session_id, sum(bash_edits) AS bash_edits, sum(tool_edits) AS tool_edits
       FROM edit_counts WHERE ${chosen} GROUP BY 1, 2
     ) e
     JOIN sessions s ON s.session_id = e.session_id
     LEFT JOIN (SELECT session_id, max(thread) AS thread FROM (${byPrompt}) p GROUP BY 1) x ON x.session_id = e.session_id
     ORDER BY e.day, e.session_id`,
  );
  const shifts = shiftsIn({ localDay: (ts) => zone.day(ts) }, { prompts, edits }, last);
  return shifts.filter(({ day }) => day >= zone.day(reviewed.start));
}
