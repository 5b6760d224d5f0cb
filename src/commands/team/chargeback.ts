// `team --by`: the team's bill, shared out as `cost --by` shares out one machine's.
import { groupBy } from '../../collections.js';
import { DAY_MS, later } from '../../model/time/bounds.js';
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import { SUMS, type Sums } from '../../stats/sums.js';
import { groupedByWindow, isOfTime, shareOut } from '../cost/chargeback.js';
import { chargebackCsv } from '../cost/chargeback-page.js';
import type { Grouping } from '../cost/command.js';
import { type OnMachine, windowsAmong } from '../cost/windows.js';
import type { Reviewed } from './data.js';
import { localDay } from './days.js';
import type { Engine } from './engine.js';
import { during, rowsOf } from './queries.js';

export type TeamChargeback = Awaited<ReturnType<typeof teamChargeback>>;

/** For a row `x` of `spend`, and its session `s`. A path or a branch is there only in an export with text. */
const GROUPS: Record<Exclude<Grouping, 'day' | 'window' | 'tool'>, string> = {
  machine: 'x.machine',
  repository: "coalesce(s.repository, 'unknown')",
  project: "coalesce(s.project, s.repository, 'unknown')",
  model: 'x.model',
  branch: "coalesce(nullif(x.git_branch, ''), '(none, or not exported)')",
  agent: `CASE x.thread WHEN 'main' THEN '(main conversation)' WHEN 'teammates' THEN '(agent teams)'
    ELSE coalesce(x.agent_type, '(unknown type)') END`,
  skill: "coalesce(x.skill, '(no skill)')",
  session: 'x.session_id',
  entrypoint: "coalesce(s.entrypoint, '(not recorded)')",
};

/** Any break of five hours shows where the next window starts, and a week nearly always has one. */
const WINDOW_LOOK_BACK_MS = 7 * DAY_MS;

const sumsSql = (weight = '1') =>
  SUMS.map((name) => `sum(${weight} * CAST(x.${name} AS DOUBLE)) AS ${name}`).join(', ');

const byExpression = (group: string, period: Period) =>
  `SELECT ${group} AS "group", ${sumsSql()} FROM spend x
   LEFT JOIN (SELECT session_id, repository, project, entrypoint FROM sessions) s ON s.session_id = x.session_id
   WHERE ${during(period)} GROUP BY 1, x.cost_usd IS NULL ORDER BY 1`;

/**
 * An export has the dollars of each call, but not its turn. So a prompt's tokens are shared out as its dollars are.
 * The row of `calls` with no tool is the prompt's total, from which the rest follows.
 */
const byTool = (period: Period) =>
  `WITH prompts_cost AS (
     SELECT coalesce(prompt_id, session_id) AS id, ${sumsSql()} FROM spend x WHERE ${during(period)}
     GROUP BY 1, x.cost_usd IS NULL
   ), calls AS (
     SELECT id, tool, sum(cost_usd) AS usd
     FROM (SELECT coalesce(prompt_id, session_id) AS id, tool, cost_usd FROM tool_calls WHERE ${during(period)}) c
     WHERE cost_usd IS NOT NULL AND tool IS NOT NULL GROUP BY GROUPING SETS ((id, tool), (id))
   ), shares AS (
     SELECT x.*, coalesce(c.tool, '(no tool)') AS tool,
       CASE WHEN c.tool IS NULL THEN 1 - coalesce(c.usd / x.cost_usd, 0) ELSE c.usd / x.cost_usd END AS share
     FROM prompts_cost x LEFT JOIN calls c ON c.id = x.id AND x.cost_usd > 0
   )
   SELECT tool AS "group", ${sumsSql('x.share')} FROM shares x GROUP BY 1, x.cost_usd IS NULL ORDER BY 1`;

async function byWindow(engine: Engine, period: Period, zone: Zone): Promise<Map<string, Sums[]>> {
  const minutes = await rowsOf<Sums & OnMachine>(
    engine,
    `SELECT machine, ts, ${sumsSql()} FROM spend x
     WHERE ${during({ start: later(period.start, -WINDOW_LOOK_BACK_MS), end: period.end })}
     GROUP BY 1, 2, x.cost_usd IS NULL ORDER BY 2`,
  );
  const inPeriod = minutes.filter(({ ts }) => ts >= period.start);
  return groupedByWindow(inPeriod, windowsAmong(minutes), zone);
}

/** The review, with a row for each group in place of those for each machine. */
export async function teamChargeback({ report, engine, periods }: Reviewed, by: Grouping, zone: Zone) {
  async function groupsIn(period: Period): Promise<Map<string, Sums[]>> {
    if (by === 'window') return byWindow(engine, period, zone);
    const sql =
      by === 'tool' ? byTool(period) : byExpression(by === 'day' ? localDay('x.ts', period, zone) : GROUPS[by], period);
    return groupBy(await rowsOf<Sums & { group: string }>(engine, sql), (row) => row.group);
  }
  const now = await groupsIn(periods.current);
  const sharing = by === 'machine' ? report.rows.filter((row) => row.shared_usd > 0) : [];
  for (const { machine } of sharing) now.set(machine, now.get(machine) ?? []);
  const then = isOfTime(by) ? new Map<string, Sums[]>() : await groupsIn(periods.previous);
  return {
    ...report,
    by,
    machines: report.rows,
    rows: shareOut({ now, then }, report.totals.cost_usd ?? 0, by, () => null),
  };
}

/** A machine's row also says how much of the work that it holds is on another machine too. */
export function teamChargebackCsv(chargeback: TeamChargeback) {
  if (chargeback.by !== 'machine') return chargebackCsv(chargeback);
  const shared = new Map(
    chargeback.machines.map(({ machine, shared_usd }) => [machine, Number(shared_usd.toFixed(6))]),
  );
  const csv = chargebackCsv(chargeback, (row) => row.turns > 0 || Boolean(shared.get(row.group)));
  return {
    names: [...csv.names, 'shared_usd'],
    rows: csv.rows.map((row) => ({ ...row, shared_usd: shared.get(row.group) ?? 0 })),
  };
}
