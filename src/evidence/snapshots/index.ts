// What the recorder's journal says.
import type { Testimony } from '../../history/types.js';
import { recordedCalls } from './activities.js';
import { claimsBehindLinks } from './announced.js';
import { seenChanges } from './changes.js';
import { recordedStretches } from './coverage.js';
import type { Journal } from './journal.js';
import { fromRepairs } from './repairs.js';

/** With `knowsOthers`, the work of other sessions is in the history too. */
export function fromSnapshots(journal: Journal, knowsOthers = false): Testimony {
  const repairs = fromRepairs(journal.repairs, journal.sessionId);
  return {
    activities: [...recordedCalls(journal), ...repairs.activities],
    evidence: [
      ...seenChanges(journal, knowsOthers),
      ...recordedStretches(journal),
      ...claimsBehindLinks(journal),
      ...repairs.evidence,
    ],
  };
}
