// Work that several machines hold. It is charged to one of them, and a transcript does not say which of them did it.
import type { Period } from '../../model/time/period.js';
import type { Engine } from './engine.js';
import { during, rowsOf } from './queries.js';

export interface SharedWork {
  /** The machine whose row has the cost. */
  charged_to: string;
  also_held_by: string;
  cost_usd: number;
}

export async function sharedWork(engine: Engine, period: Period) {
  const rows = await rowsOf<SharedWork & { first_usd: number }>(
    engine,
    `SELECT charged_to, also_held_by, coalesce(sum(cost_usd), 0) AS cost_usd,
       coalesce(sum(CASE WHEN place = 1 THEN cost_usd END), 0) AS first_usd
     FROM (
       SELECT x.machine AS charged_to, e.machine AS also_held_by, sum(x.cost_usd) AS cost_usd,
         row_number() OVER (PARTITION BY e.id ORDER BY e.machine) AS place
       FROM spend x JOIN (SELECT DISTINCT id, machine FROM extra_copies) e
         ON e.id = coalesce(x.prompt_id, x.session_id) AND e.machine <> x.machine
       WHERE ${during(period)} GROUP BY e.id, x.machine, e.machine
     ) copies GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2`,
  );
  const byMachine = new Map<string, number>();
  const add = (machine: string, usd: number) => byMachine.set(machine, (byMachine.get(machine) ?? 0) + usd);
  let total = 0;
  for (const { charged_to, also_held_by, cost_usd, first_usd } of rows) {
    // What three machines hold is in two rows, and must count once for the machine that is charged.
    add(charged_to, first_usd);
    add(also_held_by, cost_usd);
    total += first_usd;
  }
  return { pairs: rows.map(({ first_usd: _, ...pair }): SharedWork => pair), byMachine, total };
}
