// The command most likely to help with a file that is left out.

import { exactnessOf } from '../../contents/text/doubts.js';
import { absolute, type PlaceOptions } from '../../invocation/places.js';
import { isWithin } from '../../model/paths.js';
import { paste, quoted } from '../../output/paste.js';
import type { Case } from '../../recovery/case.js';
import { placeOf } from '../../recovery/case.js';
import type { PlannedFile } from '../../recovery/plan.js';
import { oldVersionOf } from '../../recovery/plan.js';
import type { Rebuilt } from '../../recovery/take-back.js';
import { repositories } from '../../sources/project/commits.js';

/** The options that make another run read the same transcripts as this one, each after a space. */
export function sourceOptionsOf({ demo, dir = [], db, root }: PlaceOptions & { root?: unknown }): string {
  const folders = dir.map((folder) => ` --dir ${quoted(absolute(folder))}`).join('');
  const option = (name: string, path: unknown) =>
    typeof path === 'string' ? ` ${name} ${quoted(absolute(path))}` : '';
  return (demo ? ' --demo' : folders) + option('--db', db) + option('--root', root);
}

/** Where a version that cannot go back in its place is suggested to go. */
const SPARE_FOLDER = 'ccsleuth-recovered';

export interface Asking {
  /** The command that was run, without the options that say how to give the files. */
  command: string;
  sourceOptions: string;
  /** The transcripts are the user's own history, so files outside the project may be written. */
  isOwn: boolean;
  evidentRoot: string | null;
}

/** Null if only git could help, and git does not have the file. */
export function adviceFor(found: Case, file: PlannedFile, asking: Asking): string | null {
  const again = recoverAgain(found, file, asking);
  return again === null ? otherCommand(found, file) : again + asking.sourceOptions;
}

const optionFor = (rebuilt: Rebuilt | null) =>
  rebuilt && exactnessOf(rebuilt.doubts) === 'inexact' ? ' --inexact' : '';

/** Null if no other run of `recover` would do better. */
function recoverAgain(
  found: Case,
  { path, target, cause, rebuilt }: PlannedFile,
  { command, isOwn }: Asking,
): string | null {
  if (path === null || target !== 'file' || cause === 'no-old-mode') return null;
  const isInProject = isWithin(found.project, path);
  if (cause === 'elsewhere' && isInProject) return null;
  if (cause === 'does-not-fit' && isInProject)
    return paste`ccsleuth recover --file ${path} --at ${found.incident.since}`;
  const inexact = optionFor(rebuilt);
  const isUsable = inexact !== '' || cause === 'converted' || cause === 'outside';
  if (isUsable && isInProject) return command + inexact + (cause === 'converted' ? ' --apply' : '');
  if (isUsable && isOwn && found.disk) return `${command}${inexact} --apply`;
  const old = oldVersionOf(found, path);
  return old && `${command}${optionFor(rebuilt ?? old)} --to ${SPARE_FOLDER}`;
}

/** None of these changes anything, and git is asked only about what it has. */
function otherCommand(found: Case, { path, target, cause }: PlannedFile): string | null {
  const { records } = found.workedOut;
  const { project, disk, gitOf } = records.sources;
  const here = (recorded: string) => placeOf(found, recorded);
  if (cause === 'elsewhere') return paste`cd ${here(project)}`;
  if (path === null || target !== 'file') return records.git ? paste`git -C ${here(project)} status --short` : null;
  if (cause === 'now-folder' || cause === 'no-old-mode') return paste`ls -lA -- ${here(path)}`;
  // Where the project is not on this machine, or its repository could not be read, git may have a version.
  const wasAsked = disk !== null && repositories.whyUnread(here(project)) === null;
  if (wasAsked ? !gitOf(path)?.has(path) : !isWithin(project, path)) return null;
  return paste`git -C ${here(gitOf(path)?.repository.top ?? project)} log -p --all -- ${here(path)}`;
}
