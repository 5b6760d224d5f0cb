// The review across machines. The engine adds up, and the functions of `cost` work out the rest.

import { sum } from 'd3-array';
import { compareText, groupBy } from '../../collections.js';
import { Failure } from '../../failure.js';
import { DAY_MS } from '../../model/time/bounds.js';
import type { Zone } from '../../model/time/zone.js';
import type { PriceList } from '../../prices/index.js';
import { dollarsOf, quotient, totalsOf } from '../../stats/sums.js';
import { type Asked, periodsToReview } from '../cost/asked-period.js';
import { explainChange } from '../cost/factors.js';
import { withHourCacheAdvice } from '../cost/fitted-advice.js';
import { describePeriod, earlierOf, lastMoment, type ReviewPeriod } from '../cost/periods.js';
import { isLowerBound, missingDaysWarnings, outputWarnings, subagentWarnings } from '../cost/warnings.js';
import type { Engine } from './engine.js';
import * as ask from './queries.js';
import { withOnePriceList } from './repricing.js';
import { MOST_SESSIONS_COMPARED, teamSavings } from './savings.js';
import { sharedWork } from './shared-work.js';
import { teamShifts } from './shifts.js';

/** The report, with what it takes to ask more about the same periods at the same prices. */
export type Reviewed = Awaited<ReturnType<typeof teamReview>>;
export type TeamReport = Reviewed['report'];
export type MachineRow = TeamReport['rows'][number];

export interface Review {
  asked: Asked;
  zone: Zone;
  now: Date;
  prices: PriceList;
}

export const STALE_AFTER_DAYS = 7;

export async function teamReview(source: Engine, review: Review) {
  const { asked, zone, now, prices } = review;
  const exported = await ask.machineExports(source);
  if (exported.length === 0) throw new Failure(source.whenEmpty);
  const span = await ask.turnSpan(source, now);
  const periods = periodsToReview(asked, span, zone.name, now);
  const both = { start: periods.previous.start, end: periods.current.end };
  const { engine, usage, repriced, estimated } = await withOnePriceList(source, prices, both);

  const sessions = await ask.sessionsByMachine(engine, both);
  const unit = sum(sessions, (row) => row.sessions) > MOST_SESSIONS_COMPARED ? 'machine' : 'session_id';
  const current = await sumsOf(engine, periods.current, unit);
  const previous = await sumsOf(engine, periods.previous, unit);
  const incomplete = new Set((await ask.incompleteMachines(engine, both)).map((row) => row.machine));
  const shared = await sharedWork(engine, periods.current);

  const exportOf = new Map(exported.map((row) => [row.machine, row]));
  // An export that was made after the period ended holds all of it, however old it is.
  const staleBefore = earlierOf(new Date(+now - STALE_AFTER_DAYS * DAY_MS).toISOString(), both.end);
  const working = new Set(sessions.map((row) => row.machine));
  const stillThere = exported.filter(({ machine, exported_at }) => exported_at >= both.start || working.has(machine));
  const rows = [...new Set([...stillThere.map((row) => row.machine), ...incomplete])]
    .map((machine) => {
      const { exports = 0, exported_at = null, ccsleuth_version = null } = exportOf.get(machine) ?? {};
      const { cost_usd, ...counts } = current.ofMachine(machine);
      return {
        machine,
        cost_usd,
        previous_usd: previous.ofMachine(machine).cost_usd,
        ...counts,
        exports,
        exported_at,
        ccsleuth_version,
        stale: exported_at !== null && exported_at < staleBefore,
        incomplete: incomplete.has(machine),
        shared_usd: shared.byMachine.get(machine) ?? 0,
      };
    })
    .sort(
      (a, b) =>
        (b.cost_usd ?? 0) - (a.cost_usd ?? 0) || b.shared_usd - a.shared_usd || compareText(a.machine, b.machine),
    );

  const missing = {
    current: await ask.missingSubagents(engine, periods.current),
    previous: await ask.missingSubagents(engine, periods.previous),
  };
  const totals = {
    ...describePeriod(periods.current, zone),
    ...current.totals,
    is_lower_bound: isLowerBound(current.totals, missing.current),
  };
  const before = {
    ...describePeriod(periods.previous, zone),
    ...previous.totals,
    is_lower_bound: isLowerBound(previous.totals, missing.previous),
  };
  const explained = explainChange(current.spend, previous.spend, prices);
  const savings = teamSavings(current, previous, unit, explained.prompts_by);
  const gains =
    savings.some(({ name }) => name === 'cache-idle') && (await ask.hourCacheGains(engine, usage, periods.current));
  const dayOf = (ts: string | null) => ts && zone.day(ts);
  const spanDays = { first_at: dayOf(span.first_at), last_at: dayOf(span.last_at) };
  const named = { in_progress: periods.inProgress, totals, previous: before };
  const report = {
    engine: engine.name,
    month: totals.month,
    in_progress: periods.inProgress,
    timezone: zone.name,
    totals: { ...totals, machines: rows.length, shared_usd: shared.total },
    previous: before,
    change_usd: (totals.cost_usd ?? 0) - (before.cost_usd ?? 0),
    ...explained,
    savings: savings.map((saving) => (gains ? withHourCacheAdvice(saving, gains) : saving)),
    warnings: [
      ...outputWarnings(named),
      ...missingDaysWarnings(await ask.daysWithTurns(engine, both, zone), before.from, totals.to, spanDays),
      ...subagentWarnings(missing, named),
    ],
    shifts: await teamShifts(source, both, earlierOf(lastMoment(both), span.last_at), zone),
    shared: shared.pairs,
    prices: { date: prices.date, overridden: prices.overridden, repriced, estimated },
    missing_subagents: missing,
    by_repository: costBy(current.byPrompts, previous.byPrompts, (row) => row.repository),
    by_model: costBy(current.spend.rows, previous.spend.rows, (row) => row.model),
    rows,
  };
  return { report, engine, periods };
}

