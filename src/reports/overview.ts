import type { Archive } from '../store/queries.js';
import { coverageOf } from './coverage.js';
import { editsReport } from './edits.js';
import { lossesOf } from './inflation/direct.js';
import { bashFirstInflation } from './inflation/index.js';
import { countVerdicts, type Rewind } from './rewinds.js';
import { recentShift } from './shifts.js';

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
