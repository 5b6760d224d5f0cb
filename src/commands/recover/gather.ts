// Gathers the evidence around an incident: the archive's calls, their records, backups, git and the disk.
import { posix } from 'node:path';
import { Call } from '../../analysis/recover/call.js';
import { GitHistory } from '../../analysis/recover/git-history.js';
import { IncidentRecords } from '../../analysis/recover/incident-records.js';
import { NAMES_FILES } from '../../analysis/recover/new-files.js';
import type { Database } from '../../archive/connect.js';
import { promptsInSession } from '../../archive/records.js';
import { compareText, groupBy } from '../../collections.js';
import { isWithin, resolvePath } from '../../model/paths.js';
import { recall } from '../../sources/claude/recall.js';
import { Repositories } from '../../sources/project/git/find.js';
import type { Repository } from '../../sources/project/git/repository.js';
import { backupsIn } from './backups.js';
import { ProjectDisk } from './disk.js';
import type { Incident } from './incident.js';
import { sessionsAround, storedCallReader } from './stored-calls.js';

/** Of further sessions only what the archive holds is used, since reading transcripts again takes time. */
const MOST_SESSIONS_REREAD = 10;

export async function gather(db: Database, incident: Incident): Promise<IncidentRecords> {
  const sessions = sessionsAround(db, incident.sessionId);
  const [{ project, endedAt }] = sessions;
  const callsOf = storedCallReader(db);
  // A fork repeats its parent's calls. The incident's own session comes last here, so its copy is the one kept.
  const stored = new Map(
    sessions.toReversed().flatMap((each) => callsOf(each).map((call) => [call.id, call] as const)),
  );
  const calls = [...stored.values()].map((call) => new Call(call, project)).sort((a, b) => compareText(a.end, b.end));

  const reread = sessions.slice(0, MOST_SESSIONS_REREAD).map(({ sessionId }) => sessionId);
  const wanted = calls.filter((call) => reread.includes(call.sessionId) && tellsOfFiles(call));
  const recalled = await recall(
    wanted.flatMap((call) => call.stored.transcripts),
    new Set(wanted.map((call) => call.id)),
  );
  for (const call of wanted) call.record = recalled.calls.get(call.id) ?? null;

  const promptTimes = sessions.flatMap(({ sessionId }) => promptsInSession(db, sessionId).map(({ ts }) => ts)).sort();
  const since = [incident.since, promptTimes[0], calls[0]?.start].sort()[0] as string;
  const notices = groupBy(recalled.notices, ({ path }) => resolvePath(project, path));
  const disk = new ProjectDisk();
  const isHere = disk.namesIn(project).length > 0 || disk.at(project).kind === 'folder';
  const gitOf = isHere ? gitFinder(project, since, endedAt, calls) : () => null;
  const git = gitOf(posix.join(project, '.git'));
  const listed = git?.knownPaths() ?? (isHere ? disk.filesUnder(project) : []);
  return new IncidentRecords({
    project,
    calls,
    statuses: recalled.statuses,
    noticesOf: (path) => notices.get(path) ?? [],
    promptTimes,
    ...backupsIn(db, reread, calls),
    disk: isHere ? disk : null,
    git,
    gitOf,
    listedPaths: listed.filter((path) => isWithin(project, path)),
  });
}

function tellsOfFiles({ steps, stored, command }: Call): boolean {
  return (
    steps.length > 0 || stored.reads.length > 0 || NAMES_FILES.test(command ?? '') || /\bgit\b/.test(command ?? '')
  );
}

/** Gives the history of the repository that a file of the project lies in. */
function gitFinder(project: string, since: string, until: string, calls: Call[]): (path: string) => GitHistory | null {
  const repositories = new Repositories();
  const histories = new Map<Repository, GitHistory>();
  return (path) => {
    const repository = isWithin(project, path) ? repositories.of(posix.dirname(path)) : null;
    if (repository && !histories.has(repository))
      histories.set(repository, new GitHistory(repository, since, until, calls));
    return repository && (histories.get(repository) as GitHistory);
  };
}
