// Gathers all that can show the files of an incident: the history, the calls' records, backups, git and the disk.

import { posix } from 'node:path';
import { attempt } from '../attempt.js';
import { compareText, groupBy } from '../collections.js';
import { GitHistory } from '../contents/git/history.js';
import { namesFiles } from '../contents/new-files.js';
import type { Gathered } from '../contents/project-records.js';
import { ProjectRecords } from '../contents/project-records.js';
import { recordedContents } from '../contents/recorded.js';
import { asNoticed, asRead } from '../contents/records/clues.js';
import type { Look } from '../contents/solver/events.js';
import { look } from '../contents/solver/events.js';
import { WorkedOut } from '../contents/worked-out.js';
import type { Investigation } from '../investigation/investigation.js';
import { ABSENT, type Content, holding } from '../model/content.js';
import { homeOf, isWithin, resolvePath } from '../model/paths.js';
import type { Case } from '../recovery/case.js';
import type { Incident } from '../recovery/incident.js';
import type { SessionCall } from '../session/calls/calls.js';
import { RecalledCall, usesGit } from '../session/calls/recalled-call.js';
import { digest } from '../sources/files/digest.js';
import { KeptFiles } from '../sources/kept/places.js';
import { repositories } from '../sources/project/commits.js';
import { contentOf, entryAt } from '../sources/project/disk.js';
import { isFolder } from '../sources/project/files.js';
import type { Repository } from '../sources/project/git/repository.js';
import type { Relocation } from '../sources/project/relocation.js';
import { RecorderPlaces } from '../sources/recorder/places.js';
import { recall } from '../sources/transcripts/recall.js';
import type { Database } from './database/connect.js';
import type { LiveHistory } from './live.js';
import { backupPaths } from './records.js';

/** Of further sessions only what the archive holds is used, since reading transcripts again takes time. */
const MOST_SESSIONS_REREAD = 10;

export interface FileLook {
  path: string;
  look: Look;
}

export type Evidenced = Omit<Case, 'incident' | 'workedOut'> & { records: ProjectRecords };

/** `data` is ccsleuth's data folder. */
export async function gather(db: Database, data: string, live: LiveHistory, since: string): Promise<Evidenced> {
  const { investigation, others, history, disk: files } = live;
  const { project } = investigation.folders;
  const sessions = [investigation, ...others];
  const kept = new KeptFiles(data);
  const { calls, statuses, notices, attached } = await recalled(db, kept, sessions);
  const promptTimes = sessions.flatMap(({ session }) => session.facts.prompts.map(({ ts }) => ts)).sort();
  const start = [since, promptTimes[0], calls[0]?.start].sort()[0] as string;
  const looks = [
    ...notices.map((notice) => ({ path: resolvePath(project, notice.path), look: look(notice.at, asNoticed(notice)) })),
    ...attached.map(({ path, at, shown }) => ({ path: resolvePath(project, path), look: look(at, asRead(shown)) })),
  ];
  const disk = isFolder(files?.relocation.onDisk(project) ?? project) || wasRemoved(project, live) ? files : null;
  const recorded = recordedContents(new RecorderPlaces(data), investigation.journal?.snapshots ?? [], history, disk);
  const gitOf = disk
    ? gitFinder(disk.relocation, start, investigation.session.row.endedAt, { calls, statuses })
    : () => null;
  const listed = gitOf(posix.join(project, '.git'))?.knownPaths() ?? disk?.filesUnder(project) ?? [];
  const records = new ProjectRecords({
    project,
    history,
    calls,
    statuses,
    looks: withLooks(new Map(), looks),
    promptTimes,
    backupsOf: backupFinder(db, kept, sessions),
    recorded,
    disk,
    listedPaths: listed.filter((path) => isWithin(project, path)),
    gitOf,
  });
  return { project, history, disk, recorded, records };
}

/** A project that a call removed is on this machine, with no files. One that is merely missing may be anywhere. */
function wasRemoved(project: string, { history, investigation }: LiveHistory): boolean {
  const changes = [...history.changesTo(project), ...history.changesAround(project)];
  const wasSeenGone = investigation.journal?.snapshots.some(({ goneFolders }) =>
    goneFolders?.some(([path]) => path === ''),
  );
  const wasDeleted = changes.some(({ action, movedTo }) => action === 'delete' && movedTo === null);
  return (wasSeenGone || wasDeleted) && isFolder(homeOf(project) ?? posix.dirname(project));
}

