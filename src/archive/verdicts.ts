// Judges the rewinds that have no verdict yet. It runs last, since a verdict also depends on other sessions.
import { judgePast } from '../analysis/rewind/past.js';
import { groupBy } from '../collections.js';
import type { Database } from './connect.js';
import { historyReader, unjudgedRewinds, verdictWriter } from './history.js';
import { inTransactions } from './transaction.js';

export function judgeRewinds(db: Database): Promise<void> {
  const [historyOf, write] = [historyReader(db), verdictWriter(db)];
  return inTransactions(db, (pause) => {
    for (const [sessionId, rewinds] of groupBy(unjudgedRewinds(db), (rewind) => rewind.sessionId)) {
      const history = historyOf(sessionId);
      for (const rewind of rewinds) {
        const target = { promptId: rewind.targetPromptId, ts: rewind.targetTs };
        const earliest = { promptId: rewind.earliestPromptId, ts: rewind.earliestTs };
        write(rewind, judgePast(history, { ...rewind, target, earliest }));
      }
      pause();
    }
  });
}
