// No record counts the lines that `sed` or `rm` changed. The diffs that `show` prints can, from snapshots, git or reads.
import { LiveHistories } from '../../archive/live.js';
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { diffLines } from '../../output/diff-lines.js';
import { callDiffs } from '../show/changes.js';
import { isSure, type PlacedChange } from './files.js';

/** Working out a diff takes milliseconds, and the summary should come at once. */
const MOST_DIFFS = 150;

const lacksCounts = (change: PlacedChange) =>
  change.lines_added === null && change.target === 'file' && change.moved_to === null && isSure(change);

/** `changes` are of one session, oldest first. */
export async function withCountsFromDiffs(archive: Archive, changes: PlacedChange[]): Promise<PlacedChange[]> {
  const all = changes.filter(lacksCounts);
  const deletionsLast = all.toSorted((a, b) => Number(a.action === 'delete') - Number(b.action === 'delete'));
  const chosen = new Set(deletionsLast.slice(-MOST_DIFFS));
  const uncounted = all.filter((change) => chosen.has(change));
  const [first] = uncounted;
  if (!first) return changes;
  const live = new LiveHistories(archive.db).of(first.session_id);
  // Only the counts are shown, so a private file need not be held back.
  const diffs = await callDiffs(archive, live, uncounted, true);
  const byFile = groupBy(
    [...diffs].flatMap(([call, files]) => files.map((file) => ({ call, ...file }))),
    ({ call, path }) => `${call} ${path}`,
  );
  return changes.map((change) => {
    const file = byFile.get(`${change.call_id} ${change.path}`)?.[0];
    if (!file || file.binary || !lacksCounts(change)) return change;
    const lines = diffLines(file.diff);
    const marked = (wanted: string) => lines.filter(({ role }) => role === wanted).length;
    return { ...change, lines_added: marked('added'), lines_removed: marked('removed') };
  });
}
