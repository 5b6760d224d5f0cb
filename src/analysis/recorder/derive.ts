// Corrects what the transcript tells of a session with what the recorder saw.
import type { Entry } from '../../sources/recorder/entries.js';
import type { SpelledOutEvent } from '../derive/events.js';
import type { Hint, RewindRow } from '../derive/rewinds.js';
import type { Session } from '../derive/session.js';
import { hookRunsOf } from '../hooks/runs.js';
import type { SessionSettings } from '../hooks/settings.js';
import type { HookWork } from '../hooks/steps.js';
import type { Replayed } from '../replay/calls.js';
import type { OutsideWrite } from '../rewind/history.js';
import { type AuthoredChange, withAuthors } from './authors.js';
import { scopeOfSeen } from './leftovers.js';
import { type Observed, observe } from './observed.js';
import { RecordedTimes } from './recorded-times.js';
import type { Recording } from './recording.js';
import { joinRewinds } from './rewinds.js';
import type { RecordingRows, SeenChangeRow } from './rows.js';
import { ObservedSteps } from './steps.js';
import { Timeline } from './timeline.js';
import { transcriptRuns } from './transcript-runs.js';
import { watchedPathsOf, watcherOf } from './watched-paths.js';

/** What the analysis found without the recorder. */
interface Found {
  calls: Replayed[];
  hooks: HookWork[];
  rewinds: RewindRow[];
  hints: Hint[];
  outsideWrites: OutsideWrite[];
}

type Corrected = Found & { events: SpelledOutEvent[]; rows: RecordingRows };

export function withRecording(session: Session, settings: SessionSettings, found: Found): Corrected {
  const { facts, family } = session;
  const unchanged = { ...found, events: [], rows: { seenChanges: [], recordings: [] } };
  if (facts.journal.length === 0) return unchanged;
  const entries = family.members.flatMap(({ journal }) => journal.map(({ entry }): Entry => JSON.parse(entry)));
  const timeline = new Timeline(entries, facts.sessionId);
  if (timeline.snapshots.length === 0) return unchanged;

  const recordedTimes = new RecordedTimes(timeline, facts.prompts, found.calls);
  const { rewinds, hints } = joinRewinds(session, found, timeline, recordedTimes);
  const runs = transcriptRuns(timeline, found.calls, hookRunsOf(facts, found.calls, settings));
  const restores = [...timeline.rewinds, ...rewinds.flatMap(({ seen }) => seen ?? [])];
  const changes = withAuthors(timeline, runs, restores).map((change): AuthoredChange => {
    return change.by === 'session' && recordedTimes.afterMissedPrompt.has(change.seenIn)
      ? { ...change, by: 'unsure' }
      : change;
  });
  const watched = watchedPathsOf(timeline.snapshots);
  const recording: Recording = { timeline, recordedTimes, watched, watches: watcherOf(watched), runs, changes };

  const steps = new ObservedSteps(recording);
  const unfinished = found.calls
    .filter((each) => each.steps.some((step) => step.runsUntil !== null && !steps.sawEnd(each, step)))
    .map(({ call }) => call.id);
  const callsById = new Map(found.calls.map((each) => [each.call.callId, each]));
  const changeRows = changes.map((change, position) => changeRow(change, position, watched.project));
  return {
    calls: found.calls.map((each) => steps.correct(each)),
    hooks: found.hooks.filter(({ run }) => !recordedTimes.sawAll(run.since, run.at)),
    outsideWrites: found.outsideWrites.filter(
      ({ path, at }) => !(recording.watches(path) && recordedTimes.sawAll(at, at)),
    ),
    rewinds: rewinds.map((rewind) => {
      const observed = observe(recording, rewind, callsById);
      return { ...rewind.row, observed: observed && JSON.stringify({ ...observed, unfinished } satisfies Observed) };
    }),
    hints,
    events: changes
      .filter(
        ({ by, seenIn }, index) =>
          by === 'outside' &&
          timeline.at(seenIn).sessionId === facts.sessionId &&
          changeRows[index]?.scope !== 'generated',
      )
      .map((change) => ({ ts: change.at, kind: 'changed-outside', name: change.path, detail: wordFor(change) })),
    rows: {
      seenChanges: changeRows,
      recordings: [{ watched: JSON.stringify(watched), stretches: JSON.stringify(recordedTimes.stretches) }],
    },
  };
}

function changeRow(change: AuthoredChange, position: number, project: string): SeenChangeRow {
  const { path, at, by, callId, before, after } = change;
  return {
    position,
    path,
    at,
    author: by,
    callId,
    scope: scopeOfSeen(change, project),
    beforeId: before?.id ?? null,
    beforeMode: before?.mode ?? null,
    afterId: after?.id ?? null,
    afterMode: after?.mode ?? null,
  };
}

function wordFor({ before, after }: AuthoredChange): string {
  if (!before) return 'created';
  if (!after) return 'deleted';
  return before.id === after.id ? 'mode' : 'changed';
}
