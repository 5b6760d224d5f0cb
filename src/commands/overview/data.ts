import type { Archive } from '../../archive/queries.js';
import { recentShift } from '../cost/shifts.js';
import { archiveTotals } from '../doctor/archive-totals.js';
import { editsReport } from '../edits/data.js';
import { compareSides } from '../inflation/comparison.js';
import { lossesOf } from '../inflation/direct.js';
import { sidesByBashFirst } from '../inflation/sides.js';
import { countRewinds, type ListedRewind, standingOf } from '../rewind-report/data.js';
import { summaryAcrossSessions } from '../summary/data.js';

export type Overview = ReturnType<typeof overviewOf>;

interface Bill {
  cost_usd: number | null;
  saving_usd: number | null;
  unpriced_turns: number;
  lower_bound_turns: number;
  last_turn_at: string | null;
}

export function overviewOf(archive: Archive) {
  const rewinds = archive.query<ListedRewind>('rewinds');
  const bill = archive.query<Bill>('bill')[0] as Bill;
  return {
    ...editsReport(archive, 'month'),
    bill,
    shift: bill.last_turn_at === null ? null : recentShift(archive, bill.last_turn_at),
    inflation: compareSides(sidesByBashFirst(archive)),
    rewinds: {
      ...countRewinds(rewinds),
      hints: archive.query('rewind-hints').length,
      last_unsafe_id: rewinds.find((rewind) => standingOf(rewind) === 'unsafe')?.rewind_id ?? null,
    },
    hangs: lossesOf(archive).hangs,
    coverage: archiveTotals(archive),
    ...(archive.filter.since !== null && { summary: summaryAcrossSessions(archive) }),
  };
}
