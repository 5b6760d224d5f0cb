// Read facts, derive the sessions that they touch, judge the rewinds. Each stage leaves a note of what the next must
// do in the same transaction, so a run that is killed is simply finished by the next.

import type { PriceList } from '../../prices/index.js';
import type { Database } from '../database/connect.js';
import { clearSetting, readSetting, writeSetting } from '../database/settings.js';
import { SourceLog } from '../database/sources.js';
import { inTransactions, prepareForBulk } from '../database/transaction.js';
import { wipe } from '../database/wipe.js';
import { derivedWriter } from '../derived/write.js';
import { FactWriter } from '../facts/write.js';
import { familyFinder, hasSessions, staleSessions } from '../families.js';
import { machineFinder } from '../machines.js';
import { weighRewinds } from '../verdicts.js';
import { BYTES_A_MESSAGE, type Reading } from './jobs.js';
import type { Plan } from './plan.js';
import { Pool } from './pool.js';
import { type Listener, noUpdate, type Update } from './update.js';

export { applyLabel } from '../machines.js';
export { adopt } from './adopt.js';

// Below these, starting threads costs more than it saves.
const BYTES_FOR_WORKERS = 48 * 1024 * 1024;
const SESSIONS_FOR_WORKERS = 400;
/** Each job opens the database anew, so jobs are large, but with too few one worker ends long before the others. */
const MOST_FAMILIES_A_JOB = 40;
const FEWEST_JOBS_FOR_WORKERS = 20;

interface Context {
  prices: PriceList;
  listener: Listener;
  /** The size of all the files, read or not. */
  bytesOnDisk: number;
}

export async function runPlan(db: Database, makePlan: () => Plan, context: Context): Promise<Update> {
  const pool = new Pool();
  const summary = noUpdate(false);
  prepareForBulk(db);
  try {
    // The workers can load their code while this thread plans.
    if (!hasSessions(db) && context.bytesOnDisk > BYTES_FOR_WORKERS) pool.startWorkers();
    const plan = makePlan();
    summary.isPartial = plan.isPartial;
    await readChanges(db, plan, pool, summary, context.listener);
    await deriveStale(db, pool, summary, context);
  } finally {
    await pool.close();
  }
  await weighRewinds(db);
  if (readSetting(db, 'wipe') !== null) summary.textLingers = !wipe(db);
  return summary;
}

async function readChanges(db: Database, plan: Plan, pool: Pool, summary: Update, listener: Listener): Promise<void> {
  const log = new SourceLog(db);
  // Reading that is done in several runs counts as one, or the order of the files would pass for the sessions' age.
  const began = readSetting(db, 'reading_since') ?? new Date().toISOString();
  const writer = new FactWriter(db);
  const machineOf = machineFinder(db);
  const readings = plan.changed.map(({ source, known }) => ({
    source,
    bookmark: known ? log.bookmarkOf(known.id) : null,
  }));
  const total = readings.reduce((sum, reading) => sum + unreadBytes(reading), 0);
  if (total > BYTES_FOR_WORKERS) pool.startWorkers();
  summary.files = readings.length;

  await inTransactions(db, async (pause) => {
    if (readings.length > 0) writeSetting(db, 'reading_since', began);
    for (const { id } of plan.gone) log.markGone(id);
    await pool.run('read', inMessages(readings), (batches) => {
      for (const batch of batches) {
        const source = { id: log.record(batch), machine: machineOf(batch.source.path), readAt: began };
        for (const [sessionId, facts] of batch.sessions) if (facts) writer.write(sessionId, source, facts);
        const [first] = batch.problems;
        if (first)
          summary.firstProblem ??= `${batch.source.path}${first.line ? `:${first.line}` : ''}: ${first.problem}`;
        summary.problems += batch.problems.length;
        summary.bytes += batch.bytes;
      }
      pause();
      listener.onProgress('Reading', Math.min(summary.bytes, total), total);
    });
    log.dropMovedProblems();
    if (!plan.isPartial && readings.length > 0) clearSetting(db, 'reading_since');
  });
}

const unreadBytes = ({ source, bookmark }: Reading) => Math.max(0, source.size - (bookmark?.offset ?? 0));

function* inMessages(readings: Reading[]): Generator<Reading[]> {
  const message: Reading[] = [];
  let bytes = 0;
  for (const reading of readings) {
    message.push(reading);
    bytes += unreadBytes(reading);
    if (bytes < BYTES_A_MESSAGE) continue;
    yield message.splice(0);
    bytes = 0;
  }
  if (message.length > 0) yield message;
}

async function deriveStale(db: Database, pool: Pool, summary: Update, { prices, listener }: Context): Promise<void> {
  const stale = new Set(staleSessions(db));
  const total = stale.size;
  if (total > SESSIONS_FOR_WORKERS) pool.startWorkers();
  const fewestJobs = pool.hasWorkers ? FEWEST_JOBS_FOR_WORKERS : 1;
  const familiesAJob = Math.min(MOST_FAMILIES_A_JOB, Math.ceil(total / fewestJobs));
  const familyOf = familyFinder(db);
  const writeRows = derivedWriter(db);
  const factWriter = new FactWriter(db);

  function* jobs() {
    const families: number[][] = [];
    for (const session of stale) {
      const family = familyOf(session);
      for (const member of family) stale.delete(member);
      families.push(family);
      if (families.length === familiesAJob || stale.size === 0)
        yield { database: db.name, prices, families: families.splice(0) };
    }
  }

  await inTransactions(db, (pause) =>
    pool.run('derive', jobs(), (sessions) => {
      for (const { key, rows, lookups } of sessions) {
        if (lookups) factWriter.add(key, lookups);
        writeRows(key, rows);
        if (rows.sessions) summary.sessions++;
        if (rows.problems) {
          summary.problems++;
          summary.firstProblem ??= String(rows.problems.at(-1));
        }
      }
      pause();
      listener.onProgress('Analysing', Math.min(summary.sessions, total), total);
    }),
  );
}
