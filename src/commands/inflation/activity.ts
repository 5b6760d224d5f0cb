// The rows that the inflation, cost and shift reports share.
import { sum } from 'd3-array';
import type { Archive } from '../../archive/queries.js';

/** A prompt that has a turn. */
export interface PromptCost {
  session_id: string;
  project: string;
  ts: string;
  day: string;
  model: string;
  client_version: string | null;
  bash_first: 'on' | 'off' | 'unknown';
  turns: number;
  lower_bound_turns: number;
  cache_read_tokens: number;
  cost_usd: number | null;
}

export interface SessionEdits {
  day: string;
  project: string;
  bash_edits: number;
  tool_edits: number;
}

export interface Activity {
  /** Oldest first. */
  prompts: PromptCost[];
  edits: SessionEdits[];
}

export interface TurnSpan {
  first_at: string | null;
  last_at: string | null;
}

export const turnSpan = (archive: Archive): TurnSpan => archive.query<TurnSpan>('turn-span')[0] as TurnSpan;

export const quotient = (part: number, whole: number): number | null => (whole === 0 ? null : part / whole);

export const editsOf = (row: SessionEdits): number => row.bash_edits + row.tool_edits;

export function ratesOf({ prompts, edits }: Activity) {
  const turns = sum(prompts, (prompt) => prompt.turns);
  const bashEdits = sum(edits, (row) => row.bash_edits);
  return {
    turns_per_prompt: quotient(turns, prompts.length),
    bash_edit_ratio: quotient(bashEdits, sum(edits, editsOf)),
  };
}

export const onDays = ({ prompts, edits }: Activity, days: string[]): Activity => {
  const wanted = new Set(days);
  return { prompts: prompts.filter(({ day }) => wanted.has(day)), edits: edits.filter(({ day }) => wanted.has(day)) };
};

/** Null when rows exist and none has a price, so that unpriced work never reads as free. */
export const dollarsOf = (rows: { cost_usd: number | null }[]): number | null =>
  rows.length > 0 && rows.every((row) => row.cost_usd === null) ? null : sum(rows, (row) => row.cost_usd);
