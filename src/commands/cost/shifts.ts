// When the bash-edit ratio or turns per prompt shifted, and what arrived then.

import { mean } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import { compareText, groupBy } from '../../collections.js';
import { DAY_MS } from '../../model/time/bounds.js';
import { BASH_SHARE, findShifts, LOG_TURNS, type Sample, type ShiftWindow } from '../../stats/shifts.js';
import type { Prompter } from '../inflation/started-by.js';
import {
  editsOf,
  onDays,
  type PromptCost,
  type PromptsAndEdits,
  ratesOf,
  withPromptsBy,
  workIn,
} from './daily-work.js';

export interface Arrival {
  kind: 'marker' | 'model' | 'version';
  value: string;
}

export interface Shift {
  metric: keyof ReturnType<typeof ratesOf>;
  /** For turns per prompt, whose prompts they are. The share of edits covers all sessions. */
  prompts_by: Prompter | null;
  day: string;
  /** The last day of work before it, if that was over a week earlier. The shift came at some time in between. */
  gap_since: string | null;
  /** Within projects. `before` and `after` are plain averages, which the mix of projects also moves. */
  direction: 'up' | 'down';
  before: number;
  after: number;
  arrived: Arrival[];
  recent: boolean;
}

/** The overview must be quick. This holds the last two months, and the days with which they are compared. */
const OVERVIEW_DAYS = 110;
const RECENT_DAYS = 31;
/** Something arrived when its share of prompts in the shift's first `days` rose by `gain`, and `growth` times. */
const ARRIVAL = { days: 3, gain: 0.25, growth: 3 };

const daysBefore = (ts: string, days: number) => new Date(Date.parse(ts) - days * DAY_MS).toISOString();

/** Days with work can lie weeks apart. */
const isSoonAfter = (day: string, other: string) => Date.parse(other) - Date.parse(day) <= 7 * DAY_MS;

function turnSamples({ prompts }: PromptsAndEdits): Sample[] {
  return [...groupBy(prompts, ({ day, session_id }) => day + session_id).values()].map((own) => {
    const { day, repository } = own[0] as PromptCost;
    return { day, project: repository, count: own.length, mean: mean(own, ({ turns }) => Math.log(turns)) as number };
  });
}

const editSamples = ({ edits }: PromptsAndEdits): Sample[] =>
  edits.map((row) => ({
    day: row.day,
    // A program that starts work in a project is no change in how the project's files are edited.
    project: `${row.repository}\0${row.started_by}`,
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
  const firstDays = window.after.slice(0, ARRIVAL.days).filter((day) => isSoonAfter(window.after[0] as string, day));
  const later = onDays(work, firstDays).prompts;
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
 * The shifts up to `last`, oldest first. Work after `last` is used too: it can confirm a shift in the final days, or
 * show that one did not last.
 */
export function shiftsIn(archive: Pick<Archive, 'localDay'>, work: PromptsAndEdits, last: string): Shift[] {
  const lastDay = archive.localDay(last);
  const recentFrom = archive.localDay(daysBefore(last, RECENT_DAYS));
  const describe = (metric: Shift['metric'], prompts_by: Prompter | null, window: ShiftWindow): Shift => {
    const own = prompts_by ? withPromptsBy(work, prompts_by) : work;
    const day = window.after[0] as string;
    const dayBefore = window.before.at(-1) as string;
    return {
      metric,
      prompts_by,
      day,
      gap_since: isSoonAfter(dayBefore, day) ? null : dayBefore,
      direction: window.rose ? 'up' : 'down',
      before: ratesOf(onDays(own, window.before))[metric] as number,
      after: ratesOf(onDays(own, window.after))[metric] as number,
      arrived: arrivals(own, window),
      recent: day >= recentFrom,
    };
  };
  const inTurns = (who: Prompter) =>
    findShifts(turnSamples(withPromptsBy(work, who)), LOG_TURNS).map((window) =>
      describe('turns_per_prompt', who, window),
    );
  const inEdits = findShifts(editSamples(work), BASH_SHARE).map((window) => describe('bash_edit_ratio', null, window));
  return [...inEdits, ...inTurns('person'), ...inTurns('program')]
    .filter(({ day }) => day <= lastDay)
    .sort((a, b) => compareText(a.day, b.day));
}

/** The latest shift in the month before `last`. */
export function recentShift(archive: Archive, last: string): Shift | null {
  const work = workIn(archive, { since: daysBefore(last, OVERVIEW_DAYS), until: null });
  return shiftsIn(archive, work, last).findLast(({ recent }) => recent) ?? null;
}
