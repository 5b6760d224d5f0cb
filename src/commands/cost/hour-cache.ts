// The one-hour cache outlasts short breaks, but makes every write dearer. So it is advised only where it would have paid.
import { sum } from 'd3-array';
import { usd } from '../../output/words.js';
import { COMPACT_FIRST } from './saving-kinds.js';
import type { Saving } from './savings.js';
import type { Spend } from './spend.js';

/** A smaller gain, as a share of what expired caches cost, leaves most of the loss in place. */
const WORTH_A_SETTING = 0.25;

/** Claude Code has one setting for the main conversation and one for its subagents. */
const SETTINGS = [
  { name: 'promptCacheTtl', covers: (row: Spend) => row.thread !== 'subagents' },
  { name: 'subagentPromptCacheTtl', covers: (row: Spend) => row.thread === 'subagents' },
];

/** Fits the advice on expired caches to the breaks that the period had. */
export function withHourCacheAdvice(saving: Saving, spend: Spend[]): Saving {
  if (saving.name !== 'cache-idle') return saving;
  const gains = SETTINGS.map(({ name, covers }) => ({
    name,
    usd: sum(spend.filter(covers), (row) => row.hour_cache_usd),
  })).filter((gain) => gain.usd > 0);
  const gained = sum(gains, (gain) => gain.usd);
  if (gained < WORTH_A_SETTING * saving.usd) {
    return {
      ...saving,
      action: `Turning on the one-hour cache would have won back little or none of it. ${COMPACT_FIRST}`,
    };
  }
  return {
    ...saving,
    action:
      `The one-hour cache would have saved ${usd(gained)}, after paying for its dearer writes. Older versions of ` +
      'Claude Code turn it on with ENABLE_PROMPT_CACHING_1H=1. For newer ones, add this to ~/.claude/settings.json:',
    paste: `{ ${gains.map(({ name }) => `"${name}": "1h"`).join(', ')} }`,
  };
}
