import { tenths } from '../../output/amounts.js';
import { percent, someOf } from '../../output/words.js';
import type { Arrival, Shift } from './shifts.js';

export const SHIFT_METRICS = {
  bash_edit_ratio: { subject: 'the share of edits made through Bash', format: percent },
  turns_per_prompt: { subject: 'turns per prompt', format: tenths },
};

function arrivalName({ kind, value }: Arrival): string {
  if (kind === 'marker') return value === 'on' ? 'the Bash-first instruction' : 'sessions without Bash-first';
  return `${kind === 'model' ? 'model' : 'Claude Code'} ${value}`;
}

export function shiftSentence({
  metric,
  prompts_by,
  day,
  gap_since,
  direction,
  before,
  after,
  arrived,
}: Shift): string {
  const { subject, format } = SHIFT_METRICS[metric];
  const whose = prompts_by === 'program' ? " in programs' sessions" : '';
  const moved = `${gap_since ? `Between ${gap_since} and` : 'On'} ${day} ${subject}${whose} ${direction === 'up' ? 'rose' : 'fell'}`;
  const levels = `from ${format(before)} to ${format(after)}`;
  const averageDirection = after > before ? 'up' : 'down';
  const what =
    averageDirection !== direction
      ? `${moved} within projects, although work also moved between projects, which took the overall average ${levels}`
      : `${moved} ${levels}`;
  return arrived.length > 0
    ? `${what}. That coincides with the arrival of ${someOf(arrived.map(arrivalName))}.`
    : `${what}. No new model, version of Claude Code or Bash-first instruction became common at that time.`;
}
