// Finds the changes to take back for `recover --file`.

import { locate } from '../../archive/locate.js';
import type { Archive } from '../../archive/queries.js';
import { compareText } from '../../collections.js';
import { Failure, listing } from '../../failure.js';
import { foldersAbove, isWithin } from '../../model/paths.js';
import { matcherOf } from '../../model/pattern.js';
import { paste } from '../../output/paste.js';
import { callsIncident, momentIncident } from '../../recovery/incident.js';
import { entryAt } from '../../sources/project/disk.js';
import { isFolder } from '../../sources/project/files.js';
import { lastFiles } from '../../sources/recorder/last-files.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import type { Choice } from './choose.js';

interface ChangeRow {
  call_id: string;
  session_id: string;
  ts: string;
  path: string | null;
  action: string;
}

interface FileSighting {
  session_id: string;
  project: string;
  ts: string;
}

/** Of the calls that name only a folder, a glob or nothing, this many are looked into. */
const MOST_CALLS_TRIED = 10;

/** Without `at`: the calls that may have been the last to change the file, newest first. `data` is the data folder. */
export function fileChoices(
  archive: Archive,
  data: string,
  typed: string,
  cwd: string,
  at: string | undefined,
): Choice[] {
  const path = pathMeant(archive, data, typed, cwd);
  const changes = changesTo(archive, path);
  const sightings = sightingsOf(archive, data, path);
  const toMoment = (sessionId: string, time: string, command: string): Choice => ({
    sessionId,
    incidentIn: () => momentIncident(path, time),
    command,
  });
  if (changes.length + sightings.length === 0) {
    const advice = paste`git log --all -- ${path}`;
    throw new Failure(`No stored call changed ${path}. If git had the file, this shows its versions:\n  ${advice}`);
  }
  if (at !== undefined) {
    const all = [...changes.filter((change) => change.path !== null), ...sightings].sort((a, b) =>
      compareText(b.ts, a.ts),
    );
    const { session_id } = all.findLast(({ ts }) => ts >= at) ?? all[0] ?? (changes[0] as ChangeRow);
    return [toMoment(session_id, at, paste`ccsleuth recover --file ${path} --at ${at}`)];
  }

  const calls = [...new Map(changes.map((change) => [change.call_id, change])).values()];
  const named = changes.find((change) => isNamedBy(change, path));
  const newer = calls.filter(({ ts, call_id }) => !named || (ts >= named.ts && call_id !== named.call_id));
  const command = paste`ccsleuth recover --file ${path}`;
  const ofCall = ({ session_id, call_id, ts }: ChangeRow): Choice => ({
    sessionId: session_id,
    incidentIn: () => ({ ...callsIncident(new Set([call_id]), ts), within: path }),
    command,
  });
  // A file that is gone, although no call is known to have removed it last, comes back as it was last seen.
  const [seen] = sightings;
  const wasSeenLast = seen && (named?.action !== 'delete' || named.ts < seen.ts);
  const isLost = wasSeenLast && isFolder(seen.project) && entryAt(path).kind === 'absent';
  const choices = [
    ...newer.slice(0, MOST_CALLS_TRIED).map(ofCall),
    ...(isLost ? [toMoment(seen.session_id, seen.ts, command)] : named ? [ofCall(named)] : []),
  ];
  if (choices.length === 0) throw new Failure(`No stored call changed ${path}. --at TIME gives it as it was then.`);
  return choices;
}

/** When the file, or a file in the folder, was known to be there, newest first. */
function sightingsOf(archive: Archive, data: string, path: string): FileSighting[] {
  const stored = archive.query<FileSighting>('recover-sightings', { path });
  const places = new RecorderPlaces(data);
  const recorded = foldersAbove(path).flatMap((project) =>
    lastFiles(places.project(project), (each) => isWithin(path, each)).map(({ sessionId, at }) => ({
      session_id: sessionId,
      project,
      ts: at,
    })),
  );
  const known = new Set(
    recorded.length > 0 ? archive.query<FileSighting>('sessions').map(({ session_id }) => session_id) : [],
  );
  return [...stored, ...recorded.filter(({ session_id }) => known.has(session_id))].sort((a, b) =>
    compareText(b.ts, a.ts),
  );
}

const isNamedBy = (change: ChangeRow, path: string) => change.path !== null && isWithin(path, change.path);

function changesTo(archive: Archive, path: string): ChangeRow[] {
  return archive
    .query<ChangeRow>('recover-file-changes', { path })
    .filter((change) => change.path === null || isNamedBy(change, path) || matcherOf(change.path)(path));
}

/** A path from the current folder if anything is known of that, and else as `blame` takes it. */
function pathMeant(archive: Archive, data: string, typed: string, cwd: string): string {
  const { absolute, paths } = locate(archive, typed, cwd);
  const isKnownHere = () =>
    changesTo(archive, absolute).some(({ path }) => path !== null) || sightingsOf(archive, data, absolute).length > 0;
  if (paths.includes(absolute) || isKnownHere()) return absolute;
  if (paths.length > 1)
    throw new Failure(`"${typed}" fits ${paths.length} files. Give one:${listing(paths.toSorted())}`);
  return paths[0] as string;
}
