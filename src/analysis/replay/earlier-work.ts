// A change that cancels out leaves nothing only if the file held nothing else. Git discards the user's uncommitted
// work together with the session's, and a file that looked new may have been there before.
import { resolvePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import { marksOf, type SessionFacts } from '../derive/session-facts.js';
import { ABSENT, type Contents } from '../rewind/contents.js';
import { isFirm, matters, type Step } from '../rewind/history.js';
import type { Replayed } from './calls.js';
import { assume } from './remarks.js';

const NOTHING_UNCOMMITTED = 'the files that git put back held no uncommitted work from outside the session';
const WAS_NEW = 'a file that a command wrote and then removed had not been there before';

/** The files that `git status` listed when the session began. */
export const uncommittedAtStart = (facts: SessionFacts, project: string): Set<string> =>
  new Set(marksOf(facts, 'uncommitted').map((path) => resolvePath(project, path)));

/** Returns the steps that it added, for files that had uncommitted changes when the session began. */
export function doubtDiscardedWork(
  calls: Replayed[],
  facts: SessionFacts,
  project: string,
  contents: Contents,
): Step[] {
  const uncommitted = uncommittedAtStart(facts, project);
  const added: Step[] = [];
  for (const replayed of calls) {
    const { effects, steps } = replayed;
    if (effects.stagesWork) uncommitted.clear();
    for (const { path: pattern } of effects.changes.filter(({ git }) => git === 'discard')) {
      const discard = steps.find((step) => step.method === 'git' && step.path === pattern);
      if (pattern === null || !discard || !matters(discard)) continue;
      if (discard.target === 'file') assume(replayed, NOTHING_UNCOMMITTED);
      for (const path of [...uncommitted].filter(matcherOf(pattern))) {
        uncommitted.delete(path);
        const content = { contentBefore: contents.newContent(), contentAfter: contents.newContent() };
        // The user may have committed since, in another terminal.
        const step: Step = { ...discard, ...content, path, target: 'file', evidence: 'possible', seenBy: null };
        steps.push(step);
        added.push(step);
      }
    }
  }
  return added;
}

/** The first steps of the files that a command was taken to have made, and that were removed later. */
export function assumeTempFiles(calls: Replayed[]): Step[] {
  const seen = new Set<string | null>();
  const takenForNew = new Map<string | null, Step>();
  const temporary: Step[] = [];
  for (const replayed of calls) {
    for (const step of replayed.steps.filter((each) => each.target === 'file' && isFirm(each) && matters(each))) {
      const isGuess = !seen.has(step.path) && step.contentBefore === ABSENT && step.evidence === 'inferred';
      seen.add(step.path);
      if (isGuess) takenForNew.set(step.path, step);
      const first = step.contentAfter === ABSENT ? takenForNew.get(step.path) : undefined;
      if (!first) continue;
      takenForNew.delete(step.path);
      temporary.push(first);
      // The other half of a move, as in `mv f.tmp f`, is not worth a line.
      if (step.movedTo === null) assume(replayed, WAS_NEW);
    }
  }
  return temporary;
}
