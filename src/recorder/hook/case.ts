// The plan that `recover` would make for a rewind, from the journal and the store alone.
import { ProjectRecords } from '../../contents/project-records.js';
import { recordedContents } from '../../contents/recorded.js';
import { WorkedOut } from '../../contents/worked-out.js';
import type { History } from '../../history/history.js';
import type { Case } from '../../recovery/case.js';
import { rewindIncident } from '../../recovery/incident.js';
import { type PlannedFile, plan } from '../../recovery/plan.js';
import type { Restore } from '../../rewinds/restore.js';
import { ProjectDisk } from '../../sources/project/disk.js';
import type { Recording } from './history.js';

export interface RewindPlan {
  found: Case;
  planned: PlannedFile[];
}

/** `earlier` are the session's rewinds before this one. */
export function planFor(recording: Recording, history: History, restore: Restore, earlier: Restore[]): RewindPlan {
  const { project, session, journal } = recording;
  const disk = ProjectDisk.of(project);
  const recorded = recordedContents(session.places, journal.snapshots, history, disk);
  const records = new ProjectRecords({
    project,
    history,
    recorded,
    disk,
    listedPaths: [],
    calls: [],
    statuses: [],
    looks: new Map(),
    promptTimes: [],
    backupsOf: () => [],
    gitOf: () => null,
  });
  const incident = rewindIncident(history, restore, earlier);
  const found = { incident, project, history, disk, recorded, workedOut: new WorkedOut(records, incident.includes) };
  return { found, planned: plan(found, { takesInexact: false, way: 'apply' }) };
}
