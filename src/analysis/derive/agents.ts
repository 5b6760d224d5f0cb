// The rows of a session's subagents and workflows, whether or not their own records were found.

import { marksOf } from '../../session/facts.js';
import type { Session } from '../../session/session.js';
import type { CallFact } from '../../sources/claude/calls.js';
import type { ResultDetail } from '../../sources/claude/results.js';
import { AGENT_TOOLS } from '../../sources/claude/tools.js';
import { UNNAMED_AGENT } from '../../sources/records/entry.js';

export interface AgentRow {
  position: number;
  agentId: string | null;
  callId: string | null;
  ts: string;
  agentType: string | null;
  description: string | null;
  hasTranscript: number;
  reportedTokens: number | null;
}

export interface AgentRows {
  agents: AgentRow[];
}

type Agent = Omit<AgentRow, 'position'>;

/** What the Agent tool starts when it is given no type. */
const DEFAULT_TYPE = 'general-purpose';

export function agentRows(session: Session): AgentRow[] {
  const { facts, family } = session;
  const described = new Map(facts.agents.map((agent) => [agent.agentId, agent]));
  const spawnedBy = new Map(facts.agents.map(({ callId, agentId }) => [callId, agentId]));
  const bySubagents = facts.responses.filter((response) => response.agent !== null);
  const firstTurns = new Map(bySubagents.toReversed().map((response) => [response.agent, response]));

  const agents: Agent[] = [];
  const byId = new Map<string | null, Agent>();
  for (const call of facts.calls) {
    if (!AGENT_TOOLS.has(call.tool) && call.tool !== 'Workflow' && call.tool !== 'Skill') continue;
    const result = family.resultOf(call.callId);
    const detail: ResultDetail = JSON.parse(result?.detail ?? '{}');
    const agentId = detail.agent ?? spawnedBy.get(call.callId) ?? null;
    const neverBegan = result?.ending === 'not-run' || result?.ending === 'failed' || call.tool === 'Skill';
    if (agentId === null && neverBegan) continue;
    const resumed = agentId === null ? undefined : byId.get(agentId);
    if (resumed) {
      resumed.reportedTokens = detail.agentTokens ?? resumed.reportedTokens;
      continue;
    }
    const agent: Agent = {
      agentId,
      callId: call.callId,
      ts: call.ts,
      agentType: described.get(agentId ?? '')?.agentType ?? typeOf(call),
      description: call.description ?? call.subject,
      hasTranscript: Number(firstTurns.has(agentId)),
      reportedTokens: detail.agentTokens ?? null,
    };
    if (agentId !== null) byId.set(agentId, agent);
    if (session.owns(call.callId)) agents.push(agent);
  }

  // A workflow's agents, and all of them on 1.0.x, are not named by the call that spawned them.
  const warmUps = new Set(marksOf(facts, 'warm-up'));
  const unclaimed = bySubagents.filter(({ agent }) => !byId.has(agent) && !warmUps.has(agent as string));
  const lastUnclaimed = unclaimed.at(-1)?.ts;
  for (const agent of agents) {
    const mayBeUnnamed = agent.agentId === null || firstTurns.has(UNNAMED_AGENT);
    if (mayBeUnnamed && lastUnclaimed !== undefined && lastUnclaimed >= agent.ts) agent.hasTranscript = 1;
  }
  for (const [agentId, response] of firstTurns) {
    if (byId.has(agentId) || agentId === UNNAMED_AGENT || !family.ownsTurn(facts, response)) continue;
    const { agentType = null, description = null } = described.get(agentId as string) ?? {};
    const type = warmUps.has(agentId as string) ? 'warm-up' : agentType;
    agents.push({
      agentId,
      callId: null,
      ts: response.ts,
      agentType: type,
      description,
      hasTranscript: 1,
      reportedTokens: null,
    });
  }
  return agents.map((agent, position) => ({ position, ...agent }));
}

function typeOf({ tool, subject }: CallFact): string {
  if (tool === 'Workflow') return 'workflow';
  return AGENT_TOOLS.has(tool) ? (subject ?? DEFAULT_TYPE) : DEFAULT_TYPE;
}
