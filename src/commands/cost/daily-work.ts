// Prompts and edits by day, from which the review takes its daily rates and its shifts.
import { sum } from 'd3-array';
import type { Archive, SqlParameter } from '../../archive/queries.js';
import type { StartedBy } from '../../session/row.js';
import { quotient } from '../../stats/sums.js';

/** A prompt that has a turn. */
export interface PromptCost {
  session_id: string;
  /** The project, with its worktrees rolled up. */
  repository: string;
  day: string;
  model: string;
  client_version: string | null;
  bash_first: 'on' | 'off' | 'unknown';
  started_by: StartedBy;
  turns: number;
}

export interface SessionEdits {
  day: string;
  repository: string;
  started_by: StartedBy;
  bash_edits: number;
  tool_edits: number;
}

export interface PromptsAndEdits {
  /** Oldest first. */
  prompts: PromptCost[];
  edits: SessionEdits[];
}

export interface TurnSpan {
  first_at: string | null;
  last_at: string | null;
}

export const turnSpan = (archive: Archive, range: Record<string, SqlParameter>): TurnSpan =>
  archive.query<TurnSpan>('turn-span', range)[0] as TurnSpan;

export const workIn = (archive: Archive, range: Record<string, SqlParameter>): PromptsAndEdits => ({
  prompts: archive.query('prompt-costs', range),
  edits: archive.query('session-edits', range),
});

export const withPromptsBy = (work: PromptsAndEdits, who: StartedBy): PromptsAndEdits => ({
  ...work,
  prompts: work.prompts.filter(({ started_by }) => started_by === who),
});

export function editTotals(edits: SessionEdits[]) {
  const [bash_edits, tool_edits] = [sum(edits, (row) => row.bash_edits), sum(edits, (row) => row.tool_edits)];
  return { bash_edits, tool_edits, bash_edit_ratio: quotient(bash_edits, bash_edits + tool_edits) };
}

export const editsOf = (row: SessionEdits): number => row.bash_edits + row.tool_edits;

export function ratesOf({ prompts, edits }: PromptsAndEdits) {
  const turns = sum(prompts, (prompt) => prompt.turns);
  return {
    turns_per_prompt: quotient(turns, prompts.length),
    bash_edit_ratio: editTotals(edits).bash_edit_ratio,
  };
}

export const onDays = ({ prompts, edits }: PromptsAndEdits, days: string[]): PromptsAndEdits => {
  const wanted = new Set(days);
  return { prompts: prompts.filter(({ day }) => wanted.has(day)), edits: edits.filter(({ day }) => wanted.has(day)) };
};
