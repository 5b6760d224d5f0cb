// Where an incident's own records lack a file, a session of any age may have seen it, and so may the recorder.

import { attempt } from '../attempt.js';
import { groupBy } from '../collections.js';
import { look } from '../contents/solver/events.js';
import type { Doubt } from '../contents/text/doubts.js';
import { version, withDoubts } from '../contents/text/version.js';
import { WorkedOut } from '../contents/worked-out.js';
import { PathIndex } from '../model/path-index.js';
import { earliest } from '../model/time/bounds.js';
import type { Incident } from '../recovery/incident.js';
import { contentReader } from '../sources/recorder/contents.js';
import { isLink } from '../sources/recorder/entries.js';
import { lastFiles } from '../sources/recorder/last-files.js';
import { RecorderPlaces } from '../sources/recorder/places.js';
import { type FileLook, gather } from './case.js';
import type { Database } from './database/connect.js';
import { Investigator } from './investigator.js';
import type { LiveHistory } from './live.js';

/** Each is analysed and read again, which takes time. */
const MOST_SESSIONS = 20;
/** The last session to touch a file may not show all of it. */
const MOST_SESSIONS_A_FILE = 3;

const TOUCHED = `
  SELECT x.path, x.session_id AS sessionId FROM (
    SELECT path, session_id, ts FROM file_changes WHERE target = 'file'
    UNION ALL SELECT path, session_id, ts FROM file_reads) x
  JOIN derived_sessions s USING (session_id)
  WHERE x.ts < :before AND s.machine = (SELECT machine FROM derived_sessions WHERE session_id = :session)
  GROUP BY x.path, x.session_id ORDER BY max(x.ts) DESC`;

interface Touched {
  path: string;
  sessionId: string;
}

/** `data` is ccsleuth's data folder. `paths` are files, folders and globs. */
export async function earlierVersions(
  db: Database,
  data: string,
  live: LiveHistory,
  paths: string[],
  { since, isToMoment }: Incident,
): Promise<FileLook[]> {
  const index = new PathIndex(paths, (path) => ({ path, target: 'pattern' }));
  const isWanted = (path: string) => index.covering(path).length > 0;
  // Before a call, the file may have gone long since. One that is asked for by name is wanted in any case.
  const doubt = isToMoment ? 'unseen-edit' : 'may-have-changed';
  return [...fromRecorder(data, live, isWanted, doubt), ...(await fromSessions(db, data, live, isWanted, since))];
}

function fromRecorder(data: string, { investigation }: LiveHistory, isWanted: (path: string) => boolean, doubt: Doubt) {
  const roots = new Set([investigation.session.row.project, investigation.folders.project]);
  return [...roots].flatMap((root) => {
    const project = new RecorderPlaces(data).project(root);
    const files = lastFiles(project, isWanted);
    const read = contentReader(
      project,
      files.map((file) => file.version.id),
    );
    return files.flatMap(({ path, at, version: recorded }): FileLook | [] => {
      const bytes = read(recorded.id);
      const known = bytes && version({ exists: true, bytes, isLink: isLink(recorded) }, 'recorder', doubt);
      const executable = !isLink(recorded) && (recorded.mode & 0o100) !== 0;
      return known ? { path, look: look(at, { suggests: () => [known], executable }) } : [];
    });
  });
}

async function fromSessions(
  db: Database,
  data: string,
  { investigation, others }: LiveHistory,
  isWanted: (path: string) => boolean,
  before: string,
): Promise<FileLook[]> {
  const known = new Set([investigation, ...others].map(({ session }) => session.id));
  const all = db.prepare(TOUCHED).all({ before, session: investigation.session.id }) as Touched[];
  const wanted = all.filter(({ path, sessionId }) => !known.has(sessionId) && isWanted(path));
  const newest = [...groupBy(wanted, ({ path }) => path).values()].flatMap((each) =>
    each.slice(0, MOST_SESSIONS_A_FILE),
  );
  const investigator = new Investigator(db);
  const found: FileLook[] = [];
  for (const [sessionId, files] of [...groupBy(newest, (each) => each.sessionId)].slice(0, MOST_SESSIONS)) {
    const old = attempt(() => investigator.of(sessionId));
    if (!old) continue;
    const alone = { investigation: old, others: [], history: old.history(), disk: null };
    const end = look(earliest(old.span.to, before));
    const workedOut = new WorkedOut((await gather(db, data, alone, end.at)).records, () => false, end);
    for (const { path } of files) {
      const last = workedOut.solverOf(path).before(end);
      const suggests = () => (last ? [withDoubts(last, 'may-have-changed')] : []);
      if (last?.content.exists) found.push({ path, look: look(end.at, { suggests }) });
    }
  }
  return found;
}
