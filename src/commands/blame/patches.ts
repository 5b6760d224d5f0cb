// The diffs for `blame --patch`. They are the ones that `show` prints.
import type { LiveHistories } from '../../archive/live.js';
import type { Located } from '../../archive/locate.js';
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { PathIndex } from '../../model/path-index.js';
import { baseOf } from '../../model/pattern.js';
import type { FileDiff } from '../../recovery/diffs.js';
import { callDiffs } from '../show/changes.js';
import type { BlameRow } from './data.js';

/** The transcripts of each are read again, which takes time. */
const MOST_SESSIONS = 10;

export async function withPatches(
  archive: Archive,
  histories: LiveHistories,
  rows: BlameRow[],
  located: Located,
  showsSecrets: boolean,
): Promise<BlameRow[]> {
  const bySession = groupBy(
    rows.filter((row) => !row.is_guess),
    (row) => row.session_id,
  );
  const [only, ...others] = located.paths;
  const within = only !== undefined && others.length === 0 && baseOf(only) === only ? only : undefined;
  const diffs = new Map<BlameRow, FileDiff[]>();
  for (const [session, changes] of [...bySession].slice(0, MOST_SESSIONS)) {
    const byCall = await callDiffs(archive, histories.of(session), changes.toReversed(), showsSecrets, within);
    for (const [callId, ofCall] of groupBy(changes, (row) => row.call_id))
      for (const [row, files] of shareOut(ofCall, byCall.get(callId) ?? [], located)) diffs.set(row, files);
  }
  return rows.map((row) => ({ ...row, diffs: diffs.get(row) ?? null }));
}

/** Each file of one call goes to the change that names it, or else to the first pattern that takes it in. */
function shareOut(rows: BlameRow[], files: FileDiff[], located: Located): [BlameRow, FileDiff[]][] {
  const { project } = rows[0] as BlameRow;
  const byPath = new Map(rows.map((row) => [row.path, row]));
  const patterns = new PathIndex(rows, (row) => row);
  const asked = files.filter(({ path }) => located.names({ project, path }));
  const byRow = groupBy(asked, ({ path }) => byPath.get(path) ?? patterns.covering(path)[0]);
  // The diff of a file that was moved away would read as if its lines were lost.
  return rows.map((row) => [row, row.moved_to === null ? (byRow.get(row) ?? []) : []]);
}
