// Asks every source about one session, and builds its history. Ingest and the commands all start here.
//
// It takes two passes. A rewind is found by the changes that nothing explains, so the first history knows of none. The
// second knows the restores, and also what the project and other sessions say about the times that are asked about.
import { Checkpoints } from '../evidence/checkpoints/checkpoints.js';
import { type AskedSpan, fromDisk, writesTo } from '../evidence/disk/index.js';
import { fromGit } from '../evidence/git/index.js';
import { fromSnapshots } from '../evidence/snapshots/index.js';
import { Journal } from '../evidence/snapshots/journal.js';
import { fromTranscript } from '../evidence/transcript/index.js';
import { overlaps } from '../history/activities.js';
import { History } from '../history/history.js';
import type { SessionFolders } from '../history/scope.js';
import type { Span, Testimony } from '../history/types.js';
import { END_OF_TIME, later } from '../model/time/bounds.js';
import { type Restore, restoreOf, testimonyOf } from '../rewinds/restore.js';
import { callsOf, foldersOf, type SessionCall } from '../session/calls/calls.js';
import type { Session } from '../session/session.js';
import { spellerOf } from '../sources/project/true-spelling.js';
import type { JournalEntry, RecordedRepair } from '../sources/recorder/entries.js';
import { afterLastMenu, RewindFinder } from './find-rewinds.js';
import { respell } from './respell.js';
import type { FoundRewind, Traces } from './types.js';

/** The last prompt's hooks run after its last record. */
export const AFTER_LAST_RECORD_MS = 10_000;

export type PastRestore = Restore & FoundRewind;

/** Gives the spelling that a file of the project has today, which a stored answer may no longer show. */
export type Respelling = (path: string, project: string) => string;

export interface Inquiry {
  /** Sessions that worked in the same place. */
  others?: Investigation[];
  /** The records of a session that was open beside this one are known, so `others` has all that it changed. */
  hasNeighbour?: boolean;
  /** Look at the project for the whole session, as it is now. Without this, only for the prompts that were undone. */
  isLive?: boolean;
}

export class Investigation {
  readonly folders: SessionFolders;
  readonly calls: SessionCall[];
  readonly checkpoints: Checkpoints;
  /** Null if the session was not recorded. */
  readonly journal: Journal | null;
  readonly repairs: RecordedRepair[];
  readonly traces: Traces;
  readonly restores: PastRestore[];
  private readonly transcript: Testimony[];
  /** What the session's own records say, apart from the journal. */
  private readonly own: Testimony[];
  private readonly firstHistory: History;

  constructor(
    readonly session: Session,
    spellToday: Respelling = (path) => path,
  ) {
    this.folders = foldersOf(session);
    this.calls = callsOf(session);
    const { project } = this.folders;
    const spell = spellerOf(session.disk, project);
    const spelled = respell(this.calls, (path) => spellToday(spell(path), project));
    this.checkpoints = new Checkpoints(session, this.calls, spelled);
    const journal = journalOf(session);
    this.journal = journal && journal.snapshots.length > 0 ? journal : null;
    this.repairs = (journal?.repairs ?? []).map((repair) => ({ ...repair, files: repair.files.map(spelled) }));
    this.transcript = fromTranscript(session, this.calls);
    const lastMenu = afterLastMenu(session, this.checkpoints);
    const afterQuitting = lastMenu ? [this.writesToTracked(lastMenu, true)] : [];
    this.own = [...this.transcript, this.checkpoints.testimony(), ...afterQuitting];
    this.firstHistory = new History([...this.own, ...this.recorded(false)], this.folders);
    this.traces = new RewindFinder(session, this.calls, this.checkpoints, this.firstHistory).find(this.journal);
    this.restores = this.traces.rewinds.map((rewind) => ({
      ...rewind,
      ...restoreOf(rewind, this.firstHistory, this.checkpoints),
    }));
  }

  history({ others = [], hasNeighbour = false, isLive = false }: Inquiry = {}): History {
    if (this.restores.length === 0 && others.length === 0 && !isLive) return this.firstHistory;
    // A fork's journal can hold calls that were rewound before its transcript got a copy of them.
    const recorded = this.journal?.snapshots.flatMap(({ call }) => call?.id ?? []) ?? [];
    const known = new Set([...this.calls.map(({ call }) => call.callId), ...recorded]);
    const theirs = others.flatMap((other) => [
      ...other.transcript,
      ...other.restores.filter(({ isInherited }) => !isInherited).map(testimonyOf),
    ]);
    const knowsOthers = hasNeighbour || others.some(({ span }) => overlaps(span, this.span));
    return new History(
      [
        ...this.own,
        ...this.recorded(knowsOthers),
        ...this.restores.map(testimonyOf),
        ...theirs.map((testimony) => withoutCalls(testimony, known)),
        ...this.fromProject(isLive),
      ],
      this.folders,
    );
  }

  get span(): Span {
    const { facts, row } = this.session;
    return { from: facts.contexts[0]?.firstTs ?? row.startedAt, to: later(row.endedAt, AFTER_LAST_RECORD_MS) };
  }

  private writesToTracked(span: Span, withRemovals: boolean): Testimony {
    return writesTo(this.checkpoints.tracked(END_OF_TIME), this.session.disk, this.folders.project, span, withRemovals);
  }

  private recorded(knowsOthers: boolean): Testimony[] {
    return this.journal ? [fromSnapshots(this.journal, knowsOthers)] : [];
  }

  /** The disk is asked a prompt at a time, so that a stored answer still holds when the session has grown. */
  private fromProject(isLive: boolean): Testimony[] {
    const { disk, facts } = this.session;
    const undone = this.restores.map(({ earliest, during }) => ({ from: earliest.ts, to: during.from }));
    const jobs = this.firstHistory.activities.all.filter(
      ({ kind, during }) => kind === 'job' && undone.some((span) => overlaps(span, during)),
    );
    const wanted = [...undone, ...jobs.map(({ during }) => during)];
    const spans: AskedSpan[] = facts.prompts
      .map(({ ts }, index) => ({ from: ts, to: facts.prompts[index + 1]?.ts ?? this.span.to }))
      .filter(({ from, to }) => wanted.some((span) => span.from < to && from <= span.to));
    const isUndone = ({ at }: SessionCall) => undone.some(({ from, to }) => from <= at && at <= to);
    const [calls, asked] = [this.calls, this.calls.filter(isUndone)];
    const stored = [fromGit(disk, this.folders.project, { calls, asked })];
    if (!isLive) return [...stored, fromDisk(disk, this.folders, spans, { calls, asked })];
    return [
      ...stored,
      // A restore also wipes out what was done to its files after the session's last record.
      this.writesToTracked({ from: this.span.to, to: new Date().toISOString() }, false),
      fromGit(disk, this.folders.project, { calls, asked: calls, isWhole: true }),
      fromDisk(disk, this.folders, [{ ...this.span, isWhole: true }, ...spans], { calls, asked: calls }),
    ];
  }
}

function journalOf({ id, facts, family }: Session): Journal | null {
  if (facts.journal.length === 0) return null;
  const entries = family.members.flatMap(({ journal }) => journal.map(({ entry }): JournalEntry => JSON.parse(entry)));
  return new Journal(
    entries,
    id,
    facts.prompts.filter(({ kind }) => kind !== 'shell'),
  );
}

/** A fork repeats the calls of the session that it was forked from. */
function withoutCalls({ activities, evidence }: Testimony, calls: Set<string | null>): Testimony {
  return {
    activities: activities.filter(({ call }) => !calls.has(call)),
    evidence: evidence.filter(({ record }) => !calls.has(record)),
  };
}
