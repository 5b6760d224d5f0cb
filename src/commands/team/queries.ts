// What the review asks of the engine. The same SQL runs on DuckDB and on Trino, and only sums come back.
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import { SUMS } from '../../stats/sums.js';
import type { TurnSpan } from '../cost/daily-work.js';
import type { PeriodSpend } from '../cost/factors.js';
import type { HourCacheGain } from '../cost/fitted-advice.js';
import { lastMoment } from '../cost/periods.js';
import type { SavingSum, SessionSaving } from '../cost/savings.js';
import type { MissingSubagents } from '../cost/warnings.js';
import { localDay } from './days.js';
import { type Engine, sqlString } from './engine.js';

const TOP_SESSIONS = 5;

export const rowsOf = async <Row>(engine: Engine, sql: string) => (await engine.query(sql)).rows as unknown as Row[];

const monthsOf = (period: Period) =>
  `BETWEEN ${sqlString(period.start.slice(0, 7))} AND ${sqlString(lastMoment(period).slice(0, 7))}`;

/** The condition on the month is implied by the other, but spares the engine opening files. */
export const during = (period: Period) =>
  `month ${monthsOf(period)} AND ts >= ${sqlString(period.start)} AND ts < ${sqlString(period.end)}`;

export interface MachineExport {
  machine: string;
  /** How many databases export under this label. */
  exports: number;
  exported_at: string;
  ccsleuth_version: string;
}

export const machineExports = (engine: Engine) =>
  rowsOf<MachineExport>(
    engine,
    `SELECT machine, count(DISTINCT export_id) AS exports, max(exported_at) AS exported_at,
       max_by(ccsleuth_version, exported_at) AS ccsleuth_version
     FROM exports GROUP BY 1`,
  );

/** One machine with a wrong clock must not move the review into the future, so its later months are left out. */
export async function turnSpan(engine: Engine, now: Date): Promise<TurnSpan> {
  const [span] = await rowsOf<TurnSpan>(
    engine,
    `SELECT min(first_at) AS first_at, max(last_at) AS last_at
     FROM exports WHERE file_table = 'spend' AND first_at <= ${sqlString(now.toISOString())}`,
  );
  return span as TurnSpan;
}

const REVIEWED_TABLES = ['sessions', 'prompts', 'spend', 'savings', 'edit_counts', 'agents', 'rewinds'];

/**
 * Machines whose files are not the ones that their export listed, as when a sync is half done. It compares sizes,
 * which an engine knows without reading a file.
 */
export function incompleteMachines(engine: Engine, period: Period) {
  const found = REVIEWED_TABLES.map(
    (table) => `SELECT regexp_extract(path, '([0-9a-f]+)[.]parquet$', 1), '${table}',
      regexp_extract(path, '.*month=([0-9-]+)', 1), -bytes FROM ${table}_sizes`,
  );
  return rowsOf<{ machine: string }>(
    engine,
    `SELECT DISTINCT coalesce(labels.machine, 'export ' || wrong.export_id) AS machine
     FROM (
       SELECT export_id FROM (
         SELECT export_id, file_table, file_month, file_bytes FROM exports
         WHERE file_table IN (${REVIEWED_TABLES.map(sqlString).join(', ')})
         UNION ALL ${found.join(' UNION ALL ')}
       ) sizes
       WHERE file_month ${monthsOf(period)}
       GROUP BY export_id, file_table, file_month HAVING sum(file_bytes) <> 0
     ) wrong
     LEFT JOIN (SELECT export_id, machine FROM exports UNION SELECT export_id, machine FROM sessions_files) labels
       ON labels.export_id = wrong.export_id`,
  );
}

/** For a row `x` with a `thread`, and its session `s`. */
export const STARTED_BY = `CASE WHEN x.thread = 'teammates' THEN 'teammate' WHEN s.entrypoint LIKE 'sdk%' THEN 'program' ELSE 'person' END`;

/** The day is that of UTC, as in the price list. */
export const spendByDayAndModel = (engine: Engine, period: Period) =>
  rowsOf<PeriodSpend['rows'][number]>(
    engine,
    `SELECT substr(ts, 1, 10) AS day, model, CASE WHEN prompt_id IS NULL THEN 0 ELSE 1 END AS has_prompt,
       ${STARTED_BY} AS started_by,
       ${SUMS.map((name) => `sum(CAST(${name} AS DOUBLE)) AS ${name}`).join(', ')}
     FROM spend x LEFT JOIN (SELECT session_id, entrypoint FROM sessions) s ON s.session_id = x.session_id
     WHERE ${during(period)}
     GROUP BY 1, 2, 3, 4, cost_usd IS NULL ORDER BY 1, 2, 3, 4`,
  );

export async function daysWithTurns(engine: Engine, period: Period, zone: Zone) {
  return rowsOf<{ day: string }>(
    engine,
    `SELECT DISTINCT ${localDay('ts', period, zone)} AS day FROM ${engine.qualify('spend')} WHERE ${during(period)} ORDER BY 1`,
  );
}

/** Null if an older export, which does not say, holds any of the period's turns. `usage` is what to read. */
export async function hourCacheGains(engine: Engine, usage: string, period: Period): Promise<HourCacheGain[] | null> {
  const rows = await rowsOf<HourCacheGain & { unknown_rows: number }>(
    engine,
    `SELECT thread, sum(hour_cache_usd) AS hour_cache_usd, count(*) - count(price_list) AS unknown_rows
     FROM ${usage} x WHERE ${during(period)} GROUP BY 1`,
  );
  return rows.some((row) => row.unknown_rows > 0) ? null : rows;
}

