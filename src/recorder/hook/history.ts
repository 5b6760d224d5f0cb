// The session's history as the journals alone tell it. The hook has neither the time nor the database for more.
import { recordedBackups, recordedCalls, withoutTranscript } from '../../evidence/snapshots/activities.js';
import { fromSnapshots } from '../../evidence/snapshots/index.js';
import { Journal } from '../../evidence/snapshots/journal.js';
import { History } from '../../history/history.js';
import type { Backups, Testimony } from '../../history/types.js';
import { type Restore, restoreOf, testimonyOf } from '../../rewinds/restore.js';
import { readJournal, readJournalWithParents } from '../../sources/recorder/journal-file.js';
import { LONGEST_SILENCE_MS, sessionsOf } from '../store/sessions.js';
import type { HookSession } from './session.js';

export class Recording {
  readonly journal: Journal;
  readonly backups: Backups;
  readonly project: string;
  /** What the sessions did that worked beside this one. */
  private readonly others: Testimony[];

  constructor(readonly session: HookSession) {
    this.journal = new Journal(readJournalWithParents(session.places, session.id), session.id);
    this.backups = recordedBackups(this.journal);
    this.project = this.journal.snapshots.at(-1)?.project ?? session.state.root;
    this.others = workBeside(session, this.journal);
  }

  history(restores: Restore[] = []): History {
    const work = withoutTranscript(this.journal, this.session.state.hasStopHook === true);
    const testimonies = [
      fromSnapshots(this.journal, this.others.length > 0),
      work,
      ...this.others,
      ...restores.map(testimonyOf),
    ];
    return new History(testimonies, { project: this.project, scratchpads: [] });
  }

  /** Null if the journal does not have the rewind. `earlier` are the rewinds before it. */
  pastRewind(rewindId: string): { restore: Restore; earlier: Restore[]; history: History } | null {
    const restores = this.restores();
    const place = restores.findIndex(({ id }) => id === rewindId);
    const restore = restores[place];
    return restore ? { restore, earlier: restores.slice(0, place), history: this.history(restores) } : null;
  }

  /** Of the rewinds in the journal. */
  restores(): Restore[] {
    if (this.journal.rewinds.length === 0) return [];
    const history = this.history();
    return this.journal.rewinds.map((rewind) => {
      const { rewindId: id, target, earliest, restored } = rewind;
      const found = { id, session: this.session.id, target, earliest, restored, during: this.journal.spanOf(rewind) };
      return restoreOf(found, history, this.backups);
    });
  }
}

/** Their journals are read only if a snapshot says that another session was at work. */
function workBeside({ places }: HookSession, { snapshots }: Journal): Testimony[] {
  const place = snapshots.findIndex(({ besideOtherSession }) => besideOtherSession);
  const before = snapshots[place - 1];
  if (!before) return [];
  const own = new Set(snapshots.map(({ sessionId }) => sessionId));
  return sessionsOf(places.project(before.project))
    .filter(
      ({ sessionId, activeAt }) => !own.has(sessionId) && activeAt > Date.parse(before.startedAt) - LONGEST_SILENCE_MS,
    )
    .flatMap(({ sessionId }) => {
      const journal = new Journal(readJournal(places, sessionId), sessionId);
      return [withoutTranscript(journal, false), { activities: recordedCalls(journal), evidence: [] }];
    });
}
