// Files that were written in a session's time with no call that names them. A script, a hook that left no trace and
// the user's editor all look the same.
import { groupBy } from '../../collections.js';
import type { Project } from '../../sources/project/lookups.js';
import { isClaudeSettings } from '../recorder/authors.js';
import { type Places, scopeOf } from '../replay/scope.js';
import type { Checkpoints } from '../rewind/checkpoints.js';
import { type History, isFirm, matters, type OutsideWrite } from '../rewind/history.js';
import { AFTER_LAST_RECORD_MS, type DatedWrite, datedWritesIn, isPrivateSettings } from './dated-writes.js';
import { overlaps, spanOf } from './spans.js';

/** Of writes that nothing explains, those that a restore would leave and that are worth a doubt. In order of time. */
export function outsideWritesAmong(writes: DatedWrite[], places: Places, checkpoints: Checkpoints): OutsideWrite[] {
  return writes
    .filter(({ path, inGit }) => {
      if (inGit === 'same' || inGit === 'gone' || (inGit === 'ignored' && !isPrivateSettings(path))) return false;
      // A restore writes tracked files itself, and Claude Code its settings.
      if (checkpoints.isTracked(path) || isClaudeSettings(path)) return false;
      const cause = { kind: 'opaque', method: 'unknown', isFile: true, isKeptByGit: inGit === 'differs' } as const;
      return matters({ scope: scopeOf(path, cause, places) });
    })
    .sort((a, b) => a.since - b.since)
    .map(({ path, since }) => ({ path, at: new Date(since).toISOString() }));
}

/** For a preview. Ingest looks at the disk only for turns that were undone, and those of a preview are not yet. */
export function outsideWritesNow(
  { steps, checkpoints }: History,
  disk: Project,
  { project, startedAt, endedAt }: { project: string; startedAt: string; endedAt: string },
): OutsideWrite[] {
  const span = { since: Date.parse(startedAt), until: Date.parse(endedAt) + AFTER_LAST_RECORD_MS };
  const stepsByPath = groupBy(steps.filter(isFirm), (step) => step.path);
  const isExplained = (write: DatedWrite) =>
    stepsByPath.get(write.path)?.some((step) => overlaps(spanOf(step.ts, step.runsUntil ?? step.at), write));
  const unexplained = datedWritesIn(disk, project, span).filter((write) => !isExplained(write));
  return outsideWritesAmong(unexplained, { project, scratchpads: [] }, checkpoints);
}
