import type { Database } from '../../archive/connect.js';
import { forgetSessions, keptCopies } from '../../archive/forget.js';
import { update } from '../../archive/ingest/update.js';
import { withLock } from '../../archive/lock.js';
import { findExactProject, findSession, type Session } from '../../archive/lookup.js';
import type { Archive } from '../../archive/queries.js';
import type { Context } from '../../cli/context.js';
import { absolute } from '../../cli/places.js';
import { progressListener } from '../../cli/stderr.js';
import { Failure, UsageError } from '../../failure.js';
import { plural, shortId } from '../../output/words.js';
import { loadPrices } from '../../prices/index.js';
import { forgetSnapshots } from '../../recorder/prune.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { forgetPage } from './page.js';

const MOST_LISTED = 10;

export async function runForget(context: Context, id: string | undefined): Promise<void> {
  const { since, until, before, project, session = id, machine } = context.options;
  if ([since, until, before, project, session, machine].every((given) => given === undefined)) {
    throw new UsageError('Say what to forget: a session id, --project, --machine, --before, --since or --until.');
  }
  if (session === '' || project === '') throw new UsageError('The session or project to forget is empty.');
  const { archive } = await context.open();
  const { db } = archive;

  const earlier = id !== undefined && context.options.withCopies ? forgottenWithKeptCopies(db, id) : undefined;
  const sessions = earlier ? [] : await chosenSessions(context, archive, id);
  const ids = earlier ? [earlier] : sessions.map(({ session_id }) => session_id);
  if (ids.length > 0) {
    const question = `Forget ${plural(ids.length, 'session')} for good? The database may hold the only copy.`;
    if (!(await context.confirm(question, listing(sessions, context)))) {
      throw new Failure('Nothing was forgotten. Answer "y", or add --yes.');
    }
    await remove(context, db, ids);
  }
  const forgotten = new Set(ids);
  await context.print(
    {
      rows: ids.map((session_id) => ({ session_id })),
      totals: { sessions: ids.length },
      kept_copies: keptCopies(db).filter(({ session_id }) => forgotten.has(session_id)),
    },
    { page: forgetPage },
  );
}

/** A session that an earlier run forgot, whose shared records the user now wants gone too. */
function forgottenWithKeptCopies(db: Database, id: string): string | undefined {
  return keptCopies(db).find(({ session_id }) => session_id === id)?.session_id;
}

async function chosenSessions(context: Context, archive: Archive, id: string | undefined): Promise<Session[]> {
  const { filter } = archive;
  const { project } = context.options;
  // Reports match a project loosely, but what deletes must not.
  const folder = project && findExactProject(archive, /^[.~]/.test(project) ? absolute(project) : project);
  if (id !== undefined) filter.session = findSession(archive, id, context.cwd).session_id;
  const start = filter.since;
  const end = (await context.period('before'))?.start ?? filter.until;
  return (
    archive
      .query<Session>('sessions', { project: null })
      .filter((session) => !folder || session.project === folder || session.repository === folder)
      // A session goes whole or not at all, so one that reaches out of the range stays.
      .filter(({ started_at, ended_at }) => (start === null || started_at >= start) && (end === null || ended_at < end))
  );
}

function listing(sessions: Session[], { zone }: Context): string[] {
  const lines = sessions
    .slice(0, MOST_LISTED)
    .map(({ session_id, ended_at, project }) => `  ${shortId(session_id)}  ${zone.minute(ended_at)}  ${project}`);
  if (sessions.length > MOST_LISTED) lines.push(`  and ${sessions.length - MOST_LISTED} more`);
  return lines;
}

async function remove(context: Context, db: Database, ids: string[]): Promise<void> {
  const listener = progressListener();
  const prices = loadPrices(context.places.prices);
  // The snapshots go first: if the run is stopped here, the session is still there to be forgotten again.
  forgetSnapshots(new RecorderPlaces(context.places.data), ids);
  await withLock(db.name, listener.onWait, () => forgetSessions(db, ids, context.options.withCopies === true));
  const { textLingers } = await update(db, { sources: null, prices, listener }).finally(listener.stop);
  if (textLingers) {
    throw new Failure(
      `The sessions are forgotten, but their text stays in ${db.name} while another program has it open. ` +
        'Close that, and the next run of ccsleuth removes the text.',
    );
  }
}
