// One session, as each part of the analysis is given it.
import { groupBy } from '../collections.js';
import type { CallFact } from '../sources/claude/calls.js';
import type { ResponseFact } from '../sources/claude/responses.js';
import type { Project } from '../sources/project/lookups.js';
import { Conversation } from './conversation.js';
import { type EffectsCache, NO_CACHE } from './effects-cache.js';
import type { SessionFacts, Stored } from './facts.js';
import { Family } from './family.js';
import { prepareFacts } from './prepare.js';
import { type SessionRow, sessionRow } from './row.js';
import { SessionSettings } from './settings.js';

export interface Member {
  facts: SessionFacts;
  disk: Project;
  cache?: EffectsCache;
}

/** The members share records. Null for one whose side records, such as backups, came before any of its conversation. */
export function sessionsOf(members: Member[]): (Session | null)[] {
  const prepared = members.map((member) => ({ ...member, facts: prepareFacts(member.facts) }));
  const family = new Family(prepared.map(({ facts }) => facts));
  return prepared.map(({ facts, disk, cache = NO_CACHE }) =>
    facts.contexts.length === 0 ? null : new Session(facts, family, disk, cache),
  );
}

export class Session {
  readonly id: string;
  readonly row: SessionRow;
  readonly settings: SessionSettings;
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
    this.id = facts.sessionId;
    this.settings = new SessionSettings(facts, this.row.project, disk);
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
