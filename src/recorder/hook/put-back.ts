// Carries out "Restore everything", with the writer of `recover --apply`.
import { basename } from 'node:path';
import { plural } from '../../output/words.js';
import { placeOf } from '../../recovery/case.js';
import { editsOf } from '../../recovery/edits.js';
import { aimOf } from '../../recovery/plan.js';
import { saveCopies } from '../../recovery/saved.js';
import { outdated } from '../../recovery/writer.js';
import { writeRepair } from '../repair.js';
import { planFor } from './case.js';
import { ccsleuthCommand } from './command.js';
import { Recording } from './history.js';
import { record } from './record.js';
import type { HookSession } from './session.js';

/** Returns the line that says what was done, or null if there was nothing to write. */
export function putBack(session: HookSession, rewindId: string): string | null {
  const recording = new Recording(session);
  const past = recording.pastRewind(rewindId);
  if (!past) return null;
  const { found, planned } = planFor(recording, past.history, past.restore, past.earlier);
  const edits = editsOf(found, planned, recording.journal.snapshots);
  if (outdated(edits).length > 0) return 'nothing was restored, because some files are still being written.';

  const repair = aimOf(found.incident, planned);
  const project = placeOf(found, found.project);
  const origin = { project, session: session.id, database: session.places.database, repair };
  const saved = edits.length > 0 ? saveCopies(session.places.data, origin, edits) : null;
  const skipped = writeRepair(session.places, origin, edits, () => record(session, { trigger: 'repair' }));
  if (saved === null) return null;
  const undo = `${ccsleuthCommand()} recover --undo ${basename(saved)} --yes`;
  return `restored ${plural(edits.length - skipped.length, 'file')}. To undo: ${undo}`;
}
