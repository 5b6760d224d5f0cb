import type { Archive } from '../../archive/queries.js';
import { recentShift } from '../cost/shifts.js';
import { coverageOf } from '../doctor/coverage.js';
import { editsReport } from '../edits/data.js';
import { bashFirstInflation } from '../inflation/data.js';
import { lossesOf } from '../inflation/direct.js';
import { countVerdicts, type Rewind } from '../rewinds/data.js';

export type Overview = ReturnType<typeof overviewOf>;

export function overviewOf(archive: Archive) {
  const rewinds = archive.query<Rewind>('rewinds');
  return {
    ...editsReport(archive, 'month'),
    shift: recentShift(archive),
    inflation: bashFirstInflation(archive),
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
