// How often the intervals cover the truth, and how well shifts are told from noise.
// Usage: npm run bench:statistics -- [RUNS]
import { median, range } from 'd3-array';
import { compare } from '../build/stats/compare.js';
import { BASH_SHARE, findShifts, LOG_TURNS } from '../build/stats/shifts.js';
import { confoundedSessions, dailyHistory, dayName, pooledRatio, upTo } from '../test/stats/simulations.js';

const runs = Number(process.argv[2] ?? 200);
if (!Number.isInteger(runs) || runs < 1) {
  console.error('RUNS must be a whole number above zero.');
  process.exit(2);
}

/** Every row draws histories of its own. */
let nextSeed = 0;
const seeds = () => range(runs).map(() => nextSeed++);
const share = (items, holds) => `${((100 * items.filter(holds).length) / items.length).toFixed(1)}%`;
const times = (values) => `${median(values).toFixed(2)}x`;

function coverage(effect, shape) {
  const histories = seeds().map((seed) => confoundedSessions({ seed, effect, ...shape }));
  const results = histories.map(compare).filter(Boolean);
  return {
    answered: results.length,
    covered: share(results, ({ low, high }) => low <= effect && effect <= high),
    ratio: times(results.map(({ ratio }) => ratio)),
    low: times(results.map(({ low }) => low)),
    high: times(results.map(({ high }) => high)),
    pooled: times(histories.map(pooledRatio)),
  };
}

/** Days of history before the month that is watched, or the shift that is planted. */
const LEAD = 30;

function detection(series, measure, plant) {
  const nearby = (day) => dayName(LEAD - 1) <= day && day <= dayName(LEAD + 1);
  const outcomes = seeds().map((seed) => {
    const samples = dailyHistory({ seed, days: LEAD + 7, ...plant })[series];
    const seenOn = (index) => findShifts(upTo(samples, index), measure).map(({ after }) => after[0]);
    const flagged = (index) => seenOn(index).some((day) => day >= dayName(LEAD - 3));
    return { wait: range(LEAD, LEAD + 7).findIndex(flagged) + 1 || Infinity, dated: seenOn(LEAD + 6).some(nearby) };
  });
  return {
    'in 3 days': share(outcomes, ({ wait }) => wait <= 3),
    'in 5 days': share(outcomes, ({ wait }) => wait <= 5),
    'in 7 days': share(outcomes, ({ wait }) => wait <= 7),
    'dated within a day': share(outcomes, ({ dated }) => dated),
  };
}

function falseAlarms(shape) {
  const months = seeds().map((seed) => {
    const { turns, edits } = dailyHistory({ seed, days: LEAD + 30, ...shape });
    const shiftsOn = (index) => [
      ...findShifts(upTo(turns, index), LOG_TURNS),
      ...findShifts(upTo(edits, index), BASH_SHARE),
    ];
    const alarmOn = (index) => shiftsOn(index).some(({ after }) => after[0] >= dayName(LEAD));
    return { once: alarmOn(LEAD + 29), daily: range(LEAD, LEAD + 30).some(alarmOn) };
  });
  return {
    'checked at its end': share(months, ({ once }) => once),
    'checked every day': share(months, ({ daily }) => daily),
  };
}

const stepping = (before, after) => (index) => (index < LEAD ? before : after);
const ROUGH = { sessionSpread: 0.4, daySpread: 0.15 };

console.log(`Coverage of the 95% interval, ${runs} runs a row; ratios are medians`);
console.table({
  '1x, 90 sessions': coverage(1),
  '1.5x, 90 sessions': coverage(1.5),
  '2x, 90 sessions': coverage(2),
  '2x, 20 sessions': coverage(2, { sessions: 20 }),
  '2x, 90 rough sessions': coverage(2, { sessionSpread: 0.7 }),
});

console.log('Planted shifts that were flagged');
console.table({
  'turns 2x': detection('turns', LOG_TURNS, { turnsOn: stepping(1, 2) }),
  'turns 2x, rough': detection('turns', LOG_TURNS, { turnsOn: stepping(1, 2), ...ROUGH }),
  'turns 1.5x': detection('turns', LOG_TURNS, { turnsOn: stepping(1, 1.5) }),
  'ratio 30% to 60%': detection('edits', BASH_SHARE, { shareOn: stepping(0.3, 0.6) }),
  'ratio 10% to 20%': detection('edits', BASH_SHARE, { shareOn: stepping(0.1, 0.2) }),
  'ratio 5% to 50%': detection('edits', BASH_SHARE, { shareOn: stepping(0.05, 0.5) }),
});

console.log('Flat months with a false alarm on either measure');
console.table({ ordinary: falseAlarms(), rough: falseAlarms(ROUGH), 'ratio 3%': falseAlarms({ shareOn: () => 0.03 }) });
