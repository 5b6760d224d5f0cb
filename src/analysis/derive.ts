// Facts in, derived rows out. The result does not depend on how or when the facts arrived.
import { attempt } from '../attempt.js';
import type { PriceList } from '../prices/index.js';
import type { SessionFacts } from '../session/facts.js';
import { promptRows } from '../session/row.js';
import { type Member, type Session, sessionsOf } from '../session/session.js';
import type { Project } from '../sources/project/lookups.js';
import { callRows } from './call-rows.js';
import { agentRows } from './derive/agents.js';
import { deriveChanges } from './derive/changes.js';
import { eventRows } from './derive/events.js';
import { secretRows } from './derive/secrets.js';
import { deriveTurns } from './spend/turns.js';

export interface ProblemRows {
  problems: { source: number | null; problem: string }[];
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

const deriveMembers = (members: Member[], prices: PriceList): DerivedRows[] =>
  sessionsOf(members).map((session) => (session ? deriveSession(session, prices) : {}));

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
    ...secretRows(session, changes),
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
