// What a session's calls did to files: its steps, reads, findings and rewinds.
import { compareText } from '../../collections.js';
import { consultDisk } from '../disk/consult.js';
import { SessionSettings } from '../hooks/settings.js';
import { addHookSteps } from '../hooks/steps.js';
import { withRecording } from '../recorder/derive.js';
import type { RecordingRows } from '../recorder/rows.js';
import { cancelBranchVisits } from '../replay/branch-visits.js';
import { placesOf, type Replayed, replayCalls } from '../replay/calls.js';
import { assumeTempFiles, doubtDiscardedWork } from '../replay/earlier-work.js';
import { remarksOf } from '../replay/remarks.js';
import { Checkpoints } from '../rewind/checkpoints.js';
import { Contents } from '../rewind/contents.js';
import type { OutsideWrite, Remark, Step } from '../rewind/history.js';
import { type Restorable, restorableSteps } from '../rewind/restorable.js';
import { Safeguards } from '../rules/safeguards.js';
import { type FindingRow, RowBuilder, type StepRow } from './change-rows.js';
import type { Prompt } from './conversation.js';
import type { CountRow, CountsAs } from './counts.js';
import type { SpelledOutEvent } from './events.js';
import { findHandEdits } from './hand-edits.js';
import { findRewinds, type Hint, type RewindRow } from './rewinds.js';
import type { Session } from './session.js';
import { takesNoCheckpoints } from './sessions.js';

export interface ReadRow {
  position: number;
  call: number;
  path: string;
  method: string;
  partial: number;
  fromLine: number | null;
  toLine: number | null;
}

export interface ChangeRows {
  steps: StepRow[];
  reads: ReadRow[];
  remarks: (Remark & { position: number })[];
  outsideWrites: (OutsideWrite & { position: number })[];
}

export interface FindingRows {
  findings: FindingRow[];
  counts: CountRow[];
}

export interface Changes {
  rows: ChangeRows & FindingRows & RecordingRows & { rewinds: RewindRow[]; hints: Hint[] };
  /** In the order in which they ended, a fork's copies included. */
  calls: (Replayed & { countsAs: CountsAs })[];
  /** The prompts that a rewind took out of the conversation. */
  rewound: Set<Prompt>;
  /** What changed between turns. */
  events: SpelledOutEvent[];
}

export function deriveChanges(session: Session): Changes {
  const places = placesOf(session);
  const settings = new SessionSettings(session);
  const contents = new Contents();
  const replayed = replayCalls(session, places, contents);
  const visits = cancelBranchVisits(replayed, session.facts);
  const discards = doubtDiscardedWork(replayed, session.facts, places.project, contents);
  const tempFiles = assumeTempFiles(replayed);
  const hooks = addHookSteps(session, replayed, { settings, places, contents });

  const steps = stepsInOrder(replayed);
  const checkpoints = new Checkpoints(session.facts.checkpoints, places.project, steps);
  const { rewinds, rewound, hints } = findRewinds(session, { steps, checkpoints });
  // Listing a project takes time, so the disk is asked only about the turns that a rewind undid.
  const unexplained = consultDisk(session, rewinds, {
    calls: replayed,
    hooks,
    visits,
    discards,
    tempFiles,
    places,
    checkpoints,
    contents,
  });

  const restoreTimes = [...rewinds, ...hints].map(({ ts }) => ts);
  const outsideWrites = [...unexplained, ...findHandEdits(session, { steps, checkpoints }, restoreTimes)];
  const found = withRecording(session, settings, { calls: replayed, hooks, rewinds, hints, outsideWrites });

  const restorables = restorablesOf(session, found.calls, checkpoints);
  const builder = new RowBuilder(session, restorables, new Safeguards(session, settings));
  const calls = found.calls.map((call) => ({ ...call, countsAs: builder.add(call) }));
  const remarks = remarksOf(found.calls, found.hooks);
  const rows = {
    steps: builder.steps,
    reads: builder.reads,
    findings: builder.findings,
    counts: builder.counts.rows,
    remarks: numbered(remarks),
    outsideWrites: numbered(found.outsideWrites),
    rewinds: found.rewinds.filter(({ rewindId }) => session.owns(rewindId)),
    hints: found.hints,
    ...found.rows,
  };
  return { rows, calls, rewound, events: found.events };
}

const numbered = <Row>(rows: Row[]) => rows.map((row, position) => ({ position, ...row }));

/** A hook or a job can write after later calls have ended. */
const stepsInOrder = (calls: Replayed[]): Step[] =>
  calls.flatMap((call) => call.steps).sort((a, b) => compareText(a.at, b.at));

function restorablesOf({ row }: Session, calls: Replayed[], checkpoints: Checkpoints): Map<Step, Restorable> {
  const prompts = new Map(calls.map(({ call, prompt }) => [call.id, prompt?.promptId ?? null]));
  const restorables = restorableSteps(stepsInOrder(calls), (step) => prompts.get(step.call) ?? null, checkpoints);
  if (checkpoints.isEmpty && takesNoCheckpoints(row)) {
    for (const restorable of restorables.values()) restorable.gap = 'checkpoints-off';
  }
  return restorables;
}
