// Takes one snapshot: finds what changed since the session's last, stores it, and says so in the journal.
import { existsSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { folderPath, isWithin } from '../../model/paths.js';
import { isKept, isLink, type Occasion, type Snapshot, UNKEPT } from '../../sources/recorder/entries.js';
import {
  childOf,
  FIELD,
  linksIn,
  type Manifest,
  type ManifestRow,
  readManifest,
  rowsOf,
  storedName,
  versionOf,
  type Watch,
} from '../../sources/recorder/manifest.js';
import { isSessionId, type ProjectPlaces, type RecorderPlaces } from '../../sources/recorder/places.js';
import { changesOf } from './changes.js';
import { appendEntry, appendGap, replaceFile, stampFor } from './files.js';
import { Allowance, keepContents, keepCopies, rewrittenCopies } from './keep.js';
import { BEFORE_CALL, IN_HOOK, LOCK_WAIT_MS, MAX_FILE_BYTES, MAX_SNAPSHOT_BYTES } from './limits.js';
import { writeManifest } from './lists.js';
import { type LockHolder, withProjectLock } from './lock.js';
import { hasRepository, makeRepository, removeLeftovers, storedSizes } from './objects.js';
import { Scan, type Suspect } from './scan.js';
import { readSummary, type Summary, sessionsOf, wasAnotherAtWork } from './sessions.js';
import { linksLeadingOut } from './skip.js';
import { Watches } from './watches.js';

export interface SnapshotRequest {
  sessionId: string;
  /** The project's folder. */
  root: string;
  configFolder: string;
  /** The session is a copy of another, whose prompts it can be rewound to. */
  isFork: boolean;
  occasion: Occasion;
  /** Set before a call. */
  saving?: ExtraSaving;
}

/** What to save beyond the usual. */
export interface ExtraSaving {
  watches: Watch[];
  /** Large files, absolute. */
  copies: string[];
}

/** There is more to read than Claude Code should wait for. */
export class TooMuchForHook extends Error {}
/** The project cannot be recorded, and trying again will not help. */
export class Refused extends Error {}

const DETACHED_PATIENCE_MS = 5 * 60 * 1000;

export function takeSnapshot(places: RecorderPlaces, request: SnapshotRequest, mode: 'in-hook' | 'detached'): Snapshot {
  const { root, sessionId } = request;
  refuseWideFolders(places, root);
  const project = places.project(root);
  const onAbandoned = (holder: LockHolder) => {
    removeLeftovers(project);
    if (holder.sessionId && isSessionId(holder.sessionId))
      appendGap(places, holder.sessionId, root, 'the hook was killed during a snapshot');
  };
  const patienceMs = request.saving ? BEFORE_CALL.ms : mode === 'in-hook' ? LOCK_WAIT_MS : DETACHED_PATIENCE_MS;
  return withProjectLock(project, { sessionId, patienceMs, onAbandoned }, () => {
    try {
      return snapshotUnderLock(places, project, request, mode);
    } catch (error) {
      removeLeftovers(project);
      throw error;
    }
  });
}

function refuseWideFolders(places: RecorderPlaces, root: string): void {
  const real = (path: string) => folderPath(existsSync(path) ? realpathSync.native(path) : path);
  if (isWithin(real(root), real(homedir()))) throw new Refused('the project holds your home folder');
  if (isWithin(real(root), real(places.data))) throw new Refused("the project holds ccsleuth's data folder");
}

function snapshotUnderLock(
  places: RecorderPlaces,
  project: ProjectPlaces,
  { sessionId, root, configFolder, isFork, occasion, saving }: SnapshotRequest,
  mode: 'in-hook' | 'detached',
): Snapshot {
  const base = baseOf(project, sessionId, isFork);
  if (mode === 'detached' || !hasRepository(project)) {
    makeRepository(project);
    if (base.manifest) distrustLostContents(project, base.manifest);
  }

  const startedAt = new Date().toISOString();
  const userFiles = ['CLAUDE.md', 'settings.json'].map((name) => folderPath(join(configFolder, name)));
  const onSuspect = mode === 'in-hook' && !saving ? hookBudget() : () => {};
  const allowance = saving
    ? new Allowance(BEFORE_CALL.bytes, Date.now() + BEFORE_CALL.ms)
    : new Allowance(MAX_SNAPSHOT_BYTES);
  const watches = new Watches({ root, data: places.data, configFolder }, base.manifest, base.previous !== null, {
    added: saving?.watches ?? [],
    mayDrop: occasion.trigger === 'prompt',
  });
  const scan = new Scan({ root, project, userFiles, configFolder, watches, onSuspect }, base.manifest);
  const unkept = keepContents(project, root, scan, allowance);
  const toCopy = new Set(saving?.copies.map((path) => storedName(root, path)));
  if (occasion.call) for (const path of rewrittenCopies(project, root, scan)) toCopy.add(path);
  const rowsToCopy = toCopy.size > 0 ? unkeptFilesOf(scan).filter((row) => toCopy.has(row[FIELD.name])) : [];
  const uncopied = keepCopies(project, root, rowsToCopy, allowance);

  const watchedBefore = new Set(base.previous ? base.manifest?.singlePaths : []);
  const alsoWatched = scan.singlePaths.filter((path) => !watchedBefore.has(path));
  const newlyWatched = new Set([
    ...alsoWatched,
    ...[...watches.newlyWatched].filter((path) => !watchedBefore.has(path)),
  ]);
  const changes = base.previous ? changesOf(scan.suspects, newlyWatched, root, base.previous.startedAt) : [];
  const { previous } = base;
  const folders = previous ? scan.newlySkipped : scan.skippedFolders;
  const links = previous ? changes.filter(({ after }) => isLink(after)).map(({ path }) => path) : linksIn(scan.folders);
  const skipped = [
    ...[...folders].map(([path, reason]) => ({ path, reason })),
    ...watches.leftOut,
    ...unkept,
    ...uncopied,
    ...linksLeadingOut(root, links),
  ];
  const isBeside = previous && changes.length > 0 && wasAnotherAtWork(project, sessionId, previous.startedAt);
  const snapshot: Snapshot = {
    kind: 'snapshot',
    ...stampFor(sessionId),
    startedAt,
    project: root,
    ...occasion,
    previous: previous?.snapshotId ?? null,
    previousSession: previous && base.sessionId !== sessionId ? base.sessionId : undefined,
    changes,
    goneFolders: ifAny(previous ? [...scan.goneFolders, ...watches.goneFolders] : []),
    skipped: ifAny(skipped),
    alsoWatched: ifAny(alsoWatched),
    watched: ifAny(watches.begun),
    unwatched: ifAny(watches.dropped.map(({ path }) => path)),
    besideOtherSession: isBeside ? true : undefined,
  };

  // The journal comes first. If the rest is not written, the next snapshot names an older one, and the break shows.
  if (base.isDamaged) appendGap(places, sessionId, root, 'the list of files from the last snapshot was damaged');
  appendEntry(places, snapshot);
  const own = base.sessionId === sessionId ? base.previous : null;
  const keptManifest = scan.isDifferent || watches.differFrom(base.manifest) ? undefined : own?.manifestOf;
  if (!keptManifest) writeManifest(project, sessionId, manifestOf(scan, watches, snapshot), base.manifest?.shared);
  const summary: Summary = {
    project: root,
    snapshotId: snapshot.id,
    startedAt,
    manifestOf: keptManifest ?? snapshot.id,
    files: scan.fileCount,
    bytesSincePrune: (own?.bytesSincePrune ?? 0) + allowance.used,
    isInTurn: ['prompt', 'notification', 'before-call', 'call'].includes(occasion.trigger),
  };
  replaceFile(project.summary(sessionId), JSON.stringify(summary));
  return snapshot;
}

const ifAny = <Item>(items: Item[]) => (items.length > 0 ? items : undefined);

/** What a snapshot is compared with. */
interface Base {
  sessionId: string;
  /** Spares reading the files that are as it says. */
  manifest: ReturnType<typeof readManifest>;
  /** The snapshot that the manifest stands for. Null if changes since then are of no concern, or are not known. */
  previous: Summary | null;
  isDamaged: boolean;
}

function baseOf(project: ProjectPlaces, sessionId: string, isFork: boolean): Base {
  const isNew = !existsSync(project.manifest(sessionId)) && !existsSync(project.summary(sessionId));
  // Claude Code does not say which session a fork is of. It is nearly always the last one in the project.
  const owner = isNew ? (sessionsOf(project)[0]?.sessionId ?? sessionId) : sessionId;
  const manifest = readManifest(project.manifest(owner));
  const summary = readSummary(project, owner);
  const fits = manifest !== null && manifest.snapshotId === summary?.manifestOf;
  if (!isNew || isFork)
    return { sessionId: owner, manifest, previous: fits ? summary : null, isDamaged: !isNew && !fits };
  // A new session decides for itself which folders to skip.
  const fresh = manifest && {
    ...manifest,
    folders: manifest.folders.filter((folder) => !folder.isIgnored),
    skippedFolders: [],
    singlePaths: [],
    watches: [],
    watchedFolders: [],
  };
  return { sessionId: owner, manifest: fresh, previous: null, isDamaged: false };
}

/** Has each file read again whose content is no longer in the store. */
function distrustLostContents(project: ProjectPlaces, manifest: Manifest): void {
  const stored = storedSizes(project);
  for (const row of rowsOf(manifest)) {
    const version = versionOf(row);
    if (isKept(version) && !stored.has(version.id)) row[FIELD.times] = 0;
  }
}

function hookBudget(): (suspect: Suspect) => void {
  let files = 0;
  let bytes = 0;
  return ({ stats }) => {
    if (!stats || stats.size > MAX_FILE_BYTES) return;
    files++;
    bytes += stats.size;
    if (files > IN_HOOK.files || bytes > IN_HOOK.bytes)
      throw new TooMuchForHook('there was too much to read while Claude Code waited');
  };
}

const unkeptFilesOf = ({ folders, singleFiles }: Scan): ManifestRow[] =>
  [...folders, { path: '', files: singleFiles }].flatMap(({ path, files }) =>
    files
      .filter((row) => row[FIELD.id].startsWith(UNKEPT))
      .map((row) => row.with(FIELD.name, childOf(path, row[FIELD.name])) as ManifestRow),
  );

const manifestOf = (scan: Scan, watches: Watches, snapshot: Snapshot): Manifest => ({
  snapshotId: snapshot.id,
  folders: scan.folders,
  skippedFolders: [...scan.skippedFolders],
  singlePaths: scan.singlePaths,
  singleFiles: scan.singleFiles,
  watches: watches.all,
  watchedFolders: [...watches.folders],
  unkeptFiles: unkeptFilesOf(scan),
});
