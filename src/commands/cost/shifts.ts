// When the bash-edit ratio or turns per prompt shifted, and what arrived then.
import { mean } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import { BASH_SHARE, findShifts, LOG_TURNS, type Sample, type ShiftWindow } from '../../stats/shifts.js';
import { type Activity, editsOf, onDays, type PromptCost, ratesOf, turnSpan } from '../inflation/activity.js';

export interface Arrival {
  kind: 'marker' | 'model' | 'version';
  value: string;
}

export interface Shift {
  metric: keyof ReturnType<typeof ratesOf>;
  day: string;
  /** Within projects. `before` and `after` are plain averages, which the mix of projects also moves. */
  direction: 'up' | 'down';
  before: number;
  after: number;
  arrived: Arrival[];
  recent: boolean;
}

/** Two months under review, and a baseline before them. */
const LOOKBACK_DAYS = 110;
const RECENT_DAYS = 31;
/** Something arrived when its share of prompts, in the first days of the shift, grew by this much in both ways. */
const ARRIVAL = { days: 3, gain: 0.25, growth: 3 };

const daysBefore = (ts: string, days: number) => new Date(Date.parse(ts) - days * 86_400_000).toISOString();

function turnSamples({ prompts }: Activity): Sample[] {
  return [...groupBy(prompts, ({ day, session_id }) => day + session_id).values()].map((own) => {
    const { day, project } = own[0] as PromptCost;
    return { day, project, count: own.length, mean: mean(own, ({ turns }) => Math.log(turns)) as number };
  });
}

const editSamples = ({ edits }: Activity): Sample[] =>
  edits.map((row) => ({
    day: row.day,
    project: row.project,
    count: editsOf(row),
    mean: row.bash_edits / editsOf(row),
  }));

const TRAITS: [Arrival['kind'], (prompt: PromptCost) => string | null][] = [
  ['marker', (prompt) => (prompt.bash_first === 'on' ? 'on' : 'off')],
  ['model', (prompt) => prompt.model],
  ['version', (prompt) => prompt.client_version],
];

/** Of each kind, the first value to appear that had been rare before. */
function arrivals(activity: Activity, window: ShiftWindow): Arrival[] {
  const earlier = onDays(activity, window.before).prompts;
  const later = onDays(activity, window.after.slice(0, ARRIVAL.days)).prompts;
  return TRAITS.flatMap(([kind, traitOf]) => {
    const known = groupBy(earlier, traitOf);
    const [value] =
      [...groupBy(later, traitOf)].find(([trait, own]) => {
        const [then, now] = [(known.get(trait)?.length ?? 0) / earlier.length, own.length / later.length];
        return trait !== null && now - then >= ARRIVAL.gain && now >= then * ARRIVAL.growth;
      }) ?? [];
    return value ? [{ kind, value }] : [];
  });
}

/** The shifts that lead up to `last`, oldest first, with the activity that they were found in. */
export function shiftsUpTo(archive: Archive, last: string, until = archive.filter.until) {
  const range = { since: daysBefore(last, LOOKBACK_DAYS), until };
  const activity: Activity = {
    prompts: archive.query('prompt-costs', range),
    edits: archive.query('session-edits', range),
  };
  const recentFrom = archive.localDay(daysBefore(last, RECENT_DAYS));
  const describe = (metric: Shift['metric'], window: ShiftWindow): Shift => {
    const day = window.after[0] as string;
    return {
      metric,
      day,
      direction: window.rose ? 'up' : 'down',
      before: ratesOf(onDays(activity, window.before))[metric] as number,
      after: ratesOf(onDays(activity, window.after))[metric] as number,
      arrived: arrivals(activity, window),
      recent: day >= recentFrom,
    };
  };
  const shifts = [
    ...findShifts(editSamples(activity), BASH_SHARE).map((window) => describe('bash_edit_ratio', window)),
    ...findShifts(turnSamples(activity), LOG_TURNS).map((window) => describe('turns_per_prompt', window)),
  ];
  return { shifts: shifts.sort((a, b) => compareText(a.day, b.day)), activity };
}

/** The latest shift in the month before the last turn. */
export function recentShift(archive: Archive): Shift | null {
  const { last_at } = turnSpan(archive);
  return (last_at && shiftsUpTo(archive, last_at).shifts.findLast(({ recent }) => recent)) || null;
}
