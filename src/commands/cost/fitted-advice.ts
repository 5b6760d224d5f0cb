// Where the records show which of two remedies would have worked, the review gives that one.
import { sum } from 'd3-array';
import type { Archive } from '../../archive/queries.js';
import type { Period } from '../../model/time/period.js';
import { usd } from '../../output/words.js';
import { during, NO_LIMIT } from './periods.js';
import { COMPACT_FIRST, setting } from './saving-kinds.js';
import type { Saving } from './savings.js';
import type { Spend } from './spend.js';

export type HourCacheGain = Pick<Spend, 'thread' | 'hour_cache_usd'>;

/** A smaller gain, as a share of what expired caches cost, leaves most of the loss in place. */
const WORTH_A_SETTING = 0.25;

/** Claude Code has one setting for the main conversation and one for its subagents. */
const SETTINGS = [
  { name: 'promptCacheTtl', covers: (row: HourCacheGain) => row.thread !== 'subagents' },
  { name: 'subagentPromptCacheTtl', covers: (row: HourCacheGain) => row.thread === 'subagents' },
];

/** The one-hour cache outlasts short breaks, but makes every write dearer. */
export function withHourCacheAdvice(saving: Saving, spend: HourCacheGain[]): Saving {
  if (saving.name !== 'cache-idle') return saving;
  const gains = SETTINGS.map(({ name, covers }) => ({
    name,
    usd: sum(spend.filter(covers), (row) => row.hour_cache_usd),
  })).filter((gain) => gain.usd > 0);
  const gained = sum(gains, (gain) => gain.usd);
  if (gained < WORTH_A_SETTING * saving.usd) {
    return {
      ...saving,
      action: `The one-hour cache was on already, or would have won back too little. ${COMPACT_FIRST}`,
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

/** The list of tools also changes when the model loads one, and then no MCP server is to blame. */
export function withToolSearchAdvice(saving: Saving, archive: Archive, period: Period): Saving {
  if (saving.name !== 'cache-tools') return saving;
  const rebuilds = archive.query<{ rebuild_usd: number | null; after_tool: string | null }>('cost-by-cache-rebuild', {
    ...during(period),
    cause: 'tools',
    limit: NO_LIMIT,
  });
  const afterLoading = sum(rebuilds, (turn) => (turn.after_tool === 'ToolSearch' ? turn.rebuild_usd : 0));
  if (afterLoading <= saving.usd / 2) return saving;
  return {
    ...saving,
    action:
      'Most of that came straight after the model loaded a tool with ToolSearch. Loading all tools at the start ' +
      'avoids it, but lengthens every request, so it suits those with few MCP tools. Add this to ~/.claude/settings.json:',
    paste: setting('ENABLE_TOOL_SEARCH', 'false'),
  };
}
