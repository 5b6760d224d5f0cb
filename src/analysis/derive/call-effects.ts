// What each kind of tool call did to files.

import { analyse, analysePowerShell, remember } from '../../effects/analyse.js';
import { isLoneCommand } from '../../effects/bash/lone.js';
import type { Read, Setting } from '../../effects/effects.js';
import type { CallOutcome } from '../../model/outcome.js';
import { resolvePath } from '../../model/paths.js';
import {
  AGENT_TOOLS,
  type CallDetail,
  type CallFact,
  EDIT_TOOLS,
  type ResultDetail,
  type ResultFact,
} from '../../sources/claude/facts.js';
import type { SeenChange } from '../rewind/contents.js';
import { withEvidence } from './evidence.js';

export interface CallEffects {
  outcome: CallOutcome;
  changes: SeenChange[];
  reads: Read[];
  /** Files that it shows to have been there before it. */
  opened: string[];
  readsStdin: boolean;
  stagesWork: boolean;
}

export interface Surroundings {
  cwd: string;
  project: string;
  home: string | null;
  permissionMode: string | null;
  /** Whether the session holds records of the subagent, or if that has no id, of any since the time. */
  hasLog(agent: string | undefined, since: string): boolean;
  /** What earlier calls wrote; this call's writes are added. */
  earlier: Map<string, string | null>;
}

const MCP_FILE_WRITER =
  /^mcp__.*(?:write|edit|replace|insert|move|delete|rename|patch|create)\w*_(?:file|symbol|lines|content|regex)/;
const READ_ONLY_AGENTS = new Set(['Explore', 'Plan', 'claude-code-guide']);
const NO_DETAIL = Object.freeze({});

const parse = <Detail>(json: string | null | undefined): Partial<Detail> => (json ? JSON.parse(json) : NO_DETAIL);
const idle = (outcome: CallOutcome): CallEffects => ({
  outcome,
  changes: [],
  reads: [],
  opened: [],
  readsStdin: false,
  stagesWork: false,
});

export function effectsOfCall(call: CallFact, result: ResultFact | undefined, around: Surroundings): CallEffects {
  const outcome = outcomeOf(call, result);
  if (outcome === 'not-run') return idle(outcome);
  if (call.command !== null) return shellActivity(call, call.command, result, outcome, around);
  if (outcome === 'failed') return idle(outcome);
  const path = call.path === null ? null : resolvePath(around.cwd, call.path);
  if (call.tool === 'Read')
    return path && outcome === 'ok'
      ? { ...idle(outcome), reads: [readOf(path, call, result)], opened: [path] }
      : idle(outcome);
  if (EDIT_TOOLS.has(call.tool)) return { ...idle(outcome), changes: editOf(path, call, result, around) };
  if (!worksUnseen(call, result, around)) return idle(outcome);
  const change = { path: null, target: 'unknown', kind: 'opaque', action: 'unknown', evidence: 'possible' } as const;
  return { ...idle(outcome), changes: [{ ...change, folder: around.cwd, method: call.tool }] };
}

/** A shell call whose command was unreadable, a file tool of an MCP server, or a subagent whose log is missing. */
function worksUnseen(call: CallFact, result: ResultFact | undefined, { hasLog }: Surroundings): boolean {
  if (!AGENT_TOOLS.has(call.tool)) return call.tool === 'Bash' || MCP_FILE_WRITER.test(call.tool);
  const { agentType = '' } = parse<CallDetail>(call.detail);
  return !READ_ONLY_AGENTS.has(agentType) && !hasLog(parse<ResultDetail>(result?.detail).agent, call.ts);
}

function outcomeOf(call: CallFact, result: ResultFact | undefined): CallOutcome {
  if (!result) return 'no-result';
  if (result.ending === 'detached') return parse<CallDetail>(call.detail).background ? 'background' : 'timed-out';
  if (result.ending !== 'rejected') return result.ending;
  return call.command === null ? 'not-run' : 'interrupted';
}

function shellActivity(
  call: CallFact,
  command: string,
  result: ResultFact | undefined,
  outcome: CallOutcome,
  around: Surroundings,
): CallEffects {
  const { cwd, project, home, earlier } = around;
  const ending: Setting['ending'] = outcome === 'ok' || outcome === 'failed' ? outcome : 'unfinished';
  const effects = (call.tool === 'PowerShell' ? analysePowerShell : analyse)(command, {
    cwd,
    project,
    home,
    ending,
    earlier,
  });

  const mayBeRefused = result?.ending === 'rejected' && around.permissionMode !== 'bypassPermissions';
  // A lone edit is over before anyone can press Esc, so it was refused at the dialog.
  const isInstant = () =>
    effects.changes.every(({ kind, method }) => kind === 'edit' && ['sed', 'heredoc'].includes(method));
  if (mayBeRefused && effects.changes.length > 0 && isInstant() && isLoneCommand(command)) return idle('not-run');
  // With no result, the call may still be waiting at the dialog. The user's own command has none.
  if (mayBeRefused || (!result && call.tool !== '!')) {
    const changes = effects.changes.map((change) => ({ ...change, evidence: 'possible' as const, git: undefined }));
    return { ...effects, outcome, changes, reads: [] };
  }
  remember(earlier, effects.changes);
  const after = result?.cwd ? resolvePath(cwd, result.cwd) : cwd;
  const { reads, opened, readsStdin, stagesWork } = effects;
  return {
    outcome,
    changes: withEvidence(effects.changes, parse(result?.detail), after),
    reads,
    opened,
    readsStdin,
    stagesWork,
  };
}

function readOf(path: string, call: CallFact, result: ResultFact | undefined): Read {
  const { offset, limit } = parse<CallDetail>(call.detail);
  // Subagents' results often lack the line counts, which leaves what was asked for.
  const [first, count, total] = parse<ResultDetail>(result?.detail).lines ?? [offset || 1, limit, Infinity];
  const partial = first > 1 || (count !== undefined && count < total);
  const last = count === undefined ? -1 : first + count - 1;
  return { path, partial, method: 'Read', from: partial ? first : null, to: partial ? last : null };
}

function editOf(
  path: string | null,
  call: CallFact,
  result: ResultFact | undefined,
  { cwd, earlier }: Surroundings,
): SeenChange[] {
  const { staged, made, digestBefore, digestAfter } = parse<ResultDetail>(result?.detail);
  if (staged) return [];
  const done = result?.ending === 'ok';
  if (path && done) earlier.set(path, parse<CallDetail>(call.detail).script ?? null);
  return [
    {
      path,
      target: path ? 'file' : 'unknown',
      folder: cwd,
      kind: 'edit',
      method: call.tool,
      action: 'write',
      evidence: done ? 'observed' : 'possible',
      creates: call.tool === 'Write',
      existed: made === undefined ? undefined : !made,
      digestBefore,
      digestAfter,
    },
  ];
}
