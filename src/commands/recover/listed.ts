// The files to look into. A rewind's verdict names most, and a folder, a glob or a script adds those found under it.
import { lastWrite } from '../../analysis/recover/disk.js';
import type { Touch } from '../../analysis/recover/touches.js';
import { matters } from '../../analysis/rewind/history.js';
import { comparePaths } from '../../analysis/rewind/judge.js';
import type { Target } from '../../model/change.js';
import type { FileRow } from '../rewinds/data.js';
import type { IncidentFiles } from './files.js';
import type { Cause } from './plan.js';

export interface Listed {
  path: string | null;
  target: Target;
  touches: Touch[];
  /** False if it is only one of the files that a call may have reached, and so worth no word unless it differs. */
  isCertain: boolean;
  isInVerdict: boolean;
  /** Set if the verdict alone rules it out. */
  cause?: Cause;
}

export function listedFiles(files: IncidentFiles): Listed[] {
  const touched = files.touched();
  const found = [...touched].map(([path, touches]): Listed => {
    const isNamed = touches.some(
      ({ sureness, steps }) => sureness !== 'maybe' || steps.some((step) => step.path === path),
    );
    return { path, target: 'file', touches, isCertain: isNamed || touches.length === 0, isInVerdict: false };
  });
  const { rewind } = files.incident;
  const listed = rewind ? asVerdictSays(files, rewind.rows, found) : [...vagueSteps(files), ...found];
  return withoutExplained(files, listed)
    .filter(({ path }) => path !== null || !isAllInReflog(files))
    .sort((a, b) => comparePaths(a.path, b.path));
}

function asVerdictSays(files: IncidentFiles, rows: FileRow[], found: Listed[]): Listed[] {
  const isRestored = ({ outcome, path }: FileRow) =>
    outcome === 'restored' &&
    files.incident.rewind?.code_restored !== 'no' &&
    // Where it is not known whether code was restored, the file's time may show that it was not.
    (files.incident.rewind?.code_restored === 'yes' || !path || wasRestored(files, path));
  const left = rows.filter((row) => !isRestored(row));
  if (left.length === 0) return [];

  const byPath = new Map(found.map((file) => [file.path, file]));
  const named = left.map(({ path, target, outcome, reason, call_id }): Listed => {
    const isOthers = reason === 'changed-outside' && !byPath.has(path);
    const isChosen = files.chosenIds.has(call_id ?? '') && !isUndatedWorkOfEarlierJob(files, byPath.get(path));
    // Such as the work of an earlier prompt, to which the rewind may also have gone.
    const isInDoubt = outcome === 'maybe-left-behind' && target === 'file' && !isChosen;
    const cause = outcome === 'overwritten' ? outcome : isOthers ? reason : isInDoubt ? 'in-doubt' : undefined;
    // The words of `rm -r name` do not say whether it is a file.
    return { target, touches: [], ...byPath.get(path), path, isCertain: true, isInVerdict: true, cause };
  });
  // A file that the calls name and the verdict does not has ended as it began.
  const judged = new Set(rows.map(({ path }) => path));
  const isUnjudged = ({ path, touches }: Listed) =>
    !judged.has(path) && touches.some(({ steps }) => steps.every((step) => step.path !== path));
  return [...named, ...found.filter(isUnjudged)];
}

/** A job that an earlier prompt started may have written the file before the undone turns, or after the rewind. */
function isUndatedWorkOfEarlierJob({ incident, records, recorded }: IncidentFiles, file: Listed | undefined): boolean {
  const { since, until } = incident;
  if (!file?.path || recorded?.sawAll(file.path, since, until)) return false;
  const isEarlier = file.touches.length > 0 && file.touches.every(({ call }) => call.start < since);
  return isEarlier && lastWrite(records.sources.disk, file.path, since, until) !== 'during';
}

const wasRestored = (files: IncidentFiles, path: string) =>
  files.timelines.of(path).changes.some(({ manner, isUndone }) => manner === 'restore' && isUndone);

/** The chosen calls' changes to a folder, a glob or unknown files. */
function vagueSteps({ records, incident }: IncidentFiles): Listed[] {
  if (incident.within) return [];
  const steps = records.sources.calls.filter(incident.includes).flatMap((call) => call.steps);
  const vague = steps.filter((step) => step.target !== 'file' && matters(step));
  return [...new Map(vague.map((step) => [step.path, step])).values()].map(({ path, target }) => ({
    path,
    target,
    touches: [],
    isCertain: true,
    isInVerdict: false,
  }));
}

/** The only calls that name no files are merges and the like, whose files git's reflog gives. */
function isAllInReflog({ records, incident }: IncidentFiles): boolean {
  const unnamed = records.unnamed.filter(({ call }) => incident.includes(call));
  return (
    unnamed.length > 0 &&
    unnamed.every(({ call, step }) => step.method === 'git' && records.sources.git?.isMovedBy(call))
  );
}

/** A folder or a glob is replaced by its files, where any are known. A script may always have written more. */
function withoutExplained(files: IncidentFiles, listed: Listed[]): Listed[] {
  const explained = new Set(
    listed.flatMap(({ path, touches }) =>
      touches
        .filter(({ sureness }) => sureness !== 'maybe')
        .flatMap(({ steps }) => steps.map((step) => step.path).filter((covering) => covering !== path)),
    ),
  );
  const kept = listed.filter(({ path }) => !explained.has(path) || (path !== null && files.wasFile(path)));
  return [...new Map(kept.map((file) => [file.path, file])).values()];
}
