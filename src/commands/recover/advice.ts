// The command most likely to help with a file that is left out.
import { posix } from 'node:path';
import { certaintyOf } from '../../analysis/recover/version.js';
import { absolute, type PlaceOptions } from '../../cli/places.js';
import { isWithin } from '../../model/paths.js';
import { paste, quoted } from '../../output/paste.js';
import { relativeTo } from './disk.js';
import type { IncidentFiles } from './files.js';
import type { PlannedFile } from './plan.js';

/** The options that make another run read the same transcripts as this one, each after a space. */
export function sourceOptionsOf({ demo, dir = [], db }: PlaceOptions): string {
  const folders = dir.map((folder) => ` --dir ${quoted(absolute(folder))}`).join('');
  return (demo ? ' --demo' : folders) + (db === undefined ? '' : ` --db ${quoted(absolute(db))}`);
}

/** Null if only git could help, and git does not have the file. */
export function adviceFor(files: IncidentFiles, file: PlannedFile, sourceOptions: string): string | null {
  const again = recoverAgain(files, file);
  return again === null ? otherCommand(files, file) : again + sourceOptions;
}

/** Null if no other run of `recover` would do better. */
function recoverAgain({ incident }: IncidentFiles, { path, cause, rebuilt }: PlannedFile): string | null {
  if (path === null) return null;
  if (cause === 'does-not-fit') return paste`ccsleuth recover --file ${path} --at ${incident.since}`;
  const inexact = rebuilt && certaintyOf(rebuilt.doubts) === 'inexact' ? ' --inexact' : '';
  if (cause === 'converted') return `${incident.command}${inexact} --apply`;
  return cause === 'inexact' ? incident.command + inexact : null;
}

function otherCommand({ records, incident }: IncidentFiles, { path, target, cause }: PlannedFile): string | null {
  const { project, disk, gitOf } = records.sources;
  if (path === null) return 'git status --short';
  if (!isWithin(project, path))
    return target === 'file'
      ? paste`git -C ${posix.dirname(path)} diff -- ${path}`
      : paste`git status --short -- ${path}`;
  const name = relativeTo(project, path) || '.';
  if (cause === 'now-folder') return paste`ls -lA -- ${name}`;
  if (target !== 'file' || cause === 'looks-new' || cause === 'only-copy') return paste`git status --short -- ${name}`;
  const last = records.stepsCovering(path).findLast(({ call }) => incident.includes(call));
  if (cause === 'no-old-mode')
    return last?.call.changesTo(path).at(-1)?.executable ? paste`chmod -- a-x ${name}` : paste`ls -l -- ${name}`;
  // The commands below need a version in git. Where the project is not on this machine, there may be one.
  if (disk && !gitOf(path)?.has(path)) return null;
  if (cause === 'overwritten') return paste`git log -p --all -- ${name}`;
  const isOwnLoss = cause === 'no-old-content' || cause === 'transcript-gone' || cause === 'no-new-content';
  if (!isOwnLoss) return paste`git diff -- ${name}`;
  // `git restore` takes from the index, which no longer has a file that git was told to remove.
  return last?.step.action === 'delete' ? paste`git log --oneline --all -- ${name}` : paste`git restore -p -- ${name}`;
}
