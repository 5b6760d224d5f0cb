// Corrects the steps of a call by what git's reflog and commits say.
import { isWithin } from '../../model/paths.js';
import { baseOf, matcherOf, renamerOf } from '../../model/pattern.js';
import {
  committedOutputAt,
  filesCheckedOutIn,
  filesGoneSince,
  modesChangedSince,
  wasNothingCommittedIn,
} from '../../sources/project/commits.js';
import type { Project } from '../../sources/project/lookups.js';
import { modifiedAt } from '../../sources/project/writes.js';
import type { Replayed } from '../replay/calls.js';
import type { Contents } from '../rewind/contents.js';
import { changesMode, isFirm, type Step } from '../rewind/history.js';
import { isGlob, Removals } from './removals.js';
import { spanOf, spanOfCall } from './spans.js';
import type { StepMaker } from './step-maker.js';

export interface Surroundings {
  disk: Project;
  /** The project's. */
  folder: string;
  maker: StepMaker;
}

const MOVES_TO_OTHER_COMMIT = new Set(['merge', 'switch-branch', 'reset-hard']);

/** `undone` are some of `calls`, which are all of the session's. */
export function addWhatGitKnows(calls: Replayed[], undone: Replayed[], around: Surroundings): void {
  countCommittedOutput(undone, around);
  for (const replayed of undone) nameCheckedOutFiles(replayed, around);
  const removals = new Removals(calls);
  for (const replayed of undone) {
    nameRemovedFiles(replayed, removals, around);
    nameChangedModes(replayed, around);
  }
}

/** Work that was uncommitted when the session began was still so, if git has made no commit since. */
export function confirmDiscards(discards: Step[], startedAt: string, { disk, folder }: Surroundings): void {
  for (const step of discards) {
    if (wasNothingCommittedIn(disk, { folder, ...spanOf(startedAt, step.ts) })) step.evidence = 'inferred';
  }
}

/** A file that git had was no temp file, so writing over it and removing it does not cancel out. */
export function checkTempFiles(firstSteps: Step[], contents: Contents, { disk, folder }: Surroundings): void {
  const [first] = firstSteps;
  const gone = new Set<string | null>(first ? filesGoneSince(disk, { folder, ...spanOf(first.ts, first.at) }) : []);
  for (const step of firstSteps) if (gone.has(step.path)) step.contentBefore = contents.newContent();
}

/** A quiet merge, or a switch of branch, does not list its files. */
function nameCheckedOutFiles(replayed: Replayed, { disk, maker }: Surroundings): void {
  const act = replayed.effects.gitActs.find(({ act }) => MOVES_TO_OTHER_COMMIT.has(act));
  const vague = replayed.steps.find(({ method, target }) => method === 'git' && target !== 'file');
  if (!act || !vague) return;
  const named = new Set(replayed.steps.filter(isFirm).map((step) => step.path));
  for (const { path, isGone } of filesCheckedOutIn(disk, { folder: act.folder, ...spanOfCall(replayed) })) {
    if (named.has(path)) continue;
    replayed.steps.push(maker.onFile(vague, path, { action: isGone ? 'delete' : 'write', isKeptByGit: true }));
  }
}

/** Of a glob, or a removal that only may have happened, the files that git had and that are gone, and their new names. */
function nameRemovedFiles(replayed: Replayed, removals: Removals, { disk, folder, maker }: Surroundings): void {
  const vague = replayed.steps.filter(
    (step) => step.action === 'delete' && step.path !== null && (isGlob(step) || !isFirm(step)),
  );
  // `git clean` removes only what git does not have.
  const isGitClean = ({ method, kind }: Step) => method === 'git' && kind !== 'file-op';
  for (const step of vague.filter((each) => !isGitClean(each) && each.scope !== 'scratch')) {
    const span = spanOfCall(replayed);
    const rename = renamerOf(step.path as string, step.movedTo ?? '');
    for (const path of filesGoneSince(disk, { folder, ...span }).filter(matcherOf(step.path as string))) {
      if (removals.names(path) || removals.timeOf(path) < span.since) continue;
      replayed.steps.push(maker.onFile(step, path, { action: 'delete', isKeptByGit: true }));
      const newName = rename?.(path);
      if (newName && modifiedAt(disk, newName, replayed.at) !== null)
        replayed.steps.push(maker.onFile(step, newName, { action: 'write', isKeptByGit: true }));
    }
  }
}

/** `chmod` leaves no time of writing, so the files of its glob are told by their modes. */
function nameChangedModes(replayed: Replayed, { disk, folder, maker }: Surroundings): void {
  for (const step of replayed.steps.filter((each) => changesMode(each) && each.target !== 'file')) {
    const matches = matcherOf(step.path ?? folder);
    for (const path of modesChangedSince(disk, { folder, ...spanOfCall(replayed) }).filter(matches)) {
      replayed.steps.push(maker.onFile(step, path, { action: 'mode', isKeptByGit: true }));
    }
  }
}

/** Some projects commit `dist`, or keep sources in `build`. What happens there is no mere build output. */
function countCommittedOutput(calls: Replayed[], { disk, folder }: Surroundings): void {
  const generated = calls.flatMap(({ steps }) => steps.filter((step) => step.scope === 'generated'));
  if (!calls[0] || generated.length === 0) return;
  const committed = committedOutputAt(disk, { folder, ...spanOfCall(calls[0]) });
  for (const step of generated) {
    const { path } = step;
    if (path !== null && committed.some((output) => isWithin(output, baseOf(path)))) step.scope = 'project';
  }
}
