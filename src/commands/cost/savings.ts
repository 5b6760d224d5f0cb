// What could be saved, ranked, beside what the same came to in the period before.
import { sum } from 'd3-array';
import { compareText, groupBy } from '../../collections.js';
import { percent } from '../../output/words.js';
import { compare, withCounterpart } from '../../stats/compare.js';
import { quotient } from '../../stats/sums.js';
import { SAVING_KINDS, type SavingKind } from './saving-kinds.js';

export interface SessionSaving {
  session_id: string;
  title?: string | null;
  usd: number;
}

/** The rows of the `savings` view under one name, added up over a period. */
export interface SavingSum {
  name: string;
  /** Null where the saving is not counted turn by turn. */
  turns: number | null;
  usd: number;
  /** The whole cost of those turns. */
  turns_usd?: number | null;
  sessions: number;
  /** The largest first. */
  top_sessions: SessionSaving[];
}

/** One session's priced prompts on one model in one period. */
export interface SessionCell {
  session_id: string;
  project: string;
  model: string;
  bash_first: string;
  period: 'current' | 'previous';
  prompts: number;
  whole_usd: number;
  /** Their cost, less what the other savings have counted. */
  usd: number;
}

export interface Saving extends SavingSum, SavingKind {
  previous_usd: number;
  /** Of each period's bill. */
  share: number;
  previous_share: number;
  /** Of the share, since a quiet month lowers every amount. */
  trend: 'down' | 'up' | 'same';
}

const TOP_SESSIONS = 5;

/** Adds up rows that may name a session more than once. */
export function sumSaving(name: string, rows: (SessionSaving & { turns?: number; turns_usd?: number })[]): SavingSum {
  const sessions = [...groupBy(rows, (row) => row.session_id)]
    .map(([session_id, own]) => ({ session_id, usd: sum(own, (row) => row.usd) }))
    .sort((a, b) => b.usd - a.usd || compareText(a.session_id, b.session_id));
  return {
    name,
    turns: sum(rows, (row) => row.turns) || null,
    usd: sum(sessions, (session) => session.usd),
    turns_usd: sum(rows, (row) => row.turns_usd) || null,
    sessions: sessions.length,
    top_sessions: sessions.slice(0, TOP_SESSIONS),
  };
}

/**
 * What Bash-first sessions cost beyond others in their project and model, less what the other savings have counted.
 * Whether they cost more at all is judged on their whole cost: the instruction itself causes some of those savings,
 * and would go unmentioned if they hid the difference.
 */
function bashFirstExcess(sessionCells: SessionCell[]): (SessionSaving & Pick<SessionCell, 'period'>)[] {
  const cellsOf = (amount: 'whole_usd' | 'usd') =>
    withCounterpart(
      sessionCells.map((cell) => ({
        session: cell.session_id,
        stratum: `${cell.project}\0${cell.model}`,
        treated: cell.bash_first === 'on',
        count: cell.prompts,
        total: cell[amount],
        period: cell.period,
      })),
    );
  const whole = compare(cellsOf('whole_usd'));
  if (!whole || whole.low <= 1) return [];
  const cells = cellsOf('usd');
  const ratio = compare(cells)?.ratio ?? 1;
  if (ratio <= 1) return [];
  return cells
    .filter((cell) => cell.treated)
    .map(({ session, period, total }) => ({ session_id: session, period, usd: total - total / ratio }));
}

function trendOf(share: number, previousShare: number): Saving['trend'] {
  if (percent(share) === percent(previousShare)) return 'same';
  return share < previousShare ? 'down' : 'up';
}

interface SavingsToRank {
  current: SavingSum[];
  previous: SavingSum[];
  cells: SessionCell[];
  bills: Record<SessionCell['period'], number | null>;
}

/** The largest first. One that has gone since the period before is still listed, with no dollars. */
export function rankSavings(sums: SavingsToRank): Saving[] {
  const excess = bashFirstExcess(sums.cells);
  const sumOf = (period: SessionCell['period'], name: string) => {
    const estimated = name === 'bash-first' ? excess.filter((row) => row.period === period) : [];
    return sums[period].find((counted) => counted.name === name) ?? sumSaving(name, estimated);
  };
  return Object.entries(SAVING_KINDS)
    .map(([name, kind]): Saving => {
      const [now, then] = [sumOf('current', name), sumOf('previous', name)];
      const share = quotient(now.usd, sums.bills.current ?? 0) ?? 0;
      const previous_share = quotient(then.usd, sums.bills.previous ?? 0) ?? 0;
      return { ...now, ...kind, previous_usd: then.usd, share, previous_share, trend: trendOf(share, previous_share) };
    })
    .filter(({ usd, previous_usd }) => usd > 0 || previous_usd > 0)
    .sort((a, b) => b.usd - a.usd || b.previous_usd - a.previous_usd);
}
