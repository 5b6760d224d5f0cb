// Decides for each file of an incident whether it goes back, and to what, or else why not.
import { existsSync } from 'node:fs';
import { contentOf } from '../../analysis/recover/disk.js';
import { UsualEnds } from '../../analysis/recover/line-ends.js';
import { hasBareLf } from '../../analysis/recover/lines.js';
import {
  finalContent,
  type Obstacle,
  type Rebuilt,
  takenBack,
  takenBackUnseen,
  type UndoResult,
} from '../../analysis/recover/take-back.js';
import type { Touch } from '../../analysis/recover/touches.js';
import { withOlderVersion } from '../../analysis/recover/undo.js';
import { ABSENT, certaintyOf, type Doubt, textOf } from '../../analysis/recover/version.js';
import type { Target } from '../../model/change.js';
import { foldersAbove, isWithin } from '../../model/paths.js';
import { isBehindLink } from './disk.js';
import type { IncidentFiles } from './files.js';
import { type Listed, listedFiles } from './listed.js';

export type Cause =
  | Obstacle
  | 'inexact'
  | 'no-old-mode'
  | 'looks-new'
  | 'in-doubt'
  | 'side-by-side'
  | 'changed-outside'
  | 'overwritten'
  | 'transcript-gone'
  | 'only-copy'
  | 'not-named'
  | 'not-text'
  | 'now-folder'
  | 'outside'
  | 'in-git-folder'
  | 'behind-link'
  | 'converted';

export interface PlannedFile {
  path: string | null;
  target: Target;
  /** Null if it goes back, or is back already. */
  cause: Cause | null;
  /** Set if it goes back, or could on request. */
  rebuilt: Rebuilt | null;
}

interface PlanOptions {
  /** Use content even where there is a particular reason to doubt it. */
  takesInexact: boolean;
  /** ccsleuth writes the files itself, so git's conversions do not come in between. */
  writesDirectly: boolean;
}

/** Doubts that have a cause of their own. */
const CAUSES_OF_DOUBTS: Partial<Record<Doubt, Cause>> = {
  'looks-new': 'looks-new',
  'later-work': 'built-on',
  'not-shown': 'in-doubt',
  'side-by-side': 'side-by-side',
};

export function plan(files: IncidentFiles, options: PlanOptions): PlannedFile[] {
  const listed = listedFiles(files);
  const usualEnds = new UsualEnds(
    files.records,
    new Set(listed.flatMap(({ path }) => path ?? [])),
    files.incident.since,
  );
  const planned = listed.flatMap((file) => planFile(files, file, usualEnds, options) ?? []);
  return keepingOnlyCopies(files, withoutNesting(planned));
}

/** Null for a file that turns out not to have been changed. */
function planFile(files: IncidentFiles, file: Listed, ends: UsualEnds, options: PlanOptions): PlannedFile | null {
  const { path, target, isCertain } = file;
  const leftOut = (cause: Cause, rebuilt: Rebuilt | null = null) => ({ path, target, cause, rebuilt });
  if (file.cause || path === null || target !== 'file') return leftOut(file.cause ?? 'not-named');
  const barrier = barrierTo(files, path);
  if (barrier) return isCertain ? leftOut(barrier) : null;

  const result = undoResultOf(files, path);
  if (result.status === 'cannot') return isCertain ? leftOut(causeOf(result.obstacle, file.touches)) : null;
  if (result.status !== 'rebuilt') {
    const isShown = result.status === 'already-back' ? isCertain : file.isInVerdict;
    return isShown ? { path, target, cause: null, rebuilt: null } : null;
  }
  if (!isCertain && result.doubts.includes('older-version')) return null;
  const content = finalContent(result) ?? ABSENT;
  const rebuilt = { ...result, doubts: ends.weigh(path, content, result.doubts) };
  if (certaintyOf(rebuilt.doubts) === 'inexact' && !options.takesInexact) {
    if (!isCertain && rebuilt.doubts.includes('not-shown')) return null;
    const cause = rebuilt.doubts.map((doubt) => CAUSES_OF_DOUBTS[doubt]).find(Boolean);
    return leftOut(cause ?? (setsOnlyMode(file.touches) ? 'no-old-mode' : 'inexact'), rebuilt);
  }
  const conversion = options.writesDirectly ? 'none' : files.records.sources.gitOf(path)?.conversionOf(path);
  const isConverted = conversion === 'filter' || (conversion === 'crlf' && hasBareLf(textOf(content) ?? ''));
  return isConverted ? leftOut('converted', rebuilt) : { path, target, cause: null, rebuilt };
}

