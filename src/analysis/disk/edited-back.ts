// A model often tries a change and takes it back: one `sed -i` after another, or a merge and its abort. The commands do
// not prove that the file is as it was, but the disk can: they left it as it is committed.
import { groupBy } from '../../collections.js';
import type { Session } from '../derive/session.js';
import type { Replayed } from '../replay/calls.js';
import { uncommittedAtStart } from '../replay/earlier-work.js';
import { assume } from '../replay/remarks.js';
import { changesMode, isFirm, type Step } from '../rewind/history.js';
import type { DatedWrite } from './dated-writes.js';
import { overlaps, spanOfCall } from './spans.js';

const WAS_COMMITTED = 'a file that was changed back to its committed version held no uncommitted work before';

interface CallStep {
  replayed: Replayed;
  step: Step;
}

/** Gives such a file's last change the content that the file had before the session's first. */
export function cancelEditsTakenBack({ facts, row }: Session, calls: Replayed[], writes: DatedWrite[]): void {
  const uncommitted = uncommittedAtStart(facts, row.project);
  const changes = calls.flatMap((replayed) => replayed.steps.map((step): CallStep => ({ replayed, step })));
  const byPath = groupBy(
    changes.filter(({ step }) => isFirm(step) && !changesMode(step)),
    ({ step }) => step.path,
  );
  for (const write of writes.filter(({ inGit, path }) => inGit === 'same' && !uncommitted.has(path))) {
    const onFile = byPath.get(write.path) ?? [];
    const [first, last] = [onFile[0], onFile.at(-1)];
    if (!first || !last) continue;
    const writer = calls.findLast((replayed) => overlaps(write, spanOfCall(replayed)));
    // The file was compared with the commit from the start of the writer's turn, which says nothing of an earlier one.
    if (!writer || writer.prompt !== first.replayed.prompt || writer.at < last.replayed.at) continue;
    const isEditedBack = onFile.length > 1 && onFile.every(isInPlace);
    const isMergedBack = isByMerge(first) && onFile.every(({ step }) => step.method === 'git');
    if (!isEditedBack && !isMergedBack) continue;
    last.step.contentAfter = first.step.contentBefore;
    assume(last.replayed, WAS_COMMITTED);
  }
}

/** Such an edit would have kept the user's uncommitted lines, where a whole new text would have dropped them. */
function isInPlace({ replayed, step }: CallStep): boolean {
  return replayed.effects.changes.some(({ path, inPlace }) => path === step.path && inPlace);
}

/** Git refuses to merge into a file that has uncommitted work. */
function isByMerge({ replayed }: CallStep): boolean {
  const { gitActs } = replayed.effects;
  return gitActs.length > 0 && gitActs.every(({ act }) => act === 'merge');
}
