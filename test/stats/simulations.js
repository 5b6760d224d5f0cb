// Seeded histories with a known truth, for the tests and for bench/statistics.js.
import { mean, range, sum } from 'd3-array';
import { randomBinomial, randomGeometric, randomLcg, randomNormal, randomPoisson } from 'd3-random';

/** Turns per prompt differ fourfold between projects, and Bash-first sessions gather in the dear one. */
const PROJECTS = [
  { name: 'site', turns: 4, steered: 0.15 },
  { name: 'api', turns: 7, steered: 0.4 },
  { name: 'engine', turns: 16, steered: 0.85 },
];

function dice(seed) {
  // Neighbouring seeds of a linear generator start out alike, so they are spread first.
  const random = randomLcg(Math.abs(Math.sin(seed + 1) * 1e4) % 1);
  const normal = randomNormal.source(random)();
  const poisson = randomPoisson.source(random);
  /** Log-normal with a mean of one. */
  const noise = (spread) => Math.exp(spread * normal() - spread ** 2 / 2);
  return {
    random,
    noise,
    project: () => PROJECTS[Math.floor(random() * PROJECTS.length)],
    prompts: randomGeometric.source(random)(1 / 5),
    /** At least one, `average` on average, with a long tail. */
    turns: (average) => 1 + poisson(Math.max(0, average - 1) * noise(0.8))(),
    edits: (prompts) => poisson(2 * prompts)(),
    some: (count, chance) => randomBinomial.source(random)(count, Math.min(1, chance))(),
  };
}

/** Cells for `compare`, in which Bash-first multiplies turns per prompt by `effect`. */
export function confoundedSessions({ seed, effect, sessions = 90, sessionSpread = 0.3 }) {
  const roll = dice(seed);
  return range(sessions).map((session) => {
    const project = roll.project();
    const treated = roll.random() < project.steered;
    const average = project.turns * roll.noise(sessionSpread) * (treated ? effect : 1);
    const count = roll.prompts();
    const total = sum(range(count), () => roll.turns(average));
    return { session: `s${session}`, stratum: project.name, treated, count, total };
  });
}

export function pooledRatio(cells) {
  const rate = (side) => sum(side, ({ total }) => total) / sum(side, ({ count }) => count);
  return rate(cells.filter(({ treated }) => treated)) / rate(cells.filter(({ treated }) => !treated));
}

export const dayName = (index) => new Date(Date.UTC(2026, 0, 1 + index)).toISOString().slice(0, 10);

/** Samples for `findShifts`, at 20 prompts a day. `turnsOn` scales turns, and `shareOn` gives the bash-edit ratio. */
export function dailyHistory({ seed, days, turnsOn = () => 1, shareOn = () => 0.2, ...spreads }) {
  const { sessionSpread = 0.2, daySpread = 0 } = spreads;
  const roll = dice(seed);
  const history = { turns: [], edits: [] };
  for (const index of range(days)) {
    const mood = roll.noise(daySpread);
    for (let left = 20; left > 0; ) {
      const count = Math.min(left, roll.prompts());
      left -= count;
      const project = roll.project();
      const place = { day: dayName(index), project: project.name };
      const average = project.turns * roll.noise(sessionSpread) * mood * turnsOn(index);
      history.turns.push({ ...place, count, mean: mean(range(count), () => Math.log(roll.turns(average))) });
      const edits = roll.edits(count);
      const byBash = roll.some(edits, shareOn(index) * roll.noise(sessionSpread) * mood);
      if (edits > 0) history.edits.push({ ...place, count: edits, mean: byBash / edits });
    }
  }
  return history;
}

/** What a check on the evening of that day would see. */
export const upTo = (samples, index) => samples.filter(({ day }) => day <= dayName(index));
