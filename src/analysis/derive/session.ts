// One session, as each part of the analysis is given it.
import { groupBy } from '../../collections.js';
import type { CallFact } from '../../sources/claude/calls.js';
import type { ResponseFact } from '../../sources/claude/responses.js';
import type { Project } from '../../sources/project/lookups.js';
import type { EffectsCache } from '../replay/effects-cache.js';
import { Conversation } from './conversation.js';
import type { Family } from './family.js';
import type { SessionFacts, Stored } from './session-facts.js';
import { type SessionRow, sessionRow } from './sessions.js';

export class Session {
  readonly row: SessionRow;
  readonly conversation: Conversation;
  private readonly responses: Map<string | null, Stored<ResponseFact>[]>;

  constructor(
    readonly facts: SessionFacts,
    readonly family: Family,
    /** The project's files, where it is or was on this machine. */
    readonly disk: Project,
    readonly cache: EffectsCache,
  ) {
    this.row = sessionRow(facts, family, disk);
    this.conversation = new Conversation(facts);
    const whole = facts.responses.filter(({ part }) => part === 0);
    this.responses = groupBy(whole, ({ messageId }) => messageId);
  }

  /** Whether the prompt or call is the session's own, and not a fork's copy. */
  owns(id: string): boolean {
    return this.family.owns(this.facts, id);
  }

  /** The response that made the call. Behind some gateways, several have its message id. */
  responseOf({ messageId, agent, ts }: CallFact): Stored<ResponseFact> | undefined {
    const candidates = this.responses.get(messageId);
    if (!candidates) return undefined;
    return candidates.findLast((response) => response.ts <= ts && response.agent === agent) ?? candidates[0];
  }
}
