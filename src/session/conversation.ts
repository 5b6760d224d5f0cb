// The tree of a session's records, and the prompt that each turn and call belongs to.
import { groupBy, indexAt } from '../collections.js';
import type { CallFact } from '../sources/claude/calls.js';
import { type Link, unpackLinks } from '../sources/claude/links.js';
import type { ResultDetail } from '../sources/claude/results.js';
import { UNNAMED_AGENT } from '../sources/records/entry.js';
import { recordKey } from '../sources/records/record-key.js';
import { marksOf, type SessionFacts } from './facts.js';

export type Prompt = SessionFacts['prompts'][number];
type Placed = Pick<CallFact, 'record' | 'agent' | 'ts'>;

/** The chain of parents ends at a record that is missing, or runs in a circle. */
const LOST = Symbol('lost');

export class Conversation {
  readonly links: Map<number, Link>;
  private readonly promptAt = new Map<number, Prompt | null | typeof LOST>();
  private readonly spawners: Map<string | undefined, CallFact[]>;
  private readonly agentStarts = new Map<string, string>();
  private readonly warmUps: Set<string>;

  constructor(private readonly facts: SessionFacts) {
    this.links = unpackLinks(facts.links);
    for (const prompt of facts.prompts) this.promptAt.set(recordKey(prompt.promptId), prompt);
    this.warmUps = new Set(marksOf(facts, 'warm-up'));
    for (const { agent, ts } of facts.responses) {
      if (agent && !this.agentStarts.has(agent)) this.agentStarts.set(agent, ts);
    }
    const agents = new Map<string, string | undefined>();
    for (const { callId, detail } of facts.results) {
      if (detail?.includes('"agent"')) agents.set(callId, (JSON.parse(detail) as ResultDetail).agent);
    }
    for (const { callId, agentId } of facts.agents) if (callId && !agents.has(callId)) agents.set(callId, agentId);
    const spawning = facts.calls.filter((call) => agents.has(call.callId));
    this.spawners = groupBy(spawning, (call) => agents.get(call.callId));
  }

  promptOf(placed: Placed): Prompt | null {
    const visited = new Set<string>();
    let { record, agent, ts } = placed;
    while (agent && !visited.has(agent)) {
      if (this.warmUps.has(agent)) return null;
      visited.add(agent);
      const since = ts;
      // An agent that is resumed has several spawning calls.
      const spawners = this.spawners.get(agent) ?? [];
      const spawner = spawners.findLast((call) => call.ts <= since) ?? spawners[0];
      if (!spawner) return this.promptBefore(agent === UNNAMED_AGENT ? ts : (this.agentStarts.get(agent) ?? ts));
      ({ record, agent, ts } = spawner);
    }
    const prompt = agent ? LOST : this.climb(record);
    return prompt === LOST ? this.promptBefore(ts) : prompt;
  }

  /** The prompt that a record descends from, going by links alone. */
  ancestorOf(record: number): Prompt | null {
    const prompt = this.climb(record);
    return prompt === LOST ? null : prompt;
  }

  parentOf(prompt: Prompt): number {
    return this.links.get(recordKey(prompt.promptId))?.parent ?? 0;
  }

  /** The last prompt at or before the time. */
  promptBefore(ts: string): Prompt | null {
    const { prompts } = this.facts;
    let after = indexAt(prompts, (prompt) => prompt.ts, ts);
    while (prompts[after]?.ts === ts) after++;
    return prompts[after - 1] ?? null;
  }

  private climb(start: number): Prompt | null | typeof LOST {
    const path: number[] = [];
    let found = this.promptAt.get(start);
    for (let record = start; found === undefined; found = this.promptAt.get(record)) {
      const link = this.links.get(record);
      // Marked as lost on the way up, so that a circle ends here.
      this.promptAt.set(record, LOST);
      path.push(record);
      record = link?.parent ?? record;
    }
    for (const record of path) this.promptAt.set(record, found);
    return found;
  }
}