async function sumsOf(engine: Engine, period: ReviewPeriod, unit: 'session_id' | 'machine') {
  const byDay = await ask.spendByDayAndModel(engine, period);
  const byPrompts = await ask.spendByPrompts(engine, period, unit);
  const savings = await ask.savingSums(engine, period);
  const sessions = await ask.sessionsByMachine(engine, period);
  const edits = await ask.editsByMachine(engine, period);
  const rewinds = await ask.rewindsByMachine(engine, period);

  const all: MachineCounts = { byPrompts, sessions, edits, rewinds };
  const promptsOf = byMachine(byPrompts);
  const sessionsOf = byMachine(sessions);
  const editsOf = byMachine(edits);
  const rewindsOf = byMachine(rewinds);
  const team = totalsOfCounts(all);
  const promptsBy = (who: string) => sum(byPrompts, (row) => (row.started_by === who ? row.priced_prompts : 0));
  return {
    spend: { rows: byDay, prompts: { person: promptsBy('person'), program: promptsBy('program') } },
    byPrompts,
    savings,
    totals: { ...team, ...totalsOf(byDay, team.prompts) },
    ofMachine: (machine: string) =>
      totalsOfCounts({
        byPrompts: promptsOf(machine),
        sessions: sessionsOf(machine),
        edits: editsOf(machine),
        rewinds: rewindsOf(machine),
      }),
  };
}

interface MachineCounts {
  byPrompts: ask.PromptSums[];
  sessions: ask.SessionCounts[];
  edits: ask.EditCounts[];
  rewinds: ask.RewindCounts[];
}

function byMachine<Row extends { machine: string }>(rows: Row[]): (machine: string) => Row[] {
  const groups = groupBy(rows, (row) => row.machine);
  return (machine) => groups.get(machine) ?? [];
}

function totalsOfCounts({ byPrompts, sessions, edits, rewinds }: MachineCounts) {
  const bashEdits = sum(edits, (row) => row.bash_edits);
  const toolEdits = sum(edits, (row) => row.tool_edits);
  return {
    cost_usd: dollarsOf(byPrompts),
    sessions: sum(sessions, (row) => row.sessions),
    prompts: sum(byPrompts, (row) => row.prompts),
    turns: sum(byPrompts, (row) => row.turns),
    bash_edits: bashEdits,
    tool_edits: toolEdits,
    bash_edit_ratio: quotient(bashEdits, bashEdits + toolEdits),
    bash_first_sessions: sum(sessions, (row) => row.bash_first_sessions),
    rewinds: sum(rewinds, (row) => row.rewinds),
    unsafe_rewinds: sum(rewinds, (row) => row.unsafe_rewinds),
    uncertain_rewinds: sum(rewinds, (row) => row.uncertain_rewinds),
  };
}

/** The dearest first. */
function costBy<Row extends { cost_usd: number | null }>(
  current: Row[],
  previous: Row[],
  nameOf: (row: Row) => string,
) {
  const now = groupBy(current, nameOf);
  const then = groupBy(previous, nameOf);
  return [...new Set([...now.keys(), ...then.keys()])]
    .map((name) => ({
      name,
      cost_usd: dollarsOf(now.get(name) ?? []),
      previous_usd: dollarsOf(then.get(name) ?? []),
    }))
    .sort((a, b) => (b.cost_usd ?? 0) - (a.cost_usd ?? 0) || compareText(a.name, b.name));
}
