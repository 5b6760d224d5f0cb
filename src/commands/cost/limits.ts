// When a usage limit was hit, and what had filled it.
import { bisector, sort, sum } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import { groupBy } from '../../collections.js';
import { DAY_MS, later } from '../../model/time/bounds.js';
import type { Period } from '../../model/time/period.js';
import type { Zone } from '../../model/time/zone.js';
import { dollarsOf } from '../../stats/sums.js';
import { during, monthsAround } from './periods.js';
import type { TitleOf } from './titles.js';
import { type OnMachine, type TurnCost, WINDOW_MS, windowFinder } from './windows.js';

export type LimitHit = ReturnType<typeof limitsHit>[number];
export type LimitKind = 'session' | 'weekly' | 'monthly' | 'unnamed';

interface Hit extends OnMachine {
  message: string;
  limit: LimitKind;
  /** The start of the time that counts as having filled the limit. */
  since: string;
}

/** How the versions of Claude Code word it. A busy server's 429 starts with "API Error", and is no limit of the user's. */
const LIMIT_MESSAGE =
  /^(?:You['’]ve (?:hit|reached) your [^.·∙]*limit|(?:Claude (?:AI )?usage|5-hour|Session|(?:\w+ )?[Ww]eekly) limit reached)/;

/** Null if the message is not about a limit. */
function kindOf(message: string): LimitKind | null {
  const [named] = LIMIT_MESSAGE.exec(message) ?? [];
  if (!named) return null;
  if (/session|5-hour/i.test(named)) return 'session';
  if (/monthly|spend/i.test(named)) return 'monthly';
  // A limit on one model is weekly, and so is one whose reset is far enough away to be given a date.
  return /weekly|Opus|Sonnet/i.test(named) || /resets [A-Z][a-z]{2} \d/.test(message) ? 'weekly' : 'unnamed';
}

/** Every request is refused until the limit resets, and only the first refusal is news. */
function firstRefusals(hits: Hit[]): Hit[] {
  const first: Hit[] = [];
  for (const hit of hits) {
    const isRepeatOf = (earlier: Hit) =>
      earlier.machine === hit.machine &&
      earlier.limit === hit.limit &&
      earlier.ts >= hit.since &&
      // A new week's limit can be hit within seven days of the last. Its message then names another time of reset.
      (hit.limit !== 'weekly' || earlier.message === hit.message || later(earlier.ts, DAY_MS) > hit.ts);
    if (!first.some(isRepeatOf)) first.push(hit);
  }
  return first;
}

function hitsIn(archive: Archive, period: Period, zone: Zone): Hit[] {
  const refusals = archive.query<OnMachine & { message: string }>('refused-requests', during(period)).flatMap((row) => {
    const limit = kindOf(row.message);
    return limit ? [{ ...row, limit }] : [];
  });
  if (refusals.length === 0) return [];
  const windowAt = windowFinder(archive, period.end);
  // The transcript does not say when an account's week or month began, so the nearest thing stands in.
  const sinceOf = (hit: Omit<Hit, 'since'>) => {
    if (hit.limit === 'weekly') return later(hit.ts, -7 * DAY_MS);
    if (hit.limit === 'monthly') return monthsAround(hit.ts, zone.name, new Date(hit.ts)).current.start;
    return windowAt(hit)?.start ?? later(hit.ts, -WINDOW_MS);
  };
  return firstRefusals(refusals.map((hit) => ({ ...hit, since: sinceOf(hit) })));
}

const byTime = bisector((row: OnMachine) => row.ts);

/** `rows` are oldest first. */
const leadingUpTo = <Row extends OnMachine>({ machine, since, ts }: Hit, rows: Row[]): Row[] =>
  rows.slice(byTime.left(rows, since), byTime.right(rows, ts)).filter((row) => row.machine === machine);

const MOST_NAMED = 5;

/** The dearest first. */
function costsBy(turns: TurnCost[], key: 'session_id' | 'model') {
  const groups = [...groupBy(turns, (turn) => turn[key])].map(([name, own]) => ({ name, cost_usd: dollarsOf(own) }));
  return sort(groups, ({ cost_usd }) => -(cost_usd ?? 0));
}

/** Oldest first. */
export function limitsHit(archive: Archive, period: Period, zone: Zone, titleOf: TitleOf) {
  const hits = hitsIn(archive, period, zone);
  const [since] = hits.map((hit) => hit.since).sort();
  if (!since) return [];
  const allTurns = archive.query<TurnCost>('turn-costs', { since, until: period.end });
  const allSavings = archive.query<OnMachine & { name: string; usd: number }>('timed-savings', {
    since,
    until: period.end,
  });
  return hits.map((hit) => {
    const turns = leadingUpTo(hit, allTurns);
    const sessions = costsBy(turns, 'session_id');
    const savings = [...groupBy(leadingUpTo(hit, allSavings), (row) => row.name)].map(([name, own]) => ({
      name,
      usd: sum(own, (row) => row.usd),
    }));
    return {
      ts: hit.ts,
      limit: hit.limit,
      machine: hit.machine,
      since: hit.since,
      turns: turns.length,
      cost_usd: dollarsOf(turns),
      sessions: sessions.length,
      top_sessions: sessions
        .slice(0, MOST_NAMED)
        .map(({ name, cost_usd }) => ({ session_id: name, title: titleOf(name), cost_usd })),
      models: costsBy(turns, 'model').map(({ name, cost_usd }) => ({ model: name, cost_usd })),
      savings: sort(savings, ({ usd }) => -usd),
    };
  });
}
