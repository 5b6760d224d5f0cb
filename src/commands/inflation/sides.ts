// Which prompts are treated, and which are their baseline.
import type { Archive, Value } from '../../archive/queries.js';
import type { PromptCost } from './prompt-costs.js';

export type Basis = 'marker' | 'behaviour' | 'date';

export interface Sides {
  basis: Basis;
  /** Undefined for a prompt that belongs to neither side. */
  isTreated(prompt: PromptCost): boolean | undefined;
}

interface Habit {
  session_id: string;
  by_bash: number;
  by_tools: number;
}

/** Fewer edits and reads than this show no habit. */
const MIN_USES = 3;

export const sidesByDate = (date: string): Sides => ({ basis: 'date', isTreated: ({ ts }) => ts >= date });

/** By the marker where any session has it, else by behaviour. `range` is the one that `prompts` came from. */
export function sidesByBashFirst(archive: Archive, prompts: PromptCost[], range: Record<string, Value> = {}): Sides {
  const marked = (prompt: PromptCost) => prompt.bash_first === 'on';
  if (prompts.some(marked)) return { basis: 'marker', isTreated: marked };
  const habits = archive.query<Habit>('session-habits', range).filter((row) => row.by_bash + row.by_tools >= MIN_USES);
  const prefersBash = new Map(habits.map((row) => [row.session_id, row.by_bash >= row.by_tools]));
  return { basis: 'behaviour', isTreated: ({ session_id }) => prefersBash.get(session_id) };
}