/** Git refuses these paths, and with them the whole patch. */
function barrierTo(files: IncidentFiles, path: string): Cause | null {
  const { project, disk } = files.records.sources;
  if (!isWithin(project, path) || path === project) return 'outside';
  // With the spellings that Windows and macOS take for the same folder.
  const plain = path.slice(project.length).replace(/\p{Cf}/gu, '');
  if (/[\\/](?:\.git|git~1)[. ]*(?:[\\/:]|$)/i.test(plain)) return 'in-git-folder';
  if (disk && isBehindLink(project, path, disk.at)) return 'behind-link';
  if (disk?.at(path).kind === 'folder' && files.wasFile(path)) return 'now-folder';
  return disk && contentOf(disk.at(path)) === null ? 'not-text' : null;
}

function undoResultOf(files: IncidentFiles, path: string): UndoResult {
  const entry = files.records.sources.disk?.at(path);
  const reversals = files.reversalsOf(path);
  if (!entry) return takenBackUnseen(reversals);
  const now = { content: contentOf(entry) ?? ABSENT, executable: entry.kind === 'file' && entry.executable };
  const result = takenBack(reversals, now);
  const git = files.records.sources.gitOf(path);
  if (!git || result.status !== 'cannot' || result.obstacle !== 'no-old-content') return result;
  const nextBest = takenBack(
    reversals.map((each) => withOlderVersion(each, git, path, files.incident.since)),
    now,
  );
  return nextBest.status === 'rebuilt' ? nextBest : result;
}

const setsOnlyMode = (touches: Touch[]) =>
  touches.length > 0 &&
  touches.every(({ steps }) => steps.length > 0 && steps.every(({ action }) => action === 'mode'));

function causeOf(obstacle: Obstacle, touches: Touch[]): Cause {
  if (obstacle === 'does-not-fit' || obstacle === 'link') return obstacle;
  if (setsOnlyMode(touches)) return 'no-old-mode';
  if (touches.some(({ call }) => !call.record && !call.stored.transcripts.every(existsSync))) return 'transcript-gone';
  return touches.length > 0 && touches.every(({ sureness }) => sureness === 'maybe') ? 'in-doubt' : obstacle;
}

/** A file cannot be put inside something that goes back to being a file or a link. */
function withoutNesting(planned: PlannedFile[]): PlannedFile[] {
  const written = new Set(
    planned.filter(({ cause, rebuilt }) => !cause && rebuilt && finalContent(rebuilt)?.exists).map(({ path }) => path),
  );
  const isNested = (path: string) => foldersAbove(path).some((folder) => written.has(folder));
  return planned.map((file) => (file.path && isNested(file.path) ? { ...file, cause: 'behind-link' } : file));
}

/** The destination of a move stays as it is unless the file goes back to where it came from. */
function keepingOnlyCopies(files: IncidentFiles, planned: PlannedFile[]): PlannedFile[] {
  const { project, disk } = files.records.sources;
  const byPath = new Map(planned.map((file) => [file.path, file]));
  const isStranded = (path: string, passed: string[]): boolean =>
    files.timelines.transfers.into(path).some(({ call, from, isMove, change }) => {
      // A draft that was written elsewhere first and then moved into place is no one's copy.
      if (!isMove || change.kind === 'edit' || !files.incident.includes(call) || passed.includes(from)) return false;
      const source = byPath.get(from);
      if (source) return source.cause !== null || source.rebuilt?.doubts.includes('older-version') === true;
      const isOutOfReach = !isWithin(files.incident.within ?? project, from) && disk?.at(from).kind !== 'file';
      return isOutOfReach || isStranded(from, [...passed, path]);
    });
  return planned.map((file) =>
    file.path && file.rebuilt && !file.cause && isStranded(file.path, []) ? { ...file, cause: 'only-copy' } : file,
  );
}
