// Totals of a period's spend, whole and broken down.
import { sum } from 'd3-array';
import { groupBy } from '../../collections.js';
import { dollarsOf, quotient } from '../inflation/activity.js';

export interface Spend {
  day: string;
  project: string;
  session_id: string;
  prompt_id: string | null;
  model: string;
  git_branch: string | null;
  thread: 'main' | 'subagents';
  turns: number;
  lower_bound_turns: number;
  input_tokens: number;
  output_tokens: number;
  cache_read_tokens: number;
  cache_write_tokens: number;
  cost_usd: number | null;
}

const contextOf = (row: Spend) => row.input_tokens + row.cache_read_tokens + row.cache_write_tokens;

export function totalsOf(rows: Spend[]) {
  const [context, output] = [sum(rows, contextOf), sum(rows, (row) => row.output_tokens)];
  const cacheReads = sum(rows, (row) => row.cache_read_tokens);
  return {
    cost_usd: dollarsOf(rows),
    prompts: new Set(rows.flatMap((row) => row.prompt_id ?? [])).size,
    turns: sum(rows, (row) => row.turns),
    tokens: context + output,
    cache_hit_rate: quotient(cacheReads, context),
    unpriced_turns: sum(rows, (row) => (row.cost_usd === null ? row.turns : 0)),
    lower_bound_turns: sum(rows, (row) => row.lower_bound_turns),
  };
}

export type Totals = ReturnType<typeof totalsOf>;

export interface Change extends Totals {
  previous_usd: number | null;
  change_usd: number | null;
}

/** One row for each value that `keys` take in either period, the dearest first. */
export function breakdown<Key extends keyof Spend>(current: Spend[], previous: Spend[], ...keys: Key[]) {
  const nameOf = (row: Spend) => keys.map((key) => row[key]).join('\0');
  const [now, then] = [groupBy(current, nameOf), groupBy(previous, nameOf)];
  const rows = [...new Map([...then, ...now])].map(([name, [sample]]): Pick<Spend, Key> & Change => {
    const totals = totalsOf(now.get(name) ?? []);
    const previous_usd = dollarsOf(then.get(name) ?? []);
    return {
      ...(Object.fromEntries(keys.map((key) => [key, sample?.[key]])) as Pick<Spend, Key>),
      ...totals,
      previous_usd,
      change_usd: totals.cost_usd === null || previous_usd === null ? null : totals.cost_usd - previous_usd,
    };
  });
  return rows.sort((a, b) => (b.cost_usd ?? 0) - (a.cost_usd ?? 0) || (b.previous_usd ?? 0) - (a.previous_usd ?? 0));
}

/** Sessions go by id alone: a title is made from a prompt, and a review is sent to other people. */
export function dearestSessions(rows: Spend[], most: number) {
  const sessions = [...groupBy(rows, (row) => row.session_id).values()];
  return sessions
    .map((own) => ({ own, dollars: dollarsOf(own) ?? 0 }))
    .sort((a, b) => b.dollars - a.dollars)
    .slice(0, most)
    .map(({ own }) => {
      const { session_id, project, day } = own[0] as Spend;
      return { session_id, project, first_day: day, ...totalsOf(own) };
    });
}

export function unpricedModels(rows: Spend[]) {
  const unpriced = rows.filter((row) => row.cost_usd === null);
  return [...groupBy(unpriced, (row) => row.model)].map(([model, own]) => {
    const { turns, tokens } = totalsOf(own);
    return { model, turns, tokens };
  });
}
