// A period's spend on this machine, whole and broken down.
import { sum } from 'd3-array';
import { groupBy } from '../../collections.js';
import type { StartedBy } from '../../session/row.js';
import { addUp, dollarsOf, quotient, type Sums, type Totals, totalsOf } from '../../stats/sums.js';
import type { Prompter } from '../inflation/started-by.js';
import type { PeriodSpend } from './factors.js';
import type { SessionCell } from './savings.js';
import type { TitleOf } from './titles.js';

/** A row of spend.sql. */
export interface Spend extends Sums {
  day: string;
  project: string;
  repository: string;
  session_id: string;
  bash_first: string;
  prompt_id: string | null;
  prompt_model: string | null;
  model: string;
  git_branch: string | null;
  thread: 'main' | 'subagents' | 'teammates';
  started_by: StartedBy;
  saving_usd: number | null;
  hour_cache_usd: number;
}

function countPrompts(rows: Spend[]): number {
  const ids = new Set(rows.map((row) => row.prompt_id));
  return ids.size - Number(ids.has(null));
}

const pricedIn = (rows: Spend[]) => rows.filter((row) => row.cost_usd !== null);

export const spendTotals = (rows: Spend[]): Totals => totalsOf(rows, countPrompts(rows));

export function periodSpend(rows: Spend[]): PeriodSpend {
  const groups = groupBy(rows, (row) => [row.day, row.prompt_id === null, row.started_by, row.model].join('\0'));
  const promptsBy = (who: Prompter) => countPrompts(pricedIn(rows).filter((row) => row.started_by === who));
  return {
    rows: [...groups.values()].map((own) => {
      const { day, model, prompt_id, started_by } = own[0] as Spend;
      return { ...addUp(own), day, model, started_by, has_prompt: Number(prompt_id !== null) };
    }),
    prompts: { person: promptsBy('person'), program: promptsBy('program') },
  };
}

export function sessionCells(rows: Spend[], period: SessionCell['period'], studied: Prompter): SessionCell[] {
  const prompted = pricedIn(rows).filter((row) => row.prompt_id !== null && row.started_by === studied);
  return [...groupBy(prompted, (row) => `${row.session_id}\0${row.prompt_model}`).values()].map((own) => {
    const { session_id, repository, prompt_model, bash_first } = own[0] as Spend;
    const whole_usd = sum(own, (row) => row.cost_usd);
    const usd = whole_usd - sum(own, (row) => row.saving_usd);
    const model = prompt_model as string;
    return { session_id, project: repository, model, bash_first, period, prompts: countPrompts(own), whole_usd, usd };
  });
}

export interface AgainstPrevious {
  cost_usd: number | null;
  previous_usd: number | null;
  change_usd: number | null;
}

export function againstPrevious(
  current: Pick<Sums, 'cost_usd'>[],
  previous: Pick<Sums, 'cost_usd'>[],
): AgainstPrevious {
  const [cost_usd, previous_usd] = [dollarsOf(current), dollarsOf(previous)];
  return {
    cost_usd,
    previous_usd,
    change_usd: cost_usd === null || previous_usd === null ? null : cost_usd - previous_usd,
  };
}

export const dearestFirst = (a: AgainstPrevious, b: AgainstPrevious): number =>
  (b.cost_usd ?? 0) - (a.cost_usd ?? 0) || (b.previous_usd ?? 0) - (a.previous_usd ?? 0);

/** One row for each value that `keys` take in either period. */
export function breakdown<Key extends keyof Spend>(current: Spend[], previous: Spend[], ...keys: Key[]) {
  const nameOf = (row: Spend) => keys.map((key) => row[key]).join('\0');
  const [now, then] = [groupBy(current, nameOf), groupBy(previous, nameOf)];
  const rows = [...new Map([...then, ...now])].map(([name, [sample]]) => ({
    ...(Object.fromEntries(keys.map((key) => [key, sample?.[key]])) as Pick<Spend, Key>),
    ...spendTotals(now.get(name) ?? []),
    ...againstPrevious(now.get(name) ?? [], then.get(name) ?? []),
  }));
  return rows.sort(dearestFirst);
}

/** Turns per prompt is given for each, since the average over people and programs describes neither. */
export function byStarter(current: Spend[], previous: Spend[]) {
  const turnsPerPrompt = (rows: Spend[], who: StartedBy) => {
    const prompted = pricedIn(rows).filter((row) => row.started_by === who && row.prompt_id !== null);
    return quotient(addUp(prompted).turns, countPrompts(prompted));
  };
  return breakdown(current, previous, 'started_by').map((row) => ({
    ...row,
    turns_per_prompt: turnsPerPrompt(current, row.started_by),
    previous_turns_per_prompt: turnsPerPrompt(previous, row.started_by),
  }));
}

export function dearestSessions(rows: Spend[], most: number, titleOf: TitleOf) {
  const sessions = [...groupBy(rows, (row) => row.session_id).values()];
  return sessions
    .map((own) => ({ own, dollars: dollarsOf(own) ?? 0 }))
    .sort((a, b) => b.dollars - a.dollars)
    .slice(0, most)
    .map(({ own }) => {
      const { session_id, project, repository, day } = own[0] as Spend;
      return { session_id, title: titleOf(session_id), project, repository, first_day: day, ...spendTotals(own) };
    });
}

export function unpricedModels(rows: Spend[]) {
  const unpriced = rows.filter((row) => row.cost_usd === null);
  return [...groupBy(unpriced, (row) => row.model)].map(([model, own]) => {
    const { turns, tokens } = spendTotals(own);
    return { model, turns, tokens };
  });
}
