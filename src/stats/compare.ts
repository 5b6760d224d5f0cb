// The ratio of two rates, taken within strata, with an interval from resampling sessions.
import { deviation, sum } from 'd3-array';
import { randomLcg } from 'd3-random';
import { compareText, groupBy } from '../collections.js';
import { studentQuantile } from './student.js';

/** What one session adds to one side of one stratum. Its rate is `total / count`. */
export interface StratumShare {
  session: string;
  stratum: string;
  treated: boolean;
  count: number;
  total: number;
}

export interface Comparison {
  /** Both rates are weighted to the same mix of strata. */
  baseline: number;
  treated: number;
  ratio: number;
  /** The 95% interval of the ratio. */
  low: number;
  high: number;
}

/** On each side. With fewer, resampling says little about the spread. */
export const MIN_SESSIONS = 5;

// Only a standard error is taken from the resamples, which needs far fewer of them than percentiles would.
// On a long history the interval is narrow, and a rougher error keeps the report quick.
const resamplesFor = (sessions: number) => (sessions > 1000 ? 100 : 250);
const SEED = 0.5;
const Z_95 = 1.96;

/** The items whose stratum has both sides. */
export function withCounterpart<T extends Pick<StratumShare, 'stratum' | 'treated'>>(items: T[]): T[] {
  const [treated, baseline] = [new Set<string>(), new Set<string>()];
  for (const item of items) (item.treated ? treated : baseline).add(item.stratum);
  return items.filter(({ stratum }) => treated.has(stratum) && baseline.has(stratum));
}

/** Running sums for one side of a stratum. */
interface Side {
  count: number;
  total: number;
}

interface Stratum {
  baseline: Side;
  treated: Side;
}

/** A session's cells, each pointing at the sums that it feeds. */
type Session = (StratumShare & { home: Stratum; side: Side })[];

function arrange(cells: StratumShare[]): { strata: Stratum[]; sessions: Session[] } {
  const strata = new Map<string, Stratum>();
  const placed = cells.map(({ session, stratum, treated, count, total }) => {
    const home = strata.get(stratum) ?? { baseline: { count: 0, total: 0 }, treated: { count: 0, total: 0 } };
    strata.set(stratum, home);
    return { session, stratum, treated, count, total, home, side: treated ? home.treated : home.baseline };
  });
  // Sorted, so that the seed gives the same interval whatever the order of the rows.
  const sessions = [...groupBy(placed, (cell) => cell.session)].sort(([a], [b]) => compareText(a, b));
  return { strata: [...strata.values()], sessions: sessions.map(([, session]) => session) };
}

/** Mantel-Haenszel: a stratum counts for as much as its thinner side can support. */
const weightOf = ({ baseline, treated }: Stratum) => 1 / (1 / baseline.count + 1 / treated.count);

/** Fills the strata with each session as many times as `draws` says, and averages each side's rate over them. */
function rates(strata: Stratum[], sessions: Session[], draws: Uint32Array) {
  for (const { baseline, treated } of strata) baseline.count = baseline.total = treated.count = treated.total = 0;
  for (let index = 0; index < sessions.length; index++) {
    const times = draws[index] as number;
    if (times === 0) continue;
    for (const { side, count, total } of sessions[index] as Session) {
      side.count += times * count;
      side.total += times * total;
    }
  }
  // A resample can leave a stratum with one side. Its weight is then zero, and `sum` skips the NaN.
  const mean = (side: keyof Stratum) =>
    sum(strata, (stratum) => (weightOf(stratum) * stratum[side].total) / stratum[side].count) / sum(strata, weightOf);
  return { baseline: mean('baseline'), treated: mean('treated') };
}

/** How often each of `size` items comes up in `size` draws. */
function drawWithReplacement(size: number, random: () => number): Uint32Array {
  const draws = new Uint32Array(size);
  for (let draw = 0; draw < size; draw++) (draws[Math.floor(random() * size)] as number)++;
  return draws;
}

/** How many sessions of equal weight one side is worth (Kish), once the strata are filled. */
function effectiveSessions(sessions: Session[], treated: boolean): number {
  const weights = sessions.map((session) =>
    sum(session, (cell) => (cell.treated === treated ? (weightOf(cell.home) * cell.count) / cell.side.count : 0)),
  );
  return sum(weights) ** 2 / sum(weights, (weight) => weight ** 2);
}

/** Null when a side has too few sessions with a counterpart, or a rate of zero. */
export function compare(cells: StratumShare[]): Comparison | null {
  const { strata, sessions } = arrange(withCounterpart(cells));
  const sessionsOn = (treated: boolean) => sessions.filter((session) => session.some((c) => c.treated === treated));
  if (Math.min(sessionsOn(true).length, sessionsOn(false).length) < MIN_SESSIONS) return null;

  const { baseline, treated } = rates(strata, sessions, new Uint32Array(sessions.length).fill(1));
  if (baseline === 0 || treated === 0) return null;
  const effective = Math.min(effectiveSessions(sessions, true), effectiveSessions(sessions, false));

  const random = randomLcg(SEED);
  const logRatios = Array.from({ length: resamplesFor(sessions.length) }, () => {
    const resample = rates(strata, sessions, drawWithReplacement(sessions.length, random));
    return Math.log(resample.treated / resample.baseline);
  });
  // Percentiles of a bootstrap are too narrow on few or uneven sessions. Student's t allows for both.
  const error = deviation(logRatios.filter(Number.isFinite)) as number;
  const margin = Math.exp(error * studentQuantile(Z_95, Math.max(2, effective - 1)));
  const ratio = treated / baseline;
  return { baseline, treated, ratio, low: ratio / margin, high: ratio * margin };
}
