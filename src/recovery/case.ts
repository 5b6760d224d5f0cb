// An incident, with all that can be known of its files.

import type { Reversal } from '../contents/recorded.js';
import { isExecutable, type RecordedContents } from '../contents/recorded.js';
import { reversalsOf } from '../contents/reversals.js';
import type { Look } from '../contents/solver/events.js';
import { version } from '../contents/text/version.js';
import type { WorkedOut } from '../contents/worked-out.js';
import type { History } from '../history/history.js';
import { ABSENT } from '../model/content.js';
import { contentOf, type ProjectDisk } from '../sources/project/disk.js';
import type { Incident } from './incident.js';
import { undoingOf } from './incident.js';

export interface Case {
  incident: Incident;
  project: string;
  history: History;
  /** Null when the project is not on this machine. */
  disk: ProjectDisk | null;
  recorded: RecordedContents;
  workedOut: WorkedOut;
}

/** Where a file is today. That is its recorded path, unless the project has moved. */
export const placeOf = ({ disk }: Pick<Case, 'disk'>, path: string): string => disk?.relocation.onDisk(path) ?? path;

/** The steps that take the file back: from the recorder if it saw them, and else worked out. */
export function reversalsFor(found: Case, path: string): Reversal[] {
  const { incident, history, recorded, workedOut } = found;
  if (incident.isToMoment) return [toMoment(found, path)];
  const undoing = undoingOf(incident, history, path);
  return recorded.reversalsOf(path, undoing) ?? reversalsOf(workedOut.solverOf(path), undoing);
}

/** From the file as it is now straight to what it held at the incident's start. */
function toMoment({ incident: { since }, disk, recorded, workedOut }: Case, path: string): Reversal {
  const entry = disk?.at(path);
  const now = entry && contentOf(entry);
  // A project that is not here may have been removed, so only its whole old content is of any use.
  const rest = { after: version(now ?? ABSENT, 'disk'), steps: [] };
  const executable = entry?.kind === 'file' ? entry.executable : null;
  const seen = recorded.stateAt(path, since);
  if (seen)
    return {
      ...rest,
      before: version(seen.content, 'recorder'),
      modes: { before: isExecutable(seen.state), after: executable },
    };

  const [solver, moment] = [workedOut.solverOf(path), workedOut.moment as Look];
  const keepsMode = now?.exists !== false && solver.steps.every((step) => step.at <= since || step.keepsMode);
  const modes = keepsMode ? undefined : { before: solver.wasExecutableBefore(moment), after: executable };
  return { ...rest, before: solver.before(moment), modes };
}
