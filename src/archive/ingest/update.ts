// Brings the database up to date. This file is loaded on every run, and the rest only when there is work.
import { VERSION } from '../../package.js';
import type { PriceList } from '../../prices/index.js';
import type { Source } from '../../sources/files/find.js';
import type { Database } from '../connect.js';
import { isBehind } from '../families.js';
import { withLock } from '../lock.js';
import { planUpdate } from './plan.js';

/** Raise this with any change to what is derived, so that stored history is derived again. */
const ANALYSER = 1;

export interface Listener {
  onWait(): void;
  onProgress(stage: 'Reading' | 'Analysing', done: number, total: number): void;
}

export interface Update {
  files: number;
  bytes: number;
  /** Sessions derived again. */
  sessions: number;
  problems: number;
  firstProblem: string | null;
}

export const noUpdate = (): Update => ({ files: 0, bytes: 0, sessions: 0, problems: 0, firstProblem: null });

/** With `sources` null, nothing is read, but what is stored is still derived again if it must be. */
export async function update(
  db: Database,
  sources: Source[] | null,
  prices: PriceList,
  listener: Listener,
): Promise<Update> {
  const derivedBy = `${VERSION} ${ANALYSER} ${prices.fingerprint}`;
  const makePlan = () => (sources ? planUpdate(db, sources) : { changed: [], gone: [] });
  const dataVersion = () => db.pragma('data_version', { simple: true });
  const planned = dataVersion();
  const plan = makePlan();
  if (plan.changed.length + plan.gone.length === 0 && !isBehind(db, derivedBy)) return noUpdate();
  const { runPlan } = await import('./stages.js');
  // Another run may have done the work while this one waited for the lock.
  return withLock(db.name, listener.onWait, () =>
    runPlan(db, dataVersion() === planned ? plan : makePlan(), { prices, derivedBy, listener }),
  );
}
