// Replays a session's calls in the order in which they ended, keeping the state that one call leaves to the next.
import { compareText } from '../../collections.js';
import { homeOf, isWithin, resolvePath, spellLike } from '../../model/paths.js';
import { END_OF_TIME } from '../../model/time/bounds.js';
import type { CallFact } from '../../sources/claude/calls.js';
import { EDIT_TOOLS, USER_SHELL } from '../../sources/claude/tools.js';
import type { Prompt } from '../derive/conversation.js';
import type { Session } from '../derive/session.js';
import { marksOf, type Stored } from '../derive/session-facts.js';
import type { Contents } from '../rewind/contents.js';
import type { Actor, Step } from '../rewind/history.js';
import { type CallEffects, effectsOfCall, type Surroundings } from './call-effects.js';
import { Folders } from './folders.js';
import { Jobs } from './jobs.js';
import { assume } from './remarks.js';
import type { Places } from './scope.js';
import { stepsOf } from './steps.js';
import { logsOf } from './unseen-work.js';

export interface Replayed {
  call: Stored<CallFact>;
  prompt: Prompt | null;
  endedAt: string | null;
  /** Its place in time among the session's calls. */
  at: string;
  /** For a call that left work running, the latest time at which that ended. */
  runsUntil: string | null;
  cwd: string;
  actor: Actor;
  effects: CallEffects;
  steps: Step[];
  /** Edits that the command announced, and that the recorder saw not happen. */
  missed?: Step[];
}

const CD_COMMAND = /^\/cd\b/;
const OWN_WORKTREE = "what a subagent changed in a worktree of its own is no part of the project's files";

export function placesOf({ facts: { events, prompts, marks }, row: { project } }: Session): Places {
  const folderOf = (recorded: string) => spellLike(project, resolvePath(project, recorded));
  const relocations = events.flatMap(({ kind, name }) => (kind === 'root-moved' ? (name ?? []) : []));
  // Only the next prompt tells where /cd went.
  const afterCd = prompts.flatMap(({ text }, index) => (CD_COMMAND.test(text) ? (prompts[index + 1]?.cwd ?? []) : []));
  return {
    project,
    movedTo: [...new Set([...relocations, ...afterCd])].map(folderOf),
    scratchpads: marks.flatMap(({ kind, value }) => (kind === 'scratchpad' ? folderOf(value) : [])),
  };
}

export function replayCalls(session: Session, places: Places, contents: Contents): Replayed[] {
  const { facts, family, conversation, disk, cache } = session;
  const { project } = places;
  const folders = new Folders(facts, project);
  const worktrees = new Map(facts.agents.map(({ agentId, worktree }) => [agentId, worktree]));
  const around: Surroundings = {
    cwd: project,
    permissionMode: null,
    previous: [],
    project,
    disk,
    cache,
    home: homeOf(project),
    shell: marksOf(facts, 'shell').at(-1),
    earlier: new Map<string, string | null>(),
    hasLog: logsOf(facts),
    jobs: new Jobs(facts, (callId) => family.resultOf(callId)),
  };

  cache.dependOn(project, around.shell);

  for (const path of marksOf(facts, 'untracked')) contents.saw(resolvePath(project, path));

  return inOrder(session).map(({ call, prompt, result, at }) => {
    const cwd = folders.before(call, conversation.promptBefore(call.ts));
    folders.after(call, result);
    // One object serves all calls, which is much faster than a copy for each.
    around.cwd = cwd;
    around.permissionMode = prompt?.permissionMode ?? null;
    cache.dependOn(
      call.tool,
      call.command,
      call.path,
      call.detail,
      call.ts,
      result?.ending,
      result?.detail,
      cwd,
      around.permissionMode,
    );
    const effects = effectsOfCall(call, result, around);
    if (call.command !== null) around.previous = effects.changes;
    if (effects.outcome === 'ok') for (const path of effects.opened) contents.saw(path);

    const transitions = contents.apply(effects.changes, effects.stagesWork);
    const actor = actorOf(call);
    const jobEnd = effects.job?.ts ?? null;
    const steps = stepsOf(transitions, { call: call.id, ts: call.ts, at, runsUntil: jobEnd, actor }, places);
    const runsUntil = effects.leavesRunning ? END_OF_TIME : jobEnd;
    const replayed = { call, prompt, endedAt: result?.ts ?? null, at, runsUntil, cwd, actor, effects, steps };
    const worktree = call.agent === null ? null : worktrees.get(call.agent);
    if (worktree) setAside(replayed, resolvePath(project, worktree));
    return replayed;
  });
}

/** A worktree is a copy. Its changes reach the project only through a merge, which is a change of its own. */
function setAside(replayed: Replayed, worktree: string): void {
  const inside = replayed.steps.filter((step) => isWithin(worktree, step.path ?? replayed.cwd));
  for (const step of inside) step.actor = 'worktree-agent';
  if (inside.length > 0) assume(replayed, OWN_WORKTREE);
}

function inOrder({ facts, family, conversation }: Session) {
  const calls = facts.calls.map((call) => {
    const result = family.resultOf(call.callId);
    const prompt = conversation.promptOf(call);
    // Clocks go backwards, but a call never comes before its prompt.
    const ended = result && result.ts > call.ts ? result.ts : call.ts;
    return { call, prompt, result, at: prompt && prompt.ts > ended ? prompt.ts : ended };
  });
  // The sort is stable, and the calls come in the order in which they were made.
  return calls.sort((a, b) => compareText(a.at, b.at));
}

function actorOf({ tool, agent }: CallFact): Actor {
  if (agent) return 'subagent';
  if (tool === USER_SHELL) return 'user';
  return EDIT_TOOLS.has(tool) ? 'edit-tool' : 'bash';
}
