import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import type { Database } from '../../archive/database/connect.js';
import { withLock } from '../../archive/database/lock.js';
import { forgetSessions, type KeptCopies, keptCopies } from '../../archive/forget.js';
import { update } from '../../archive/ingest/update.js';
import { forgetWithKeptFiles } from '../../archive/kept/forget.js';
import { Failure, UsageError } from '../../failure.js';
import type { Context } from '../../invocation/context.js';
import { isOwnArchive } from '../../invocation/places.js';
import { progressListener } from '../../invocation/stderr.js';
import { plural, shortId } from '../../output/words.js';
import { describeFailure } from '../../recorder/clean-up/report.js';
import { forgetOutsideDatabase } from '../../recorder/forget.js';
import { KeptFiles } from '../../sources/kept/places.js';
import { RecorderPlaces } from '../../sources/recorder/places.js';
import { describeKeptCopies, forgetPage } from './page.js';
import { type Selection, select } from './select.js';

const MOST_LISTED = 10;

export async function runForget(context: Context, id: string | undefined): Promise<void> {
  const { since, until, before, project, session = id, machine } = context.options;
  if ([since, until, before, project, session, machine].every((given) => given === undefined)) {
    throw new UsageError('Say what to forget: a session id, --project, --machine, --before, --since or --until.');
  }
  if (session === '' || project === '') throw new UsageError('The session or project to forget is empty.');
  // Opening would refuse a project that has snapshots but no session, so `select` looks it up.
  context.options.project = undefined;
  const { archive } = await context.open();
  const { db } = archive;

  const selection = await select(context, archive, { id, project });
  const { sessions, earlier, recordedOnly, runs } = selection;
  const ids = earlier ? [earlier] : sessions.map(({ session_id }) => session_id);
  const isOwn = isOwnArchive(context.places);
  const places = new RecorderPlaces(context.places.data);
  if (ids.length + recordedOnly.length + runs.length > 0) {
    const question =
      ids.length > 0
        ? `Forget ${plural(ids.length, 'session')} for good? ccsleuth may hold the only copy.`
        : 'Remove these for good?';
    if (!(await context.confirm(question, listing(selection, context)))) {
      throw new Failure('Nothing was forgotten. Answer "y", or add --yes.');
    }
    // These go first: if the run is stopped here, the session is still there to be forgotten again.
    removeFiles(places, isOwn ? [...ids, ...recordedOnly.map(({ sessionId }) => sessionId)] : [], selection);
    if (ids.length > 0) await removeFromDatabase(context, db, ids);
  }

  const kept = copiesKeptOf(db, ids);
  await context.print(
    {
      rows: ids.map((session_id) => ({ session_id })),
      totals: { sessions: ids.length, recorded_only: recordedOnly.length, applies: runs.length },
      kept_copies: kept,
      kept_own_snapshots: !isOwn && ids.some((each) => existsSync(places.journal(each))),
    },
    { page: (forgotten) => forgetPage(forgotten, isOwn ? null : context.places.database) },
  );
  if (kept.length > 0) throw new Failure('Not all was forgotten: add --with-copies to remove the shared records too.');
}

function listing({ sessions, recordedOnly, runs }: Selection, { zone }: Context): string[] {
  const firstFew = (lines: string[]) =>
    lines.length > MOST_LISTED ? [...lines.slice(0, MOST_LISTED), `and ${lines.length - MOST_LISTED} more`] : lines;
  const line = (id: string, endedAt: string, project: string) => `${shortId(id)}  ${zone.minute(endedAt)}  ${project}`;
  return [
    sessions.map(({ session_id, ended_at, project }) => line(session_id, ended_at, project)),
    recordedOnly.map(
      ({ sessionId, endedAt, root }) => `${line(sessionId, new Date(endedAt).toISOString(), root)} (snapshots only)`,
    ),
    runs.map(({ folder }) => `the copies that \`recover --undo ${basename(folder)}\` would put back`),
  ]
    .flatMap(firstFew)
    .map((each) => `  ${each}`);
}

function removeFiles(places: RecorderPlaces, recordedIds: string[], { runs }: Selection): void {
  const failures = forgetOutsideDatabase(places, recordedIds, runs);
  if (failures.length === 0) return;
  const advice =
    'No session was forgotten. Mend that and run this again. ' +
    'Forgetting a whole project with --project needs neither git nor undamaged snapshots.';
  throw new Failure([...failures.map(describeFailure), advice].join('\n'));
}

function copiesKeptOf(db: Database, ids: string[]): KeptCopies[] {
  const forgotten = new Set(ids);
  return keptCopies(db).filter(({ session_id }) => forgotten.has(session_id));
}

async function removeFromDatabase(context: Context, db: Database, ids: string[]): Promise<void> {
  const listener = progressListener();
  const prices = context.pricesToStore();
  const forget = (withCopies: boolean) =>
    withLock(db.name, listener.onWait, () => {
      const inDatabase = () => forgetSessions(db, ids, withCopies);
      if (!isOwnArchive(context.places)) return inDatabase();
      return forgetWithKeptFiles(db, new KeptFiles(context.places.data), ids, inDatabase);
    });
  await forget(context.options.withCopies === true);
  if (await wantsCopiesGone(context, copiesKeptOf(db, ids))) await forget(true);
  const { textLingers } = await update(db, { sources: null, prices, listener }).finally(listener.stop);
  if (textLingers) {
    throw new Failure(
      `The sessions are forgotten, but their text stays in ${db.name} while another program has it open. ` +
        'Close that, and the next run of ccsleuth removes the text.',
    );
  }
}

/** The records may be another session's own, so neither --yes nor an answer that was piped in agrees to this. */
async function wantsCopiesGone(context: Context, kept: KeptCopies[]): Promise<boolean> {
  if (kept.length === 0 || context.options.yes || !process.stdin.isTTY) return false;
  return context.confirm('Remove them there too?', kept.map(describeKeptCopies));
}
