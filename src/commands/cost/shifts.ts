// When the bash-edit ratio or turns per prompt shifted, and what arrived then.

import { mean } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import { DAY_MS } from '../../model/time/bounds.js';
import { BASH_SHARE, findShifts, LOG_TURNS, type Sample, type ShiftWindow } from '../../stats/shifts.js';
import { editsOf, onDays, type PromptCost, type PromptsAndEdits, ratesOf } from './daily-work.js';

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

/** A level is judged on up to 28 days with data, which with weekends and days off take about this many. */
const MARGIN_DAYS = 48;
/** The overview looks as far back as a review of two months does. */
const OVERVIEW_DAYS = 62;
const RECENT_DAYS = 31;
/** Something arrived when its share of prompts in the shift's first `days` rose by `gain`, and `growth` times. */
const ARRIVAL = { days: 3, gain: 0.25, growth: 3 };

const daysBefore = (ts: string, days: number) => new Date(Date.parse(ts) - days * DAY_MS).toISOString();

function turnSamples({ prompts }: PromptsAndEdits): Sample[] {
  return [...groupBy(prompts, ({ day, session_id }) => day + session_id).values()].map((own) => {
    const { day, repository } = own[0] as PromptCost;
    return { day, project: repository, count: own.length, mean: mean(own, ({ turns }) => Math.log(turns)) as number };
  });
}

const editSamples = ({ edits }: PromptsAndEdits): Sample[] =>
  edits.map((row) => ({
    day: row.day,
    project: row.repository,
    count: editsOf(row),
    mean: row.bash_edits / editsOf(row),
  }));

const TRAITS: [Arrival['kind'], (prompt: PromptCost) => string | null][] = [
  ['marker', (prompt) => (prompt.bash_first === 'on' ? 'on' : 'off')],
  ['model', (prompt) => prompt.model],
  ['version', (prompt) => prompt.client_version],
];

/** Of each kind, the first value to appear that had been rare before. */
function arrivals(work: PromptsAndEdits, window: ShiftWindow): Arrival[] {
  const earlier = onDays(work, window.before).prompts;
  const later = onDays(work, window.after.slice(0, ARRIVAL.days)).prompts;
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

/**
 * The shifts up to `last`, oldest first, with the work that they were found in. Work after `last` is used too: it can
 * confirm a shift in the final days, or show that one did not last.
 */
export function shiftsAround(archive: Archive, first: string, last: string) {
  const range = { since: daysBefore(first, MARGIN_DAYS), until: daysBefore(last, -MARGIN_DAYS) };
  const work: PromptsAndEdits = {
    prompts: archive.query('prompt-costs', range),
    edits: archive.query('session-edits', range),
  };
  const lastDay = archive.localDay(last);
  const recentFrom = archive.localDay(daysBefore(last, RECENT_DAYS));
  const describe = (metric: Shift['metric'], window: ShiftWindow): Shift => {
    const day = window.after[0] as string;
    return {
      metric,
      day,
      direction: window.rose ? 'up' : 'down',
      before: ratesOf(onDays(work, window.before))[metric] as number,
      after: ratesOf(onDays(work, window.after))[metric] as number,
      arrived: arrivals(work, window),
      recent: day >= recentFrom,
    };
  };
  const shifts = [
    ...findShifts(editSamples(work), BASH_SHARE).map((window) => describe('bash_edit_ratio', window)),
    ...findShifts(turnSamples(work), LOG_TURNS).map((window) => describe('turns_per_prompt', window)),
  ];
  return { shifts: shifts.filter(({ day }) => day <= lastDay).sort((a, b) => compareText(a.day, b.day)), work };
}

/** The latest shift in the month before `last`. */
export function recentShift(archive: Archive, last: string): Shift | null {
  const { shifts } = shiftsAround(archive, daysBefore(last, OVERVIEW_DAYS), last);
  return shifts.findLast(({ recent }) => recent) ?? null;
}
