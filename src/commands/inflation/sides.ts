// Which prompts are under study (the treated side), and which they are compared with (the baseline).
import type { Archive, SqlParameter } from '../../archive/queries.js';
import type { StartedBy } from '../../session/row.js';
import { type Prompter, studiedIn } from './started-by.js';

export type SideBasis = 'marker' | 'behaviour' | 'date';

/** A row of session-costs.sql: the prompts of one session that began on one model. */
export interface SessionCost {
  session_id: string;
  /** The project, with its worktrees rolled up. */
  repository: string;
  started_by: StartedBy;
  bash_first: 'on' | 'off' | 'unknown';
  model: string;
  is_after: number;
  prompts: number;
  priced_prompts: number;
  turns: number;
  lower_bound_turns: number;
  cache_read_tokens: number;
  /** Of the priced prompts. */
  cost_usd: number;
}

export interface Sides {
  basis: SideBasis;
  prompts_by: Prompter;
  rows: SessionCost[];
  /** The prompts of programs and agent teams, where people's are studied. */
  automated: SessionCost[];
  /** Undefined for a row that belongs to neither side. */
  isTreated(row: SessionCost): boolean | undefined;
}

interface Habit {
  session_id: string;
  by_bash: number;
  by_tools: number;
}

/** Fewer edits and reads than this show no habit. */
const MIN_USES = 3;

function promptsToStudy(archive: Archive, parameters: Record<string, SqlParameter>) {
  const all = archive.query<SessionCost>('session-costs', parameters);
  const prompts_by = studiedIn(all);
  return {
    prompts_by,
    rows: all.filter((row) => row.started_by === prompts_by),
    automated: all.filter((row) => row.started_by !== prompts_by),
  };
}

/** `before` is an ISO time. */
export const sidesByDate = (archive: Archive, before: string): Sides => ({
  basis: 'date',
  ...promptsToStudy(archive, { before }),
  isTreated: (row) => row.is_after === 1,
});

/** By the record of the Bash-first instruction where any session has it, else by what the sessions did. */
export function sidesByBashFirst(archive: Archive, range: Record<string, SqlParameter> = {}): Sides {
  const studied = promptsToStudy(archive, range);
  const marked = (row: SessionCost) => row.bash_first === 'on';
  if (studied.rows.some(marked)) return { basis: 'marker', ...studied, isTreated: marked };
  const habits = archive.query<Habit>('session-habits', range).filter((row) => row.by_bash + row.by_tools >= MIN_USES);
  const prefersBash = new Map(habits.map((row) => [row.session_id, row.by_bash >= row.by_tools]));
  return { basis: 'behaviour', ...studied, isTreated: ({ session_id }) => prefersBash.get(session_id) };
}
