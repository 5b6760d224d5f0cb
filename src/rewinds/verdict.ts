// What a code restore to a prompt undoes and what it leaves. Past rewinds, previews and the recorder all come here.
import { compareText, groupBy } from '../collections.js';
import { ASSUMPTIONS } from '../history/assumptions.js';
import { isFirm, matters } from '../history/changes.js';
import type { History } from '../history/history.js';
import type { Activity, Change } from '../history/types.js';
import { matcherOf } from '../model/pattern.js';
import { END_OF_TIME } from '../model/time/bounds.js';
import { type FileResult, PathJudge, type Reason, rankOf, resultFor } from './file-result.js';
import { type Restore, type Rewind, undoneBy } from './restore.js';

export type Verdict = 'safe' | 'uncertain' | 'unsafe';

export interface Judgement {
  verdict: Verdict;
  reason: Reason | null;
  /** Worst first. */
  files: FileResult[];
  /** What it takes on trust, each under the first activity that needs it. */
  assumptions: { by: Activity; text: string }[];
}

/** A path or, for files that are not known, the call that changed them. */
const keyOf = ({ path, by }: Change) => path ?? `call ${by?.call}`;

/** `earlier` are the session's rewinds before this one. */
export function judge(history: History, restore: Restore, earlier: Rewind[] = []): Judgement {
  const results = resultsOf(history, restore);
  const assumptions = assumptionsOf(history, restore);
  if (restore.earliest.promptId === restore.target.promptId) return judgementOf(results, assumptions);

  // The user may have gone back further than the latest prompt that fits, and then more was left.
  const listed = new Set(results.filter(({ outcome }) => outcome !== 'restored').map(({ change }) => keyOf(change)));
  const spans = earlier.map(undoneBy);
  const wasUndoneBefore = ({ change: { at } }: FileResult) => spans.some(({ from, to }) => from <= at && at < to);
  const further = resultsOf(history, { ...restore, target: restore.earliest }).filter(
    ({ outcome, change }) =>
      outcome !== 'restored' && !listed.has(keyOf(change)) && change.by?.session === restore.session,
  );
  const doubts = further
    .filter((result) => !wasUndoneBefore(result))
    .map(({ change }) => resultFor(change, 'maybe-left-behind', 'earlier-prompt'));
  const by = further.find(wasUndoneBefore)?.change.by;
  return judgementOf(
    worstOfEach([...results, ...doubts]),
    by ? [...assumptions, { by, text: ASSUMPTIONS['no-further'] }] : assumptions,
  );
}

function resultsOf(history: History, restore: Restore): FileResult[] {
  const { id, target, during, backups } = restore;
  const span = undoneBy(restore);
  // What nobody is known to have done in the rewind's own pause may as well have come after it.
  const undone = history.changesIn(span).filter(({ by, at }) => (by ? by.id !== id : at < during.from));
  const tracked = backups.hasCheckpoint(target.promptId) ? backups.tracked(span.to) : [];
  const mayBeTracked = trackedMatcher(tracked);
  const linked = new Set(undone.flatMap(({ isLink, path, origin }) => (isLink ? [path, origin] : [])));
  const paths = new PathJudge(history, restore);

  const ofUndone = [...groupBy(undone, keyOf).values()].flatMap((changes): FileResult | [] => {
    const { path } = changes[0] as Change;
    const result = paths.resultOf(
      changes,
      path === null ? null : backups.backupFor(target, path, span.to),
      linked.has(path),
    );
    const mayAllBeRestored = result?.outcome === 'left-behind' && result.target !== 'file' && mayBeTracked(path);
    return mayAllBeRestored ? { ...result, outcome: 'maybe-left-behind' } : (result ?? []);
  });
  const ofLateWork = [...groupBy(lateWork(history, restore), keyOf).values()].flatMap(
    (late) => paths.resultOf(late, null) ?? [],
  );
  return worstOfEach([
    ...ofUndone,
    ...ofLateWork,
    ...ofEarlierJobs(history, restore),
    ...ofOthersPatterns(undone, restore, tracked),
  ]);
}

