import { createInterface } from 'node:readline';
import { Option } from 'commander';
import { update } from '../../archive/ingest/update.js';
import { withLock } from '../../archive/lock.js';
import { findSession, type Session } from '../../archive/lookup.js';
import { type CommandSpec, REPORT_OPTIONS } from '../../cli/command.js';
import type { Context } from '../../cli/context.js';
import { progressListener, warn } from '../../cli/stderr.js';
import { Failure, UsageError } from '../../failure.js';
import { lead } from '../../output/page.js';
import { plural, shortId } from '../../output/words.js';
import { loadPrices } from '../../prices/index.js';

const MOST_LISTED = 10;

export const forget: CommandSpec = {
  usage: 'forget [session]',
  summary: 'Remove sessions from the database for good',
  options: [
    new Option('--before <date>', 'sessions that ended before this date').conflicts('until'),
    new Option('-y, --yes', 'do not ask'),
    ...REPORT_OPTIONS,
  ],
  examples: ['forget --session 039a', 'forget --project planner', 'forget --before 2026-01 --yes'],
  async run(context, id) {
    const { since, until, before, project, session = id, yes } = context.options;
    if ([since, until, before, project, session].every((given) => given === undefined)) {
      throw new UsageError('Say what to forget: a session id, --project, --before, --since or --until.');
    }
    const end = (await context.period('before'))?.start;
    const { archive } = await context.open();
    const { db, filter } = archive;
    if (id !== undefined) filter.session = findSession(archive, id, context.cwd).session_id;
    filter.until = end ?? filter.until;
    // A session goes whole or not at all, so one that reaches out of the range stays.
    const isInside = ({ started_at, ended_at }: Session) =>
      started_at >= (filter.since ?? '') && ended_at < (filter.until ?? '~');
    const rows = archive.query<Session>('sessions').filter(isInside);

    if (rows.length > 0) {
      if (!yes && !(await confirmed(rows, context)))
        throw new Failure('Nothing was forgotten. Answer "y", or add --yes.');
      const { forgetSessions, scrub } = await import('../../archive/forget.js');
      const listener = progressListener();
      await withLock(db.name, listener.onWait, () =>
        forgetSessions(
          db,
          rows.map((row) => row.session_id),
        ),
      );
      await update(db, null, loadPrices(context.places.prices), listener).finally(listener.stop);
      await withLock(db.name, listener.onWait, () => scrub(db));
    }
    const said =
      rows.length > 0
        ? `Forgot ${plural(rows.length, 'session')}. The client's own transcripts were not touched.`
        : 'No session lies wholly in that range, so nothing was forgotten.';
    await context.print(
      { rows: rows.map(({ session_id }) => ({ session_id })), totals: { sessions: rows.length } },
      { page: () => [lead(said)] },
    );
  },
};

async function confirmed(sessions: Session[], { zone }: Context): Promise<boolean> {
  for (const { session_id, ended_at, project } of sessions.slice(0, MOST_LISTED))
    warn(`  ${shortId(session_id)}  ${zone.minute(ended_at)}  ${project}`);
  if (sessions.length > MOST_LISTED) warn(`  and ${sessions.length - MOST_LISTED} more`);
  process.stderr.write(
    `Forget ${plural(sessions.length, 'session')} for good? The database may hold the only copy. [y/N] `,
  );
  const lines = createInterface({ input: process.stdin });
  const { value } = await lines[Symbol.asyncIterator]().next();
  lines.close();
  if (!process.stdin.isTTY) warn('');
  return /^y(?:es)?$/i.test(value?.trim() ?? '');
}
