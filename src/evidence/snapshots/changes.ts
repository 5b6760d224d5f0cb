// What the recorder saw: each change with the contents on both sides.
import type { Evidence, Names, Span, Written } from '../../history/types.js';
import { isWithin } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import { earliest, later, latest } from '../../model/time/bounds.js';
import type { JournalChange, RecordedVersion, Snapshot } from '../../sources/recorder/entries.js';
import { absolute, type Journal } from './journal.js';

/** File times lag the clock by up to a tick of the kernel. */
const CLOCK_SLACK_MS = 10;

const namesOf = (version: RecordedVersion | null): Names | null => version && { blob: version.id, mode: version.mode };

/** The journal's sign that another session was at work adds nothing where it is known what that session did. */
export function seenChanges(journal: Journal, knowsOthers: boolean): Evidence[] {
  return journal.snapshots.flatMap((snapshot, place): Evidence[] => {
    if (!journal.before(place) || snapshot.changes.length === 0) return [];
    const since = journal.timeOf(place - 1);
    const files = new Map(snapshot.changes.map(({ path, before }) => [absolute(snapshot, path), namesOf(before)]));
    const missed = journal.promptMissedBefore(place);
    const isAstray = strayTest(journal, snapshot);
    const written = snapshot.changes.flatMap((change): Written[] => {
      const seen = writtenOf(snapshot, change, journal.spanOf({ snapshot: snapshot.id }));
      seen.since = since;
      seen.isAuthorInDoubt = (snapshot.besideOtherSession && !knowsOthers) || isAstray(seen.path);
      if (!missed || missed.ts > seen.during.to) return [seen];
      // The user may have changed the file before that prompt too, and no snapshot tells the two apart.
      const inPause = { from: later(missed.ts, -1), to: later(missed.ts, -1) };
      return [
        { ...seen, action: 'write', after: undefined, isDifferent: false, during: inPause, isUnsure: true },
        seen,
      ];
    });
    return [
      { says: 'held', source: 'snapshots', record: snapshot.id, during: { from: since, to: since }, files },
      ...written,
    ];
  });
}

/** Other programs write outside the project all the time, so a change there is a call's only if its words lead there. */
function strayTest({ calls }: Journal, { call, project }: Snapshot): (path: string) => boolean {
  const line = call && calls.get(call.id);
  if (!line || line.mentionsHome) return () => false;
  const places = [...line.changes, ...(line.behindLinks ?? [])].map(({ path, folder }) => matcherOf(path ?? folder));
  return (path) => !isWithin(project, path) && !places.some((matches) => matches(path));
}

function writtenOf(snapshot: Snapshot, { path, before, after, at, ignored }: JournalChange, between: Span): Written {
  const within = (ts: string) => earliest(latest(ts, between.from), between.to);
  // A file that is gone has only the time of its folder, which may have been written again since.
  const from = at === undefined || after === null ? between.from : within(at);
  const whole = absolute(snapshot, path);
  return {
    says: 'written',
    source: 'snapshots',
    record: snapshot.id,
    path: whole,
    action: after === null ? 'delete' : before?.id === after.id ? 'mode' : 'write',
    during: { from, to: at === undefined ? between.to : within(later(at, CLOCK_SLACK_MS)) },
    seenAt: between.to,
    seenWith: snapshot.call?.id,
    after: namesOf(after) ?? undefined,
    isDifferent: before?.id !== after?.id,
    isKept: !ignored,
    // Claude Code writes this file just as a command starts, when the user answers "always allow".
    onlyWith: whole.endsWith('/.claude/settings.local.json')
      ? (claim) => claim.path?.includes('/.claude') === true
      : undefined,
  };
}
