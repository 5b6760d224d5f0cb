// A command that names a file need not change it: a `sed -i` matches nothing, or a generator writes what was there.
// Today's disk alone cannot clear it. The disk and Claude Code's own diff together can.
import { groupBy } from '../../collections.js';
import type { ResultDetail } from '../../sources/claude/results.js';
import { latestTimeOf, modifiedAt } from '../../sources/project/writes.js';
import type { Session } from '../derive/session.js';
import type { Replayed } from '../replay/calls.js';
import { assume } from '../replay/remarks.js';
import { isFirm, type Step } from '../rewind/history.js';
import { isModelShell } from '../rules/rule.js';
import { type DatedWrite, MAX_FILES_LOOKED_AT } from './dated-writes.js';
import { overlaps, spanOfCall } from './spans.js';

const UNCHANGED = "a file that Claude Code's diff does not list, and that the disk shows unchanged, was not changed";

/** `undone` are some of `calls`, which are all of the session's. */
export function clearUnchangedFiles(
  session: Session,
  calls: Replayed[],
  undone: Replayed[],
  writes: DatedWrite[],
): void {
  const steps = calls.flatMap((replayed) => replayed.steps);
  const firstChanges = new Map(
    steps
      .filter(isFirm)
      .toReversed()
      .map((step) => [step.path, step]),
  );
  const asCommitted = new Map(writes.filter(({ inGit }) => inGit === 'same').map((write) => [write.path, write]));
  const showsDiffs = session.facts.results.some(({ detail }) => detail?.includes('"diff":'));

  for (const replayed of undone) {
    const { call, effects, at } = replayed;
    if (!isModelShell(call.tool) || effects.outcome !== 'ok' || replayed.runsUntil !== null) continue;
    const wasRewrittenAsItWas = (step: Step) => {
      const write = asCommitted.get(step.path as string);
      const wasChangedBefore = (firstChanges.get(step.path)?.at ?? at) < at;
      return write !== undefined && overlaps(write, spanOfCall(replayed)) && !wasChangedBefore;
    };
    const wasNotWritten = (step: Step) => {
      const modified = modifiedAt(session.disk, step.path as string, at);
      return modified !== null && latestTimeOf(modified) < Date.parse(call.ts);
    };

    // Claude Code's hint that a file is stale goes by its time alone, so only its diff shows a change of content.
    const { diff }: ResultDetail = JSON.parse(session.family.resultOf(call.callId)?.detail ?? '{}');
    const candidates = soleWritesOf(replayed).filter(({ evidence }) => evidence !== 'observed' || !diff);
    if (!showsDiffs) {
      // The command may have taken back an edit of the user's, so a doubt stays.
      for (const step of candidates.filter(wasRewrittenAsItWas))
        Object.assign(step, { evidence: 'possible', seenBy: null });
      continue;
    }
    const unchanged = new Set(candidates.filter((step) => wasRewrittenAsItWas(step) || wasNotWritten(step)));
    if (unchanged.size === 0) continue;
    replayed.steps = replayed.steps.filter((step) => !unchanged.has(step));
    assume(replayed, UNCHANGED);
  }
}

/** The call's writes to project files that it does nothing else to. Copies and moves can keep old times. */
function soleWritesOf({ steps }: Replayed): Step[] {
  if (steps.length > MAX_FILES_LOOKED_AT) return [];
  return [...groupBy(steps, (step) => step.path).values()]
    .flatMap((onPath) => (onPath.length === 1 ? onPath : []))
    .filter(({ target, scope, actor }) => target === 'file' && scope === 'project' && actor !== 'hook')
    .filter(
      ({ action, kind, method }) =>
        (action === 'write' || action === 'append') && kind !== 'file-op' && method !== 'git',
    );
}
