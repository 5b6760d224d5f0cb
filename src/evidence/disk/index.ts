// What the project's files show as they lie on disk. A file's time names the work of a script or a hook for as long as
// nothing has written the file since.
import { posix } from 'node:path';
import type { SessionFolders } from '../../history/scope.js';
import type { Claim, Evidence, Span, Testimony, Written } from '../../history/types.js';
import { looksSecret } from '../../model/change.js';
import { PathIndex } from '../../model/path-index.js';
import { END_OF_TIME, later } from '../../model/time/bounds.js';
import type { SessionCall } from '../../session/calls/calls.js';
import type { Project } from '../../sources/project/lookups.js';
import { latestTimeOf, modifiedAt, type Write, writesIn } from '../../sources/project/writes.js';
import { behindLinks, inMovedFolders } from './reach.js';

/** File times lag the clock by up to a tick of the kernel. */
const CLOCK_SLACK_MS = 20;
/** Git ignores these, but nothing generates them. */
const LOCAL_SETTINGS = /\.local\.\w+$/;
const LOG_OR_CACHE = /[./_-](?:logs?|cache|tmp|temp|lock|swp|wal|shm|journal|status)(?:$|[./])/i;

const timeOf = (ms: number) => new Date(ms).toISOString();

/** A stretch of time to ask about. The answer to one that `isWhole` is never cut short, and too large to store. */
export interface AskedSpan extends Span {
  isWhole?: boolean;
}

/** `asked` are the calls that ran in the spans, and `calls` all of the session's. */
export function fromDisk(
  disk: Project,
  folders: SessionFolders,
  spans: AskedSpan[],
  { calls, asked }: { calls: SessionCall[]; asked: SessionCall[] },
): Testimony {
  const writes = new Map<string, Write>();
  for (const folder of new Set([folders.project, ...(folders.movedTo ?? [])])) {
    for (const { from, to, isWhole } of spans)
      for (const write of writesIn(disk, { folder, since: Date.parse(from), until: Date.parse(to), isWhole }))
        writes.set(`${write.modified} ${write.path}`, write);
  }
  const arrivals = new PathIndex(
    calls.flatMap(({ call, effects }) =>
      effects.changes.flatMap((claim) => (claim.movedFrom === undefined ? [] : { claim, call })),
    ),
    ({ claim }) => claim,
  );
  // A file keeps its time when it is moved, so that time is of another path.
  const wasMovedHereLater = ({ path, modified }: Write) =>
    arrivals.covering(path).some(({ call }) => call.ts > timeOf(modified));
  const busyFolders = new Set([...writes.values()].filter(({ inGit }) => inGit !== 'gone').map(folderAndSecondOf));
  const written = [...writes.values()]
    .filter((write) => write.inGit === 'gone' || !wasMovedHereLater(write))
    .map((write) => ({
      ...writtenOf(write),
      onlyWith: claimsNeededFor(write, folders),
      // The file may have been removed long before, and its folder written for another reason.
      isAuthorInDoubt: write.inGit === 'gone' && busyFolders.has(folderAndSecondOf(write)),
    }));
  const evidence: Evidence[] = [
    ...written,
    ...behindLinks(disk, folders.project, asked),
    ...inMovedFolders(disk, asked),
  ];
  return { activities: [], evidence };
}

const folderAndSecondOf = ({ path, modified }: Write) => `${Math.floor(modified / 1000)} ${posix.dirname(path)}`;

function writtenOf({ path, modified, digest, inGit }: Write): Written {
  const isPrivateSettings = looksSecret(path) || LOCAL_SETTINGS.test(path);
  return {
    says: 'written',
    source: 'disk',
    record: null,
    path,
    action: inGit === 'gone' ? 'delete' : 'write',
    during: { from: timeOf(modified), to: timeOf(latestTimeOf(modified) + CLOCK_SLACK_MS) },
    seenAt: END_OF_TIME,
    after: digest ? { bytes: digest } : undefined,
    isKept: inGit === null ? undefined : inGit !== 'ignored' || isPrivateSettings,
  };
}

function claimsNeededFor({ path, inGit }: Write, { project }: SessionFolders): ((claim: Claim) => boolean) | undefined {
  // A generator often writes what was there already, but git discards only what differed.
  if (inGit === 'same') return (claim) => claim.git !== undefined || claim.backTo !== undefined;
  if (inGit === 'gone') return () => true;
  // Programs write their logs and caches all the time.
  return inGit === 'ignored' && LOG_OR_CACHE.test(path.slice(project.length))
    ? (claim) => claim.path === path
    : undefined;
}

/** What happened to these files in a span in which nothing of the session's ran. */
export function writesTo(
  paths: string[],
  disk: Project,
  folder: string,
  { from, to }: Span,
  withRemovals: boolean,
): Testimony {
  const [since, until] = [Date.parse(from), Date.parse(to)];
  const wanted = new Set(paths);
  const writes = writesIn(disk, { folder, since, until }).filter(
    ({ path, inGit }) => wanted.has(path) && inGit !== 'gone',
  );
  for (const path of withRemovals ? paths : []) {
    // Removing a file sets the time of its folder.
    const modified = modifiedAt(disk, path, from) === null ? modifiedAt(disk, posix.dirname(path), from) : null;
    if (modified !== null && latestTimeOf(modified) >= since && modified < until)
      writes.push({ path, modified, digest: null, inGit: 'gone' });
  }
  const afterStart = (written: Written) =>
    written.during.from > from ? written.during : { from: later(from, 1), to: written.during.to };
  return {
    activities: [],
    evidence: writes.map(writtenOf).map((written) => ({ ...written, during: afterStart(written) })),
  };
}
