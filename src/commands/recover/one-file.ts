// Finds the changes to take back for `recover --file`.
import { listing } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import { Failure } from '../../failure.js';
import { isWithin, resolvePath } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import { paste } from '../../output/paste.js';
import { callsIncident, type Incident, momentIncident } from './incident.js';

interface ChangeRow {
  call_id: string;
  session_id: string;
  ts: string;
  path: string | null;
}

/** Of the calls that name only a folder, a glob or nothing, this many are looked into. */
const MOST_CALLS_TRIED = 10;

/** Without `at`: the calls that may have been the last to change the file, newest first. */
export function fileIncidents(archive: Archive, typed: string, cwd: string, at: string | undefined): Incident[] {
  const path = pathMeant(archive, typed, cwd);
  const changes = changesTo(archive, path);
  const [newest] = changes;
  if (!newest) {
    const advice = paste`git log --all -- ${path}`;
    throw new Failure(`No stored call changed ${path}. If git had the file, this shows its versions:\n  ${advice}`);
  }
  if (at !== undefined)
    return [momentIncident((changes.findLast(({ ts }) => ts >= at) ?? newest).session_id, path, at)];

  const calls = [...new Map(changes.map((change) => [change.call_id, change])).values()];
  const named = changes.find((change) => isNamedBy(change, path));
  const newer = calls.filter(({ ts, call_id }) => !named || (ts >= named.ts && call_id !== named.call_id));
  return [...newer.slice(0, MOST_CALLS_TRIED), ...(named ? [named] : [])].map(({ session_id, call_id }) => ({
    ...callsIncident(archive, session_id, [call_id]),
    within: path,
    command: paste`ccsleuth recover --file ${path}`,
  }));
}

const isNamedBy = (change: ChangeRow, path: string) => change.path !== null && isWithin(path, change.path);

function changesTo(archive: Archive, path: string): ChangeRow[] {
  return archive
    .query<ChangeRow>('recover-file-changes', { path })
    .filter((change) => change.path === null || isNamedBy(change, path) || matcherOf(change.path)(path));
}

/** A path from the current folder, or else the end of one changed file's path. */
function pathMeant(archive: Archive, typed: string, cwd: string): string {
  const path = resolvePath(cwd, typed);
  if (changesTo(archive, path).some((change) => change.path !== null)) return path;
  const others = archive.query<{ path: string }>('recover-paths', { name: typed }).map((row) => row.path);
  if (others.length > 1) throw new Failure(`"${typed}" fits ${others.length} files. Give one:${listing(others)}`);
  return others[0] ?? path;
}
