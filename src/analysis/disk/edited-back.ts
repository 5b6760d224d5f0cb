// A model often tries a change with `sed -i` and takes it back with another. The two commands do not prove that the file
// is as it was, but the disk can: the second left it as it is committed.
import { groupBy } from '../../collections.js';
import { resolvePath } from '../../model/paths.js';
import type { Session } from '../derive/session.js';
import { marksOf } from '../derive/session-facts.js';
import type { Replayed } from '../replay/calls.js';
import { assume } from '../replay/remarks.js';
import { changesMode, isFirm, type Step } from '../rewind/history.js';
import type { DatedWrite } from './dated-writes.js';
import { overlaps, spanOfCall } from './spans.js';

const WAS_COMMITTED = 'a file that was edited back to its committed version held no uncommitted work before';

/** Gives such a file's last edit the content that the file had before the session's first. */
export function cancelEditsTakenBack({ facts, row }: Session, calls: Replayed[], writes: DatedWrite[]): void {
  const uncommitted = new Set(marksOf(facts, 'uncommitted').map((path) => resolvePath(row.project, path)));
  const changes = calls.flatMap((replayed) => replayed.steps.map((step) => ({ replayed, step })));
  const byPath = groupBy(
    changes.filter(({ step }) => isFirm(step) && !changesMode(step)),
    ({ step }) => step.path,
  );
  for (const write of writes.filter(({ inGit, path }) => inGit === 'same' && !uncommitted.has(path))) {
    const onFile = byPath.get(write.path) ?? [];
    const [first, last] = [onFile[0], onFile.at(-1)];
    if (!first || !last || first === last || !overlaps(write, spanOfCall(last.replayed))) continue;
    // The file was compared with the commit from the start of the turn, which says nothing of an earlier turn.
    if (first.replayed.prompt !== last.replayed.prompt || !onFile.every(isInPlace)) continue;
    last.step.contentAfter = first.step.contentBefore;
    assume(last.replayed, WAS_COMMITTED);
  }
}

/** Such an edit would have kept the user's uncommitted lines, where a whole new text would have dropped them. */
function isInPlace({ replayed, step }: { replayed: Replayed; step: Step }): boolean {
  return replayed.effects.changes.some(({ path, inPlace }) => path === step.path && inPlace);
}
