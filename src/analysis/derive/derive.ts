// Facts in, derived rows out. The result does not depend on how or when the facts arrived.
import { attempt } from '../../attempt.js';
import type { PriceList } from '../../prices/index.js';
import type { Project } from '../../sources/project/lookups.js';
import { type EffectsCache, NO_CACHE } from '../replay/effects-cache.js';
import { agentRows } from './agents.js';
import { callRows } from './call-rows.js';
import { deriveChanges } from './changes.js';
import { eventRows } from './events.js';
import { Family } from './family.js';
import { prepareFacts } from './prepare.js';
import { Session } from './session.js';
import type { SessionFacts } from './session-facts.js';
import { promptRows } from './sessions.js';
import { deriveTurns } from './turns.js';

export interface ProblemRows {
  problems: { source: number | null; problem: string }[];
}

export interface Member {
  facts: SessionFacts;
  disk: Project;
  cache?: EffectsCache;
}

const NO_PROJECT: Project = { ask: () => null };

/** Lists of rows, by the name of their table. */
export type DerivedRows = Record<string, object[]>;

/**
 * Gives the rows of each member, in order. The members are the sessions that share records: nearly always just one.
 * It never throws, because one session that cannot be analysed must not keep the others out of the archive.
 */
export function deriveFamily(members: Member[], prices: PriceList): DerivedRows[] {
  try {
    return deriveMembers(members, prices);
  } catch (error) {
    const simplified = members.map(({ facts }) => ({ facts: withoutDetails(facts), disk: NO_PROJECT }));
    const rows = attempt(() => deriveMembers(simplified, prices));
    const consequence = rows ? 'its changes are unknown and its rewinds uncertain' : 'it is left out of the reports';
    return members.map(({ facts }, index) => {
      const problem = `session ${facts.sessionId} could not be analysed, so ${consequence}: ${String(error)}`;
      const source = (facts.prompts[0] ?? facts.calls[0])?.source ?? null;
      return { ...rows?.[index], problems: [{ source, problem }] };
    });
  }
}

function deriveMembers(members: Member[], prices: PriceList): DerivedRows[] {
  const prepared = members.map((member) => ({ ...member, facts: prepareFacts(member.facts) }));
  const family = new Family(prepared.map(({ facts }) => facts));
  return prepared.map(({ facts, disk, cache = NO_CACHE }) =>
    // Side records, such as backups, can arrive before any of the conversation.
    facts.contexts.length === 0 ? {} : deriveSession(new Session(facts, family, disk, cache), prices),
  );
}

function deriveSession(session: Session, prices: PriceList): DerivedRows {
  const changes = deriveChanges(session);
  const agents = agentRows(session);
  const turnRows = deriveTurns(session, { changes, agents }, prices);
  return {
    sessions: [session.row],
    prompts: promptRows(session.facts, session.family, changes.rewound),
    calls: callRows(session, changes, turnRows.turns),
    ...eventRows(session, changes.events),
    agents,
    ...changes.rows,
    ...turnRows,
  };
}

/** With nothing to read in its commands and edits, each of them is a possible change to unknown files. */
function withoutDetails(facts: SessionFacts): SessionFacts {
  return {
    ...facts,
    calls: facts.calls.map((call) => {
      const tool = call.command === null ? call.tool : 'Bash';
      return { ...call, tool, command: null, path: null, detail: null };
    }),
    results: facts.results.map((result) => ({ ...result, error: null, detail: null })),
    events: [],
    journal: [],
  };
}
