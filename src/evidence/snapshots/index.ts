// What the recorder's journal says.
import type { Testimony } from '../../history/types.js';
import { recordedCalls } from './activities.js';
import { recordedStretches, seenChanges } from './changes.js';
import type { Journal } from './journal.js';

/** With `knowsOthers`, the work of other sessions is in the history too. */
export const fromSnapshots = (journal: Journal, knowsOthers = false): Testimony => ({
  activities: recordedCalls(journal),
  evidence: [...seenChanges(journal, knowsOthers), ...recordedStretches(journal)],
});
