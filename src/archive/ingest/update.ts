// Brings the database up to date. This file is loaded on every run, and the rest only when there is work.
import type { PriceList } from '../../prices/index.js';
import type { Source } from '../../sources/transcripts/find.js';
import type { Database } from '../database/connect.js';
import { withLock } from '../database/lock.js';
import { readSetting } from '../database/settings.js';
import type { Label } from '../machines.js';
import { NOTHING_TO_READ, planUpdate } from './plan.js';

/** The build takes it from all the code that decides what is derived. */
declare const ANALYSIS_HASH: string;

export interface Listener {
  onWait(): void;
  onProgress(stage: 'Reading' | 'Analysing', done: number, total: number): void;
}

export interface UpdateRequest {
  /** With null, nothing is read, but what is stored is still derived again if it must be. */
  sources: Source[] | null;
  /** Sessions that ended before this time are left for a later update. */
  since?: string;
  label?: Label;
  prices: PriceList;
  listener: Listener;
}

export interface Update {
  files: number;
  bytes: number;
  /** Sessions derived again. */
  sessions: number;
  problems: number;
  firstProblem: string | null;
  /** Text that was forgotten or redacted is still in the file, because another program has it open. */
  textLingers: boolean;
  /** Older sessions are still to be read. */
  isPartial: boolean;
}

export const noUpdate = (isPartial: boolean): Update => ({
  files: 0,
  bytes: 0,
  sessions: 0,
  problems: 0,
  firstProblem: null,
  textLingers: false,
  isPartial,
});

export async function update(
  db: Database,
  { sources, since, label, prices, listener }: UpdateRequest,
): Promise<Update> {
  const makers = { analysis: ANALYSIS_HASH, prices: prices.fingerprint };
  const makePlan = () => (sources ? planUpdate(db, sources, since) : NOTHING_TO_READ);
  const dataVersion = () => db.pragma('data_version', { simple: true });
  const isAdopted = readSetting(db, 'derived_by') === makers.analysis && readSetting(db, 'priced_by') === makers.prices;
  const plannedAt = dataVersion();
  const plan = isAdopted ? makePlan() : null;
  const hasNothingToRead = plan !== null && plan.changed.length + plan.gone.length === 0;
  if (hasNothingToRead && !label && !hasUnfinishedWork(db)) return noUpdate(plan.isPartial);

  const { adopt, applyLabel, runPlan } = await import('./stages.js');
  return withLock(db.name, listener.onWait, () => {
    adopt(db, makers);
    if (label) applyLabel(db, label);
    // Another run may have done the work while this one waited for the lock.
    const currentPlan = () => (plan && dataVersion() === plannedAt ? plan : makePlan());
    const bytesOnDisk = sources?.reduce((sum, { size }) => sum + size, 0) ?? 0;
    return runPlan(db, currentPlan, { prices, listener, bytesOnDisk });
  });
}

/** What a run that was stopped left to do. */
function hasUnfinishedWork(db: Database): boolean {
  const sql = `SELECT EXISTS (SELECT 1 FROM session_keys WHERE stale)
    OR EXISTS (SELECT 1 FROM derived_rewinds WHERE NOT is_weighed)`;
  return db.prepare(sql).pluck().get() === 1 || readSetting(db, 'wipe') !== null;
}
