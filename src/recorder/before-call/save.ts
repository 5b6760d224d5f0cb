// Saves what a call is about to change, and says whether the user should be asked first.
import { lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { attempt } from '../../attempt.js';
import type { Effects } from '../../effects/trace/effects.js';
import { folderPath, isWithin, wholePath } from '../../model/paths.js';
import { baseOf } from '../../model/pattern.js';
import type { Snapshot } from '../../sources/recorder/entries.js';
import { readManifestHead } from '../../sources/recorder/manifest.js';
import type { ProjectPlaces } from '../../sources/recorder/places.js';
import { hasCopy } from '../store/copies.js';
import { LARGE_PROJECT_FILES } from '../store/limits.js';
import { readSummary } from '../store/sessions.js';
import type { ExtraSaving } from '../store/snapshot.js';
import { isOutput, type Landmarks } from '../store/walk.js';
import { type Bundled, bundleCommits } from './commits.js';
import { objectionToSize, objectionToTargets } from './objection.js';
import { SavingPlan, takesWholeFolder } from './plan.js';
import type { CallTarget } from './targets.js';

export interface CallToSave {
  effects: Effects;
  targets: CallTarget[];
  isJob: boolean;
}

export interface Saver {
  sessionId: string;
  project: ProjectPlaces;
  landmarks: Landmarks;
  /** Null if it could not be taken. */
  takeSnapshot(saving: ExtraSaving): Snapshot | null;
}

export interface SavedBeforeCall {
  /** The reason to ask, if there is one. */
  objection: string | null;
  savedCommits?: Bundled['saved'];
}

export function saveBefore({ effects, targets, isJob }: CallToSave, saver: Saver): SavedBeforeCall {
  const { sessionId, project, landmarks } = saver;
  const objection = objectionToTargets(targets, landmarks.data);
  // The copies would go with it.
  if (objection) return { objection };

  const plan = new SavingPlan({
    ...landmarks,
    home: folderPath(homedir()),
    known: readManifestHead(project.manifest(sessionId)),
    hasCopy: (path, id) => hasCopy(project, path, id),
  });
  for (const target of targets) plan.add(target);
  if (effects.assumptions.length > 0 || effects.changes.some(({ path }) => path === null)) plan.addUnnamedFiles();
  const watches = plan.watches.map((watch) => ({ ...watch, isForJob: isJob || undefined }));
  const isDue = watches.length + plan.copies.size > 0 || hasUnseenVersion(targets, saver);
  const snapshot = isDue ? saver.takeSnapshot({ watches, copies: [...plan.copies] }) : null;
  const { saved, tooLarge } = bundleCommits(plan.repositories, project.bundles(sessionId));
  return {
    objection: objectionToSize([...plan.tooLarge, ...tooLarge, ...(snapshot ? partlySaved(targets, snapshot) : [])]),
    savedCommits: saved.length > 0 ? saved : undefined,
  };
}

/** The user may have saved a file since the last snapshot, while Claude was thinking. */
function hasUnseenVersion(targets: CallTarget[], { project, sessionId, landmarks }: Saver): boolean {
  const summary = readSummary(project, sessionId);
  if (!summary || summary.files > LARGE_PROJECT_FILES) return false;
  return targets.some(({ path }) => {
    const stats = [landmarks.root, folderPath(homedir())].some((top) => isWithin(top, path))
      ? attempt(() => lstatSync(path))
      : undefined;
    return stats?.isFile() && stats.ctimeMs > Date.parse(summary.startedAt);
  });
}

/** The folders to be removed for which the time or the room ran out. */
function partlySaved(targets: CallTarget[], { project, skipped = [] }: Snapshot): string[] {
  const unsaved = skipped.flatMap(({ path, reason }) => (reason === 'store-full' ? wholePath(project, path) : []));
  return targets
    .filter((target) => target.isRemoval && takesWholeFolder(target))
    .filter(({ path }) => unsaved.some((file) => isWithin(baseOf(path), file) && !isOutput(file, path)))
    .map(({ path }) => baseOf(path));
}