export interface PromptSums {
  machine: string;
  /** A session's id, or the machine again when sessions are not told apart. */
  unit: string;
  repository: string;
  model: string | null;
  bash_first: string | null;
  started_by: string;
  sessions: number;
  prompts: number;
  priced_prompts: number;
  turns: number;
  cost_usd: number | null;
  /** The cost of the prompts, less what the savings have counted. */
  other_usd: number | null;
}

export const spendByPrompts = (engine: Engine, period: Period, unit: 'session_id' | 'machine') =>
  rowsOf<PromptSums>(
    engine,
    `WITH by_prompt AS (
       SELECT machine, session_id, prompt_model, prompt_id, max(thread) AS thread,
         sum(turns) AS turns, sum(cost_usd) AS cost_usd, sum(cost_usd - saving_usd) AS other_usd
       FROM spend WHERE ${during(period)} GROUP BY 1, 2, 3, 4
     ), by_session AS (
       SELECT machine, session_id, prompt_model, max(thread) AS thread, count(prompt_id) AS prompts,
         count(CASE WHEN cost_usd IS NOT NULL THEN prompt_id END) AS priced_prompts,
         sum(turns) AS turns, sum(cost_usd) AS cost_usd,
         sum(CASE WHEN prompt_id IS NOT NULL THEN other_usd END) AS other_usd
       FROM by_prompt GROUP BY 1, 2, 3
     )
     SELECT x.machine, x.${unit} AS unit, coalesce(s.repository, 'unknown') AS repository, x.prompt_model AS model,
       s.bash_first, ${STARTED_BY} AS started_by,
       count(*) AS sessions, sum(x.prompts) AS prompts, sum(x.priced_prompts) AS priced_prompts,
       sum(x.turns) AS turns, sum(x.cost_usd) AS cost_usd, sum(x.other_usd) AS other_usd
     FROM by_session x LEFT JOIN sessions s ON s.session_id = x.session_id
     GROUP BY 1, 2, 3, 4, 5, 6 ORDER BY 1, 2, 3, 4, 5, 6`,
  );

export async function savingSums(engine: Engine, period: Period): Promise<SavingSum[]> {
  type Row = Omit<SavingSum, 'top_sessions'> & { session_id: string; session_usd: number };
  const rows = await rowsOf<Row>(
    engine,
    `SELECT name, turns, usd, turns_usd, sessions, session_id, session_usd FROM (
       SELECT name, session_id, session_usd,
         sum(session_turns) OVER (PARTITION BY name) AS turns,
         sum(session_usd) OVER (PARTITION BY name) AS usd,
         sum(session_turns_usd) OVER (PARTITION BY name) AS turns_usd,
         count(*) OVER (PARTITION BY name) AS sessions,
         row_number() OVER (PARTITION BY name ORDER BY session_usd DESC, session_id) AS place
       FROM (
         SELECT name, session_id, sum(turns) AS session_turns, sum(usd) AS session_usd,
           sum(turns_usd) AS session_turns_usd
         FROM savings WHERE ${during(period)} GROUP BY 1, 2
       ) by_session
     ) ranked WHERE place <= ${TOP_SESSIONS} ORDER BY name, place`,
  );
  const sums = new Map<string, SavingSum>();
  for (const { session_id, session_usd, ...total } of rows) {
    const top: SessionSaving[] = sums.get(total.name)?.top_sessions ?? [];
    sums.set(total.name, { ...total, top_sessions: [...top, { session_id, usd: session_usd }] });
  }
  return [...sums.values()];
}

export interface SessionCounts {
  machine: string;
  sessions: number;
  bash_first_sessions: number;
}

export const sessionsByMachine = (engine: Engine, { start, end }: Period) =>
  rowsOf<SessionCounts>(
    engine,
    `SELECT machine, count(*) AS sessions, count(CASE WHEN bash_first = 'on' THEN 1 END) AS bash_first_sessions
     FROM sessions WHERE ended_at >= ${sqlString(start)} AND started_at < ${sqlString(end)} GROUP BY 1`,
  );

export interface EditCounts {
  machine: string;
  bash_edits: number;
  tool_edits: number;
}

export const editsByMachine = (engine: Engine, period: Period) =>
  rowsOf<EditCounts>(
    engine,
    `SELECT machine, sum(bash_edits) AS bash_edits, sum(tool_edits) AS tool_edits
     FROM edit_counts WHERE ${during(period)} GROUP BY 1`,
  );

export interface RewindCounts {
  machine: string;
  rewinds: number;
  unsafe_rewinds: number;
  uncertain_rewinds: number;
}

export const rewindsByMachine = (engine: Engine, period: Period) =>
  rowsOf<RewindCounts>(
    engine,
    `SELECT machine, count(*) AS rewinds, count(CASE WHEN verdict = 'unsafe' THEN 1 END) AS unsafe_rewinds,
       count(CASE WHEN verdict = 'uncertain' THEN 1 END) AS uncertain_rewinds
     FROM rewinds WHERE ${during(period)} GROUP BY 1`,
  );

export async function missingSubagents(engine: Engine, period: Period): Promise<MissingSubagents> {
  const [missing] = await rowsOf<MissingSubagents>(
    engine,
    `SELECT count(*) AS agents, coalesce(sum(CAST(reported_tokens AS DOUBLE)), 0) AS reported_tokens
     FROM agents WHERE has_transcript = 0 AND ${during(period)}`,
  );
  return missing as MissingSubagents;
}