function withLooks(known: Map<string, Look[]>, more: FileLook[]): Map<string, Look[]> {
  const all = new Map(known);
  for (const [path, ofPath] of groupBy(more, ({ path }) => path))
    all.set(path, [...(all.get(path) ?? []), ...ofPath.map((each) => each.look)]);
  return all;
}

export function withEarlierVersions(evidenced: Evidenced, found: FileLook[]): Evidenced {
  const { sources } = evidenced.records;
  return { ...evidenced, records: new ProjectRecords({ ...sources, looks: withLooks(sources.looks, found) }) };
}

export function caseOf({ records, ...evidenced }: Evidenced, incident: Incident): Case {
  const moment = incident.isToMoment ? look(incident.since) : undefined;
  return { ...evidenced, incident, workedOut: new WorkedOut(records, incident.includes, moment) };
}

async function recalled(db: Database, kept: KeptFiles, sessions: Investigation[]) {
  const pathOf = db.prepare('SELECT path FROM sources WHERE id = ?').pluck();
  const tellsOfFiles = ({ effects }: SessionCall) =>
    effects.changes.length + effects.reads.length + effects.assumptions.length > 0 ||
    namesFiles(effects) ||
    usesGit(effects);
  // A fork repeats its parent's calls. The incident's own session comes last here, so its copy is the one kept.
  const all = new Map(
    sessions.toReversed().flatMap(({ calls }) => calls.map((each) => [each.call.callId, each] as const)),
  );
  const reread = sessions.slice(0, MOST_SESSIONS_REREAD).flatMap(({ calls }) => calls.filter(tellsOfFiles));
  const sources = new Set(reread.flatMap(({ call, result }) => [call.source, result?.source ?? call.source]));
  const files = new Map([...sources].map((source) => [source, pathOf.get(source) as string]));
  const gone = new Set([...files].flatMap(([source, path]) => (kept.locateTranscript(path).length > 0 ? [] : source)));
  const found = await recall(kept, files.values(), new Set(reread.map(({ call }) => call.callId)));
  const calls = [...all].map(
    ([id, each]) => new RecalledCall(each, found.calls.get(id) ?? null, gone.has(each.call.source)),
  );
  return { ...found, calls: calls.sort((a, b) => compareText(a.end, b.end)) };
}

/** A backup that is gone, or no longer holds what it held, is left out. */
function backupFinder(db: Database, kept: KeptFiles, sessions: Investigation[]): Gathered['backupsOf'] {
  const backups = sessions.flatMap(({ session: { id, row }, checkpoints }) => {
    const files = backupPaths(db, row.forkedFrom ? [id, row.forkedFrom] : [id]);
    return checkpoints.files.map((backup) => ({ backup, file: files.get(backup.name) }));
  });
  const byPath = groupBy(backups, ({ backup }) => backup.path);
  return (path) =>
    (byPath.get(path) ?? []).flatMap(({ backup: { at, names, mayBeFrom }, file }) => {
      const content = !names ? ABSENT : file === undefined ? null : backupAt(kept, file);
      const isSound = content && !mayBeFrom && (!content.exists || digest(content.bytes) === names?.bytes);
      return isSound ? { at, content } : [];
    });
}

function backupAt(kept: KeptFiles, file: string): Content | null {
  const location = kept.locate(file) ?? file;
  return location === file ? contentOf(entryAt(file)) : (attempt(() => holding(kept.read(location))) ?? null);
}

/** Gives the history of the repository that a file lies in. */
function gitFinder(
  relocation: Relocation,
  since: string,
  until: string,
  recalled: Pick<Gathered, 'calls' | 'statuses'>,
): (path: string) => GitHistory | null {
  const histories = new Map<Repository, GitHistory>();
  return (path) => {
    const repository = repositories.of(relocation.onDisk(posix.dirname(path)));
    if (repository && !histories.has(repository)) {
      // A folder that is gone may have been a worktree.
      const isInRepository = (folder: string) =>
        isFolder(relocation.onDisk(folder)) && repositories.of(relocation.onDisk(folder)) === repository;
      const known = repository.knownAs(relocation.asRecorded(repository.top));
      histories.set(repository, new GitHistory(known, since, until, { ...recalled, isInRepository }));
    }
    return repository && (histories.get(repository) as GitHistory);
  };
}
