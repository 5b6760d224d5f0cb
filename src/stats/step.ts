// How far a level moved between two runs of days, and how far noise alone would move it.
import { group, sum } from 'd3-array';

/** One project's sessions on one day, as weighted sums of each session's mean. */
export interface Sums {
  project: string;
  sessions: number;
  weight: number;
  total: number;
  squares: number;
}

export type Day = Sums[];

/** The step in standard errors, and the degrees of freedom behind them. */
export interface Score {
  t: number;
  df: number;
}

export interface Step {
  size: number;
  /** How much of the step each later day shows: 0 at the old level, 1 at the new. */
  reached: number[];
  /** Against the spread among all sessions, among whole days, and among the later sessions alone. */
  sessions: Score;
  days: Score;
  laterSessions: Score;
}

const weightOf = (sums: Sums[]) => sum(sums, ({ weight }) => weight);
const sessionsOf = (sums: Sums[]) => sum(sums, ({ sessions }) => sessions);
const meanOf = (sums: Sums[]) => sum(sums, ({ total }) => total) / weightOf(sums);
const byProject = (days: Day[]) => group(days.flat(), ({ project }) => project);

/** What is left of a run of days once each project's expected level is taken away. */
function residuals(days: Day[], expected: (project: string) => number) {
  const ofDay = (day: Day) => sum(day, ({ project, weight, total }) => total - weight * expected(project));
  const ofSessions = ({ project, weight, total, squares }: Sums) =>
    squares - 2 * total * expected(project) + weight * expected(project) ** 2;
  return {
    dayMeans: days.map((day) => ofDay(day) / weightOf(day)),
    amongDays: sum(days, (day) => ofDay(day) ** 2 / weightOf(day)),
    amongSessions: sum(days.flat(), ofSessions),
    sessions: sessionsOf(days.flat()),
  };
}

/** Weighted least squares with a level for each project, so that moving between projects is no step. */
export function measureStep(before: Day[], after: Day[]): Step {
  const [early, late] = [byProject(before), byProject(after)];
  const pairs = [...late].flatMap(([project, now]) => {
    const then = early.get(project);
    return then ? [{ change: meanOf(now) - meanOf(then), weight: 1 / (1 / weightOf(then) + 1 / weightOf(now)) }] : [];
  });
  const support = sum(pairs, ({ weight }) => weight);
  const size = sum(pairs, ({ change, weight }) => change * weight) / support;

  const levels = new Map<string, number>();
  for (const [project, sums] of byProject([...before, ...after])) {
    levels.set(project, meanOf(sums) - (size * weightOf(late.get(project) ?? [])) / weightOf(sums));
  }
  const then = residuals(before, (project) => levels.get(project) as number);
  const now = residuals(after, (project) => (levels.get(project) as number) + size);

  const against = (squares: number, df: number): Score => ({
    // The floor keeps a history with no noise at all from dividing by zero.
    t: Math.abs(size) / Math.sqrt(Math.max(squares / df, Number.EPSILON) / support),
    df,
  });
  return {
    size,
    reached: now.dayMeans.map((mean) => 1 + mean / size),
    sessions: against(then.amongSessions + now.amongSessions, then.sessions + now.sessions - levels.size - 1),
    days: against(then.amongDays + now.amongDays, before.length + after.length - 2),
    laterSessions: against(now.amongSessions, now.sessions),
  };
}
