// What the `.meta.json` file beside a subagent's transcript says about it.
import type { FactKind } from '../records/fact-kind.js';
import { object, text } from '../records/fields.js';

export interface AgentFact {
  agentId: string;
  agentType: string | null;
  description: string | null;
  /** The call that spawned it. */
  callId: string | null;
  worktree: string | null;
}

export const agents: FactKind<AgentFact> = {
  table: 'fact_agents',
  version: 1,
  columns: {
    agentId: 'key',
    agentType: 'preferred',
    description: 'preferred',
    callId: 'preferred',
    worktree: 'preferred',
  },
  hasSource: true,
  order: ['agentId'],
  text: ['description'],
};

/** The file names neither its session nor its agent. Its path does. */
const META_PATH = /([^\\/]+)[\\/]subagents[\\/](?:.*[\\/])?agent-([^\\/.]+)\.meta\.json$/;

export const isAgentMeta = (path: string): boolean => META_PATH.test(path);

export function decodeAgentMeta(path: string, content: unknown): { sessionId: string; agent: AgentFact } {
  const [, sessionId = '', agentId = ''] = META_PATH.exec(path) ?? [];
  const { agentType, description, toolUseId, worktreePath } = object(content);
  const agent = {
    agentId,
    agentType: text(agentType),
    description: text(description),
    callId: text(toolUseId),
    worktree: text(worktreePath),
  };
  return { sessionId, agent };
}