/** What subagents and jobs of the undone prompts went on to change after the rewind. */
function lateWork(history: History, restore: Restore): Change[] {
  const { from, to } = undoneBy(restore);
  const isUnattended = (by: Activity) =>
    by.session === restore.session && (by.kind === 'job' || by.actor === 'subagent');
  return history
    .changesIn({ from: to, to: END_OF_TIME })
    .filter(({ by }) => by?.promptAt && isUnattended(by) && from <= by.promptAt && by.promptAt < to);
}

/** A job that began before the target prompt may have done its writing before it, or after. */
function ofEarlierJobs(history: History, { session, target, during, backups }: Restore): FileResult[] {
  const isUndone = ({ path, mayBeAsLateAs }: Change) =>
    path !== null && backups.tracked(target.ts).includes(path) && (mayBeAsLateAs as string) < during.to;
  return history
    .changesIn({ from: '', to: target.ts })
    .filter((change) => (change.mayBeAsLateAs ?? '') >= target.ts && change.by?.session === session)
    .filter((change) => matters(change) && !isUndone(change))
    .map((change) => resultFor(change, 'maybe-left-behind', 'background'));
}

/** Another session's glob may have reached a file that the restore sets. */
function ofOthersPatterns(
  undone: Change[],
  { session, target, during, backups }: Restore,
  tracked: string[],
): FileResult[] {
  return undone
    .filter(
      (change) => change.target === 'pattern' && change.by?.session !== session && isFirm(change) && matters(change),
    )
    .flatMap((change) =>
      tracked
        .filter(matcherOf(change.path as string))
        .filter((path) => change.at > (backups.backupFor(target, path, during.to)?.at ?? END_OF_TIME))
        .map((path) => resultFor({ ...change, path, target: 'file' }, 'maybe-left-behind', 'other-session')),
    );
}

function assumptionsOf(history: History, restore: Restore): Judgement['assumptions'] {
  const { from, to } = undoneBy(restore);
  const assumed = history.assumed.filter(
    ({ by }) => by.session === restore.session && by.during.from < to && by.during.to >= from,
  );
  assumed.sort((a, b) => compareText(a.by.during.from, b.by.during.from));
  return [...groupBy(assumed, ({ text }) => text).values()].flatMap((alike) => alike.slice(0, 1));
}

function worstOfEach(results: FileResult[]): FileResult[] {
  return [...groupBy(results, ({ change }) => keyOf(change)).values()].map((onPath) =>
    onPath.reduce((worst, result) => (rankOf(result) < rankOf(worst) ? result : worst)),
  );
}

/** Tests whether a pattern or an unknown target could be nothing but files that a restore sets. */
export function trackedMatcher(tracked: string[]): (path: string | null) => boolean {
  const answers = new Map<string | null, boolean>();
  return (path) => {
    if (!answers.has(path)) answers.set(path, path === null ? tracked.length > 0 : tracked.some(matcherOf(path)));
    return answers.get(path) as boolean;
  };
}

/** Unknown files come last. */
export const comparePaths = (a: string | null, b: string | null): number =>
  a === null || b === null ? Number(a === null) - Number(b === null) : compareText(a, b);

export function judgementOf(results: FileResult[], assumptions: Judgement['assumptions']): Judgement {
  const files = results.toSorted((a, b) => rankOf(a) - rankOf(b) || comparePaths(a.path, b.path));
  const [worst] = files;
  if (!worst || worst.outcome === 'restored') return { verdict: 'safe', reason: null, files, assumptions };
  return {
    verdict: worst.outcome === 'maybe-left-behind' ? 'uncertain' : 'unsafe',
    reason: worst.reason,
    files,
    assumptions,
  };
}
