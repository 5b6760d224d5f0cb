// How far a level moved between two runs of days, and how far noise alone would move it.
import { sum } from 'd3-array';

/** One project's sessions on one day, as weighted sums of each session's mean. */
export interface ProjectDay {
  /** A small whole number. */
  project: number;
  sessions: number;
  weight: number;
  total: number;
  squares: number;
}

export type Day = ProjectDay[];

/** The step in standard errors, and the degrees of freedom behind them. */
export interface Score {
  t: number;
  df: number;
}

export interface LevelStep {
  size: number;
  /** The sessions that the step rests on: those of projects with work on both sides. */
  compared: { before: number; after: number };
  /** How much of the step each later day shows: 0 at the old level, 1 at the new. */
  reached: number[];
  /** Against the spread among all sessions, among whole days, and among the sessions of either side alone. */
  sessions: Score;
  days: Score;
  earlierSessions: Score;
  laterSessions: Score;
}

/** Indexed by project, with holes for the projects that were idle. */
function pool(days: Day[]): ProjectDay[] {
  const pooled: ProjectDay[] = [];
  for (const day of days) {
    for (const { project, sessions, weight, total, squares } of day) {
      pooled[project] ??= { project, sessions: 0, weight: 0, total: 0, squares: 0 };
      const sums = pooled[project];
      sums.sessions += sessions;
      sums.weight += weight;
      sums.total += total;
      sums.squares += squares;
    }
  }
  return pooled;
}

const withoutHoles = <T>(byProject: T[]): T[] => byProject.filter((each) => each !== undefined);

const meanOf = ({ total, weight }: ProjectDay) => total / weight;

/** What is left of a run of days once each project's expected level is taken away. */
function residuals(days: Day[], expected: number[]) {
  const left = { dayMeans: [] as number[], amongDays: 0, amongSessions: 0, sessions: 0 };
  for (const day of days) {
    let [dayTotal, dayWeight] = [0, 0];
    for (const { project, sessions, weight, total, squares } of day) {
      const level = expected[project] as number;
      dayTotal += total - weight * level;
      dayWeight += weight;
      left.amongSessions += squares - 2 * total * level + weight * level ** 2;
      left.sessions += sessions;
    }
    left.dayMeans.push(dayTotal / dayWeight);
    left.amongDays += dayTotal ** 2 / dayWeight;
  }
  return left;
}

/** Weighted least squares with a level for each project, so that moving between projects is no step. */
export function measureStep(before: Day[], after: Day[]): LevelStep {
  const [early, late] = [pool(before), pool(after)];
  const pairs = late.flatMap((now) => {
    const then = early[now.project];
    if (!then) return [];
    return [
      {
        earlier: then.sessions,
        later: now.sessions,
        change: meanOf(now) - meanOf(then),
        weight: 1 / (1 / then.weight + 1 / now.weight),
      },
    ];
  });
  const support = sum(pairs, ({ weight }) => weight);
  const size = sum(pairs, ({ change, weight }) => change * weight) / support;

  const oldLevels = pool([withoutHoles(early), withoutHoles(late)]).map(
    ({ project, total, weight }) => (total - size * (late[project]?.weight ?? 0)) / weight,
  );
  const newLevels = oldLevels.map((level) => level + size);
  const [then, now] = [residuals(before, oldLevels), residuals(after, newLevels)];
  const fitted = withoutHoles(oldLevels).length + 1;

  const against = (squares: number, df: number): Score => ({
    // The floor keeps a history with no noise at all from dividing by zero.
    t: Math.abs(size) / Math.sqrt(Math.max(squares / df, Number.EPSILON) / support),
    df,
  });
  return {
    size,
    compared: { before: sum(pairs, (pair) => pair.earlier), after: sum(pairs, (pair) => pair.later) },
    reached: now.dayMeans.map((mean) => 1 + mean / size),
    sessions: against(then.amongSessions + now.amongSessions, then.sessions + now.sessions - fitted),
    days: against(then.amongDays + now.amongDays, before.length + after.length - 2),
    earlierSessions: against(then.amongSessions, then.sessions),
    laterSessions: against(now.amongSessions, now.sessions),
  };
}
