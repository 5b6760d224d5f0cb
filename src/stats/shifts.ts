// The days on which a measure moved to a new level and stayed there.
import { greatest, groups, range, sort, sum } from 'd3-array';
import { type Day, measureStep, type ProjectDay, type Score } from './step.js';
import { studentQuantile } from './student.js';

/** One session on one day: the mean of `count` values. */
export interface Sample {
  day: string;
  project: string;
  count: number;
  mean: number;
}

export interface Measure {
  /** A smaller step is not worth telling, however sure. */
  smallestStep: number;
  /** How alike the values of one session are taken to be, from 0 to 1. It caps the weight of a long session. */
  likeness: number;
}

/** For the logarithm of each prompt's turns, which one runaway prompt cannot drag far. */
export const LOG_TURNS: Measure = { smallestStep: Math.log(1.3), likeness: 0.1 };
/** For the share of edits made through Bash, where a session tends to keep to one way. */
export const BASH_SHARE: Measure = { smallestStep: 0.05, likeness: 0.3 };

/** The days with data that were compared. `after` starts on the day of the shift. */
export interface ShiftWindow {
  before: string[];
  after: string[];
  /** Within projects, whatever the mix of projects did. */
  rose: boolean;
}

// All lengths count days with data, so that weekends and holidays change nothing.
const BEFORE = { min: 5, max: 28 };
/** A level must last for `short` days, or be lasting still. The `long` run finds smaller steps. */
const AFTER = { min: 2, short: 10, long: 28 };
export const FEWEST_DAYS = BEFORE.min + AFTER.min;
/** A day has left the old level when it shows this much of the step. The first day must have, and one more. */
const MOVED = 0.25;
/** Prompts or edits, on each side. */
const MIN_VALUES = 20;
/** Throwaway folders and worktrees have no history of their own, so projects with fewer samples count as one. */
const MIN_SAMPLES = 5;
/**
 * In standard errors, and high because a daily check tries every recent day, every day.
 * The second bar allows for days that differ as a whole; the third keeps out one unusual session.
 */
const BARS = { sessions: 3.6, days: 3.3, oneSide: 2.5 };

interface Point {
  day: string;
  count: number;
  sums: Day;
}

function toPoints(samples: Sample[], { likeness }: Measure): Point[] {
  const projects = groups(samples, ({ project }) => project).filter(([, own]) => own.length >= MIN_SAMPLES);
  const numbers = new Map(projects.map(([project], number) => [project, number]));
  const projectOf = ({ project }: Sample) => numbers.get(project) ?? numbers.size;
  const weightOf = ({ count }: Sample) => count / (1 + (count - 1) * likeness);
  const toSums = ([project, own]: [number, Sample[]]): ProjectDay => ({
    project,
    sessions: own.length,
    weight: sum(own, weightOf),
    total: sum(own, (sample) => weightOf(sample) * sample.mean),
    squares: sum(own, (sample) => weightOf(sample) * sample.mean ** 2),
  });
  const points = groups(samples, ({ day }) => day).map(([day, own]) => ({
    day,
    count: sum(own, ({ count }) => count),
    sums: groups(own, projectOf).map(toSums),
  }));
  return sort(points, ({ day }) => day);
}

/** The step in standard errors, with its sign; zero unless it is beyond noise and large enough to matter. */
function strengthOf(before: Point[], after: Point[], { smallestStep }: Measure): number {
  if ([before, after].some((run) => sum(run, ({ count }) => count) < MIN_VALUES)) return 0;
  const sumsOf = (run: Point[]) => run.map(({ sums }) => sums);
  const { size, compared, reached, sessions, days, earlierSessions, laterSessions } = measureStep(
    sumsOf(before),
    sumsOf(after),
  );
  if (compared.before < BEFORE.min || compared.after < AFTER.min) return 0;
  // Student's bar is always above the normal one, and is slower to work out.
  const clears = ({ t, df }: Score, bar: number) => df > 0 && t >= bar && t >= studentQuantile(bar, df);
  const sure =
    clears(sessions, BARS.sessions) &&
    clears(days, BARS.days) &&
    Math.min(earlierSessions.t, laterSessions.t) >= BARS.oneSide;
  const moved = reached.map((share) => share >= MOVED);
  const held = moved[0] && moved.filter(Boolean).length >= AFTER.min;
  return sure && held && Math.abs(size) >= smallestStep ? Math.sign(size) * sessions.t : 0;
}

/** Cuts `points[from..to)` at its strongest step, then looks for more on either side of that. */
function cutsIn(points: Point[], from: number, to: number, measure: Measure): { at: number; strength: number }[] {
  const candidates = range(from + BEFORE.min, to - AFTER.min + 1).flatMap((at) => {
    const before = points.slice(Math.max(from, at - BEFORE.max), at);
    const ends = new Set([AFTER.short, AFTER.long].map((length) => Math.min(to, at + length)));
    return [...ends].map((end) => ({ at, strength: strengthOf(before, points.slice(at, end), measure) }));
  });
  const best = greatest(candidates, ({ strength }) => Math.abs(strength));
  if (!best?.strength) return [];
  return [...cutsIn(points, from, best.at, measure), best, ...cutsIn(points, best.at, to, measure)];
}

/** Oldest first. */
export function findShifts(samples: Sample[], measure: Measure): ShiftWindow[] {
  const points = toPoints(samples, measure);
  const days = points.map(({ day }) => day);
  return cutsIn(points, 0, points.length, measure).map(({ at, strength }, index, cuts) => ({
    before: days.slice(cuts[index - 1]?.at ?? 0, at).slice(-BEFORE.max),
    after: days.slice(at, cuts[index + 1]?.at).slice(0, AFTER.long),
    rose: strength > 0,
  }));
}
