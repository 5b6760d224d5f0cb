import type { Archive } from '../../archive/queries.js';
import { recentShift } from '../cost/shifts.js';
import { coverageOf } from '../doctor/coverage.js';
import { editsReport } from '../edits/data.js';
import { compareSides } from '../inflation/comparison.js';
import { lossesOf } from '../inflation/direct.js';
import type { PromptCost } from '../inflation/prompt-costs.js';
import { sidesByBashFirst } from '../inflation/sides.js';
import { countVerdicts, type Rewind } from '../rewinds/data.js';

export type Overview = ReturnType<typeof overviewOf>;

interface Bill {
  cost_usd: number | null;
  saving_usd: number;
  unpriced_turns: number;
}

export function overviewOf(archive: Archive) {
  const rewinds = archive.query<Rewind>('rewinds');
  const prompts = archive.query<PromptCost>('prompt-costs');
  return {
    ...editsReport(archive, 'month'),
    bill: archive.query<Bill>('bill')[0] as Bill,
    shift: recentShift(archive, prompts),
    inflation: compareSides(prompts, sidesByBashFirst(archive, prompts)),
    rewinds: {
      rewinds: rewinds.length,
      ...countVerdicts(rewinds),
      hints: archive.query('rewind-hints').length,
      last_unsafe_id: rewinds.find((rewind) => rewind.verdict === 'unsafe')?.rewind_id ?? null,
    },
    hangs: lossesOf(archive).hangs,
    coverage: coverageOf(archive),
  };
}
