// Adds what the project on disk says about the turns that a rewind undid. It can name files and raise doubts.

import type { RewindRow } from '../derive/rewinds.js';
import type { Session } from '../derive/session.js';
import { marksOf } from '../derive/session-facts.js';
import type { HookWork } from '../hooks/steps.js';
import type { Replayed } from '../replay/calls.js';
import type { Places } from '../replay/scope.js';
import type { Checkpoints } from '../rewind/checkpoints.js';
import type { Contents } from '../rewind/contents.js';
import { between, type OutsideWrite, type Step } from '../rewind/history.js';
import { noticedWrites, writesDuring } from './dated-writes.js';
import { cancelEditsTakenBack } from './edited-back.js';
import { addWhatGitKnows, checkTempFiles, confirmDiscards } from './git-files.js';
import { nameLinkedFiles } from './linked-files.js';
import { outsideWritesAmong } from './outside-writes.js';
import { overlaps, type Span, spanOf } from './spans.js';
import { StepMaker } from './step-maker.js';
import { suspectsAmong } from './suspects.js';
import { clearUnchangedFiles } from './unchanged-files.js';
import { nameWrittenFiles } from './written-files.js';

export interface SessionWork {
  calls: Replayed[];
  hooks: HookWork[];
  /** The calls that went to another branch and back. */
  visits: Replayed[];
  /** The steps in which git may have discarded work from before the session. */
  discards: Step[];
  /** The first steps of the files that were taken for temp files. */
  tempFiles: Step[];
  places: Places;
  checkpoints: Checkpoints;
  contents: Contents;
}

/** Corrects the calls' steps. Returns the writes in the undone turns that nothing in the session explains. */
export function consultDisk(session: Session, rewinds: RewindRow[], work: SessionWork): OutsideWrite[] {
  if (rewinds.length === 0) return [];
  const { calls, places } = work;
  const maker = new StepMaker(places, work.contents);
  const undoneCalls = [...new Set(rewinds.flatMap((rewind) => between(calls, rewind.earliestTs, rewind.ts)))];
  const around = { disk: session.disk, folder: places.project, maker };
  addWhatGitKnows(calls, undoneCalls, around);
  const isUndone = ({ at }: Step) => rewinds.some((rewind) => rewind.earliestTs <= at && at < rewind.ts);
  confirmDiscards(work.discards.filter(isUndone), session.row.startedAt, around);
  checkTempFiles(work.tempFiles.filter(isUndone), work.contents, around);

  const undone = rewinds.map((rewind) => spanOf(rewind.earliestTs, rewind.ts));
  const suspects = suspectsAmong(calls, work.hooks).filter((each) => undone.some((span) => overlaps(span, each)));
  const jobs = suspects.filter(({ step }) => step.runsUntil !== null);
  const writes = [...noticedWrites(session), ...writesDuring(session, places, [...undone, ...jobs])];
  nameLinkedFiles(undoneCalls, writes, around);
  const unexplained = nameWrittenFiles(writes, suspects, work, maker);
  clearUnchangedFiles(session, calls, undoneCalls, writes);
  cancelEditsTakenBack(session, calls, writes);

  const beforeRestore = undone.map((span) => untilMenuOpened(session, span));
  const inUndoneTime = unexplained.filter((write) =>
    beforeRestore.some(({ since, until }) => since <= write.since && write.since < until),
  );
  return outsideWritesAmong(inUndoneTime, places, work.checkpoints);
}

/** What is written between the opening of the menu and the next prompt comes after the rewind. */
function untilMenuOpened({ facts, conversation }: Session, { since, until }: Span): Span {
  const lastPrompt = conversation.promptBefore(new Date(until - 1).toISOString())?.ts ?? '';
  const openings = marksOf(facts, 'menu').filter((ts) => ts >= lastPrompt && Date.parse(ts) < until);
  return { since, until: openings.length > 0 ? Math.max(...openings.map(Date.parse)) : until };
}
