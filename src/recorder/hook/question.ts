// The question at a rewind: what Claude Code's own restore misses, in a few lines.
import { plural } from '../../output/words.js';
import { type Cause, isAuthorInDoubt } from '../../recovery/plan.js';
import { restoreNow } from '../../rewinds/restore.js';
import { planFor, type RewindPlan } from './case.js';
import { Recording } from './history.js';
import { listOf } from './names.js';
import { promptNamed } from './rewinds.js';
import type { HookSession } from './session.js';
import { whatStays } from './stays.js';

export interface RewindQuestion {
  text: string;
  /** The first restores the files, and the second leaves them. */
  options: [string, string];
}

const NAMED = 8;
const NAMED_ASIDE = 4;

/** For a rewind that is about to be made. Null if Claude Code's own restore is enough. */
export function questionBefore(session: HookSession, targetId: string | null): RewindQuestion | null {
  const target = promptNamed(session.state, targetId);
  if (!target) return null;
  const recording = new Recording(session);
  const earlier = recording.restores();
  // Nothing says which option was chosen. Whoever keeps the code on purpose needs no question about the edits.
  const restore = { ...restoreNow(session.id, target, recording.backups), codeRestored: 'yes' as const };
  return questionOn(recording, planFor(recording, recording.history(earlier), restore, earlier), 'would');
}

/** "Restore code" shows only once it is over. */
export function questionAfter(session: HookSession, rewindId: string): RewindQuestion | null {
  const recording = new Recording(session);
  const past = recording.pastRewind(rewindId);
  return past && questionOn(recording, planFor(recording, past.history, past.restore, past.earlier), 'did');
}

function questionOn(
  recording: Recording,
  { found, planned }: RewindPlan,
  tense: 'would' | 'did',
): RewindQuestion | null {
  const { project, incident } = found;
  const outcomes = new Map(incident.rewind?.files.map(({ path, outcome }) => [path, outcome]));
  const named = planned.flatMap((file) => (file.path === null ? [] : { ...file, path: file.path }));
  const pathsWhere = (test: (file: (typeof named)[number]) => boolean) => named.filter(test).map(({ path }) => path);
  const overwritten = pathsWhere(({ path }) => outcomes.get(path) === 'overwritten');
  const left = pathsWhere(({ path, cause, rebuilt }) => outcomes.get(path) !== 'overwritten' && !cause && !!rebuilt);
  const isInDoubt = (path: string, cause: Cause) =>
    isAuthorInDoubt(cause) || outcomes.get(path) === 'maybe-left-behind';
  const doubtful = pathsWhere(({ path, cause }) => cause !== null && isInDoubt(path, cause));
  const lost = pathsWhere(({ path, cause }) => cause !== null && !isInDoubt(path, cause));
  const restorable = left.length + overwritten.filter((path) => !lost.includes(path)).length;
  if (restorable === 0 && (lost.length === 0 || tense === 'did')) return null;

  const untilNow = { from: incident.since, to: recording.journal.snapshots.at(-1)?.startedAt ?? '' };
  const isAllSeen = found.history.coverage.sawAll(project, untilNow);
  const [leaves, wipes] = tense === 'would' ? ['would leave', 'would wipe out'] : ['left', 'wiped out'];
  const line = (start: string, paths: string[], most: number) =>
    paths.length > 0 && `${start}: ${listOf(project, paths, most)}`;
  const lines = [
    line(`This rewind ${leaves} changes in ${plural(left.length, 'file')}`, left, NAMED),
    line(`${left.length > 0 ? 'It' : 'This rewind'} ${wipes} work that is not Claude's in`, overwritten, NAMED_ASIDE),
    line('Cannot be restored', lost, NAMED_ASIDE),
    line("Left alone, as it may not be Claude's work", doubtful, NAMED_ASIDE),
    !isAllSeen && 'The recorder missed some of that time, so there may be more.',
    ...whatStays(recording, incident.since),
    restorable > 0
      ? 'Put the files back as they were, keeping what others did since?'
      : 'Rewind all the same (Esc cancels)?',
  ];
  const first = lost.length > 0 ? 'Restore all that can be' : 'Restore everything';
  return { text: lines.filter(Boolean).join('\n'), options: [first, 'Leave the files'] };
}
