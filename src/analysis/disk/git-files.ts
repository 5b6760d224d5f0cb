// Corrects the steps of a call by what git's reflog and commits say.
import { isWithin } from '../../model/paths.js';
import { baseOf, matcherOf } from '../../model/pattern.js';
import { committedOutputAt, filesCheckedOutIn, modesChangedSince } from '../../sources/project/commits.js';
import type { Project } from '../../sources/project/lookups.js';
import type { Replayed } from '../derive/calls.js';
import { changesMode, isFirm } from '../rewind/history.js';
import { spanOfCall } from './spans.js';
import type { StepMaker } from './step-maker.js';

const MOVES_TO_OTHER_COMMIT = new Set(['merge', 'switch-branch', 'reset-hard']);

/** A quiet merge, or a switch of branch, does not list its files. */
export function nameCheckedOutFiles(replayed: Replayed, disk: Project, maker: StepMaker): void {
  const act = replayed.activity.gitActs.find(({ act }) => MOVES_TO_OTHER_COMMIT.has(act));
  const vague = replayed.steps.find(({ method, target }) => method === 'git' && target !== 'file');
  if (!act || !vague) return;
  const named = new Set(replayed.steps.filter(isFirm).map((step) => step.path));
  for (const { path, isGone } of filesCheckedOutIn(disk, { folder: act.folder, ...spanOfCall(replayed) })) {
    if (named.has(path)) continue;
    replayed.steps.push(maker.onFile(vague, path, { action: isGone ? 'delete' : 'write', isKeptByGit: true }));
  }
}

/** `chmod` leaves no time of writing, so the files of its glob are told by their modes. */
export function nameChangedModes(replayed: Replayed, disk: Project, folder: string, maker: StepMaker): void {
  for (const step of replayed.steps.filter((each) => changesMode(each) && each.target !== 'file')) {
    const matches = matcherOf(step.path ?? folder);
    for (const path of modesChangedSince(disk, { folder, ...spanOfCall(replayed) }).filter(matches)) {
      replayed.steps.push(maker.onFile(step, path, { action: 'mode', isKeptByGit: true }));
    }
  }
}

/** Some projects commit `dist`, or keep sources in `build`. What happens there is no mere build output. */
export function countCommittedOutput(calls: Replayed[], disk: Project, folder: string): void {
  const generated = calls.flatMap(({ steps }) => steps.filter((step) => step.scope === 'generated'));
  if (!calls[0] || generated.length === 0) return;
  const committed = committedOutputAt(disk, { folder, ...spanOfCall(calls[0]) });
  for (const step of generated) {
    const { path } = step;
    if (path !== null && committed.some((output) => isWithin(output, baseOf(path)))) step.scope = 'project';
  }
}
