// A session's history as it can be known at this moment. `blame`, `checkpoints`, `show` and `recover` all read it, so
// they agree with each other. The SQL views show what was known at ingest.

import type { History } from '../history/history.js';
import type { Investigation } from '../investigation/investigation.js';
import { DAY_MS, END_OF_TIME, later } from '../model/time/bounds.js';
import { ProjectDisk } from '../sources/project/disk.js';
import { Relocation } from '../sources/project/relocation.js';
import type { Database } from './database/connect.js';
import { Investigator } from './investigator.js';

/** Earlier sessions tell of work that was never committed, and later ones of work that must be kept. */
const MOST_EARLIER = 3;
const MOST_LATER = 6;
const LONGEST_LOOK_BACK_MS = 7 * DAY_MS;

export interface LiveHistory {
  investigation: Investigation;
  others: Investigation[];
  history: History;
  /** Null where today's files are not to be looked at. */
  disk: ProjectDisk | null;
}

export class LiveHistories {
  private readonly disks = new Map<string, ProjectDisk>();
  private readonly investigator: Investigator;
  private readonly built = new Map<string, LiveHistory>();

  constructor(
    db: Database,
    private readonly relocation = Relocation.NONE,
  ) {
    this.investigator = new Investigator(db, (path, project) => this.diskOf(project).spelled(path), relocation);
  }

  private diskOf(project: string): ProjectDisk {
    const disk = this.disks.get(project) ?? ProjectDisk.of(project, this.relocation);
    this.disks.set(project, disk);
    return disk;
  }

  of(sessionId: string): LiveHistory {
    const live = this.built.get(sessionId) ?? this.build(sessionId);
    this.built.set(sessionId, live);
    return live;
  }

  private build(sessionId: string): LiveHistory {
    const { investigator } = this;
    const investigation = investigator.of(sessionId);
    const disk = this.diskOf(investigation.folders.project);
    const { from, to } = investigation.span;
    const found = [
      ...investigator.othersOf(sessionId, { from, to }),
      ...investigator.othersOf(sessionId, { from: later(from, -LONGEST_LOOK_BACK_MS), to: from }, from, MOST_EARLIER),
      ...investigator.othersOf(sessionId, { from: to, to: END_OF_TIME }, to, MOST_LATER),
    ];
    const others = [...new Map(found.map((other) => [other.session.id, other])).values()];
    const hasNeighbour = investigator.hasNeighbour(sessionId);
    return { investigation, others, disk, history: investigation.history({ others, hasNeighbour, isLive: true }) };
  }
}
