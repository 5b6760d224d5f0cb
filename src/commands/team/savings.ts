// The team's savings. All but one are sums; what Bash-first costs is estimated by comparing sessions.
import { sum } from 'd3-array';
import { withCounterpart } from '../../stats/compare.js';
import { rankSavings, type Saving, type SavingSum, type SessionCell } from '../cost/savings.js';
import type { Prompter } from '../inflation/started-by.js';
import type { PromptSums } from './queries.js';

/**
 * With more sessions than this, the engine adds up each machine's first. The estimate is the same, and whether it is
 * beyond noise is then judged from how machines differ.
 */
export const MOST_SESSIONS_COMPARED = 20_000;

interface PeriodSums {
  savings: SavingSum[];
  byPrompts: PromptSums[];
  totals: { cost_usd: number | null };
}

export function teamSavings(
  current: PeriodSums,
  previous: PeriodSums,
  unit: 'session_id' | 'machine',
  studied: Prompter,
): Saving[] {
  const cells = [...cellsOf(current, 'current', studied), ...cellsOf(previous, 'previous', studied)];
  const bills = { current: current.totals.cost_usd, previous: previous.totals.cost_usd };
  const savings = rankSavings({ current: current.savings, previous: previous.savings, cells, bills });
  if (unit === 'session_id') return savings;

  // What `rankSavings` took for sessions were machines.
  const compared = withCounterpart(
    cells.map((cell) => ({ ...cell, stratum: `${cell.project}\0${cell.model}`, treated: cell.bash_first === 'on' })),
  );
  const sessions = sum(compared, (cell) => (cell.treated && cell.period === 'current' ? cell.sessions : 0));
  return savings.map((saving) => (saving.name === 'bash-first' ? { ...saving, sessions, top_sessions: [] } : saving));
}

function cellsOf(
  { byPrompts }: PeriodSums,
  period: SessionCell['period'],
  studied: Prompter,
): (SessionCell & { sessions: number })[] {
  return byPrompts
    .filter((row) => row.priced_prompts > 0 && row.started_by === studied)
    .map((row) => ({
      session_id: row.unit,
      project: row.repository,
      model: row.model ?? 'unknown',
      bash_first: row.bash_first ?? 'unknown',
      period,
      prompts: row.priced_prompts,
      whole_usd: row.cost_usd ?? 0,
      usd: row.other_usd ?? 0,
      sessions: row.sessions,
    }));
}
