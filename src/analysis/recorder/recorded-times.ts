// When a session was recorded with no gap. Outside those times, finding no change proves nothing.
import { indexAt } from '../../collections.js';
import type { Replayed } from '../replay/calls.js';
import type { Moment } from '../rewind/history.js';
import type { Stretch } from './rows.js';
import type { Timeline } from './timeline.js';

/** A prompt and its snapshot are no further apart than this, or Claude Code would have ended the hook. */
export const HOOK_LIMIT_MS = 25_000;

export class RecordedTimes {
  readonly stretches: Stretch[] = [];
  /**
   * The places of the snapshots that follow a prompt which had none. A change that they saw may hold both the user's
   * work from before the prompt and the session's from after it.
   */
  readonly afterMissedPrompt = new Set<number>();
  /** By the place of a prompt's snapshot, when the prompt was sent. */
  readonly promptTimes = new Map<number, string>();
  private readonly promptPlaces = new Map<string, number>();

  constructor(timeline: Timeline, prompts: Moment[], calls: Replayed[]) {
    for (const [place, { trigger, startedAt }] of timeline.snapshots.entries()) {
      const prompt = trigger === 'prompt' ? nearest(prompts, startedAt) : undefined;
      if (!prompt || this.promptPlaces.has(prompt.promptId)) continue;
      this.promptPlaces.set(prompt.promptId, place);
      this.promptTimes.set(place, prompt.ts);
    }
    for (const { prompt } of calls) {
      // No hook fires for a `!` command, so there the files' times are all that there is to go by.
      if (prompt && prompt.kind !== 'shell' && !this.promptPlaces.has(prompt.promptId))
        this.afterMissedPrompt.add(timeline.firstFrom(prompt.ts));
    }
    for (const [place, { startedAt, timestamp }] of timeline.snapshots.entries()) {
      if (this.afterMissedPrompt.has(place) || !timeline.isUnbroken(place - 1, place))
        this.stretches.push([timestamp, startedAt]);
      const stretch = this.stretches.at(-1) as Stretch;
      stretch[1] = startedAt;
      // Claude Code does nothing for a prompt until its snapshot is taken, so that stands for the prompt's own time.
      const promptTs = this.promptTimes.get(place);
      if (promptTs !== undefined && promptTs < stretch[0]) stretch[0] = promptTs;
    }
  }

  sawAll(since: string, until: string): boolean {
    return this.stretches.some(([from, to]) => from <= since && until <= to);
  }

  /** The place of the snapshot that was taken for the prompt. */
  placeOf(promptId: string): number | undefined {
    return this.promptPlaces.get(promptId);
  }
}

function nearest(prompts: Moment[], ts: string): Moment | undefined {
  const distance = (prompt: Moment) => Math.abs(Date.parse(prompt.ts) - Date.parse(ts));
  const next = indexAt(prompts, (prompt) => prompt.ts, ts);
  const [before, after] = [prompts[next - 1], prompts[next]];
  // The hook starts after the prompt is stamped, and a busy machine can delay it until the next prompt is near.
  const prompt = before && (!after || distance(before) <= 4 * distance(after)) ? before : after;
  return prompt && distance(prompt) <= HOOK_LIMIT_MS ? prompt : undefined;
}
