// Calls that may have written files, though the transcript holds nothing of how.
import type { Claim } from '../../history/types.js';
import { isWithin, resolvePath } from '../../model/paths.js';
import type { CallDetail, CallFact } from '../../sources/claude/calls.js';
import { AGENT_TOOLS, SHELL_TOOLS } from '../../sources/claude/tools.js';
import { UNNAMED_AGENT } from '../../sources/records/entry.js';
import type { SessionFacts } from '../facts.js';

/** Whether the session holds records of the subagent or, if that has no id, of any since the time. */
export type HasLog = (agent: string | undefined, since: string) => boolean;

const READ_ONLY_AGENTS = new Set(['Explore', 'Plan', 'claude-code-guide']);
const MCP_FILE_WRITER =
  /(?:write|edit|replace|insert|move|delete|rename|patch|create)\w*_(?:file|symbol|lines|content|regex)/;
/** Code that a browser runs cannot reach the disk. */
const MCP_RUNNER =
  /^(?!browser_).*(?:exec|execute|run|start)_(?:\w+_)?(?:command|code|script|process|python|cell)|^(?:bash|shell|exec|apply_(?:patch|diff))$/;
const READS = /(?:^|[_-])(?:read|get|list|search|find|view|query|describe|show|tree|diagnostics|upload)(?:$|[_-])/;
const WRITES = /write|edit|replace|insert|move|delete|rename|patch|create|save|export|download|update/;

export function logsOf({ responses }: SessionFacts): HasLog {
  const logged = responses.filter((response) => response.agent !== null);
  const agents = new Set(logged.map((response) => response.agent));
  return (agent, since) =>
    agent && !agents.has(UNNAMED_AGENT) ? agents.has(agent) : (logged.at(-1)?.ts ?? '') >= since;
}

interface UnseenWork {
  changes: Claim[];
  assumptions: string[];
}

/** `agent` is the subagent that the call's result names. */
export function unseenWork(
  { tool, ts }: CallFact,
  detail: CallDetail,
  agent: string | undefined,
  { cwd, hasLog }: { cwd: string; hasLog: HasLog },
): UnseenWork {
  const changeTo = (path: string | null): Claim => ({
    path,
    target: path === null ? 'unknown' : 'file',
    folder: cwd,
    kind: 'opaque',
    method: tool,
    action: 'unknown',
    evidence: 'possible',
  });

  if (tool.startsWith('mcp__')) {
    const name = toolNameOf(tool);
    if (READS.test(name) && !WRITES.test(name) && !detail.saves) return { changes: [], assumptions: [] };
    const changes = pathsOfMcpCall(name, detail, cwd).map(changeTo);
    return { changes, assumptions: changes.length === 0 ? [`the tool \`${tool}\` wrote nothing`] : [] };
  }
  const startsAgent = AGENT_TOOLS.has(tool) || tool === 'Workflow' || agent !== undefined;
  const isLogMissing = startsAgent && !READ_ONLY_AGENTS.has(detail.agentType ?? '') && !hasLog(agent, ts);
  // A shell call comes here only when its command could not be read.
  return { changes: isLogMissing || SHELL_TOOLS.has(tool) ? [changeTo(null)] : [], assumptions: [] };
}

/** What a tool that does more than read may have changed. Null stands for files that are not known. */
function pathsOfMcpCall(name: string, { paths = [] }: CallDetail, cwd: string): (string | null)[] {
  const files = paths
    .map((path) => path.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, ''))
    .filter((path) => !path.includes('://'))
    .map((path) => resolvePath(cwd, path))
    // A tool that is handed the whole project may change any file in it.
    .map((path) => (isWithin(path, cwd) ? null : path));
  const hasUnknownFiles = MCP_RUNNER.test(name) || (files.length === 0 && MCP_FILE_WRITER.test(name));
  return [...new Set(hasUnknownFiles ? [...files, null] : files)];
}

/** Of `mcp__ide__getDiagnostics`, `get_diagnostics`. */
const toolNameOf = (tool: string) => (tool.split('__').at(-1) ?? '').replace(/(?<=[a-z])(?=[A-Z])/g, '_').toLowerCase();
